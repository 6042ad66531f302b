#include "../settings.h"
#include "grid.h"
#include "stream.h"

#include <algorithm>
#include <climits>
#include <cstring>

using namespace orochi;
using namespace orochi::host;

namespace {

hipError_t checkShape(const Grid& grid) {
    const auto [x, y, z] = grid.blockSize;
    if (x == 0 || y == 0 || z == 0 || std::max({x, y, z}) > oro_host::kMaxBlockSize ||
        x * y * z > oro_host::kMaxBlockSize)
        return failWith(hipErrorInvalidValue, concat("a block has 1 to 1024 threads, not ", x, " x ", y, " x ", z));
    if (grid.size.x > INT_MAX || grid.size.y > USHRT_MAX || grid.size.z > USHRT_MAX || grid.blockCount() == 0)
        return failWith(hipErrorInvalidValue,
                        concat("a grid cannot be ", grid.size.x, " x ", grid.size.y, " x ", grid.size.z));
    if (const size_t shared = grid.dynamicSharedBytes + grid.kernel->staticSharedBytes;
        shared > oro_host::kMaxSharedBytes)
        return failWith(hipErrorInvalidValue,
                        concat("a block has ", oro_host::kMaxSharedBytes, " bytes of shared memory, not ", shared));
    if (grid.isCooperative && grid.blockCount() > settings().workerCount)
        return failWith(hipErrorCooperativeLaunchTooLarge,
                        concat("only ", settings().workerCount, " blocks run at once"));
    return hipSuccess;
}

hipError_t copyArguments(Grid& grid, void** pointers, void** extra) {
    const oro_host::Entry& entry = *grid.kernel->entry;
    grid.arguments.resize(entry.size / sizeof(Grid::ArgumentChunk) + 1);
    char* const bytes = reinterpret_cast<char*>(grid.arguments.data());
    if (pointers && extra) return failWith(hipErrorInvalidValue, "a launch takes kernelParams or extra, not both");
    if (extra) {
        const size_t size = *static_cast<const size_t*>(extra[3]);
        if (size < entry.size)
            return failWith(hipErrorInvalidValue,
                            concat(grid.kernel->name, " takes ", entry.size, " bytes of arguments, not ", size));
        std::memcpy(bytes, extra[1], entry.size);
        return hipSuccess;
    }
    for (unsigned i = 0; i < entry.parameterCount; ++i) {
        if (!pointers || !pointers[i])
            return failWith(hipErrorInvalidValue, concat("argument ", i, " of ", grid.kernel->name, " is missing"));
        std::memcpy(bytes + entry.parameters[i].offset, pointers[i], entry.parameters[i].size);
    }
    return hipSuccess;
}

hipError_t launch(hipFunction_t kernel, oro_host::Index size, oro_host::Index blockSize, size_t sharedBytes,
                  hipStream_t stream, void** pointers, void** extra, bool isCooperative) {
    const auto grid = std::make_shared<Grid>();
    grid->kernel = kernel;
    grid->size = size;
    grid->blockSize = blockSize;
    grid->dynamicSharedBytes = sharedBytes;
    grid->isCooperative = isCooperative;
    ORO_TRY(checkShape(*grid));
    ORO_TRY(copyArguments(*grid, pointers, extra));
    return enqueue(stream, [grid] { return runGrid(*grid); });
}

} // namespace

hipError_t hipModuleLaunchKernel(hipFunction_t kernel, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                                 unsigned blockY, unsigned blockZ, unsigned sharedBytes, hipStream_t stream,
                                 void** pointers, void** extra) {
    return launch(kernel, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes, stream, pointers, extra, false);
}

hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t kernel, unsigned gridX, unsigned gridY, unsigned gridZ,
                                            unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                                            hipStream_t stream, void** pointers) {
    return launch(kernel, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes, stream, pointers, nullptr,
                  true);
}

// A worker is a compute unit, and runs one block at a time.
hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, hipFunction_t kernel, int blockSize,
                                                              size_t sharedBytes) {
    if (blockSize <= 0) return failWith(hipErrorInvalidValue, concat("the block size is ", blockSize));
    const bool fits = blockSize <= int{oro_host::kMaxBlockSize} && sharedBytes <= oro_host::kMaxSharedBytes &&
                      sharedBytes + kernel->staticSharedBytes <= oro_host::kMaxSharedBytes;
    *blocks = fits ? 1 : 0;
    return hipSuccess;
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, hipFunction_t kernel, int blockSize,
                                                                       size_t sharedBytes, unsigned /*flags*/) {
    return hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, blockSize, sharedBytes);
}

hipError_t hipModuleOccupancyMaxPotentialBlockSize(int* gridSize, int* blockSize, hipFunction_t kernel,
                                                   size_t sharedBytes, int limit) {
    constexpr int kLargest = oro_host::kMaxBlockSize;
    *blockSize = limit > 0 ? std::min(limit, kLargest) : kLargest;
    ORO_TRY(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(gridSize, kernel, *blockSize, sharedBytes));
    *gridSize *= static_cast<int>(settings().workerCount);
    return hipSuccess;
}

hipError_t hipModuleOccupancyMaxPotentialBlockSizeWithFlags(int* gridSize, int* blockSize, hipFunction_t kernel,
                                                            size_t sharedBytes, int limit, unsigned /*flags*/) {
    return hipModuleOccupancyMaxPotentialBlockSize(gridSize, blockSize, kernel, sharedBytes, limit);
}
