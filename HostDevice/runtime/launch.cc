#include "../core/capture.h"
#include "../core/queues.h"
#include "../execution/workers.h"
#include "../settings.h"

#include <algorithm>
#include <climits>
#include <cstring>

using namespace orochi;
using namespace orochi::host;

namespace {

hipError_t checkShape(const Launch& grid) {
    const auto [x, y, z] = grid.blockSize;
    if (x == 0 || y == 0 || z == 0 || std::max({x, y, z}) > oro_host::kMaxBlockSize ||
        x * y * z > oro_host::kMaxBlockSize)
        return failWith(hipErrorInvalidValue, concat("a block has 1 to 1024 threads, not ", x, " x ", y, " x ", z));
    if (x * y * z > grid.kernel->maxThreads)
        return failWith(hipErrorInvalidValue, concat("the __launch_bounds__ of ", grid.kernel->name, " allow ",
                                                     grid.kernel->maxThreads, " threads in a block, not ", x * y * z));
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

hipError_t copyArguments(Launch& grid, void** pointers, void** extra) {
    const oro_host::Entry& entry = *grid.kernel->entry;
    grid.arguments.resize(entry.size / sizeof(Launch::ArgumentChunk) + 1);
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

// What a graph's node points to.
struct KeptLaunch : Launch {
    std::vector<void*> pointers;
    std::weak_ptr<ihipModule_t> module;
};

hipError_t launch(const hipKernelNodeParams& parameters, hipStream_t stream, bool isCooperative) {
    Operation operation;
    ORO_TRY(makeLaunch(operation, parameters, isCooperative));
    return submit(stream, std::move(operation));
}

} // namespace

hipError_t orochi::host::makeLaunch(Operation& operation, const hipKernelNodeParams& given, bool isCooperative) {
    ORO_TRY(checkKernel(given.func));
    const auto kept = std::make_shared<KeptLaunch>();
    kept->kernel = static_cast<hipFunction_t>(given.func);
    kept->module = kept->kernel->module->weak_from_this();
    kept->size = {given.gridDim.x, given.gridDim.y, given.gridDim.z};
    kept->blockSize = {given.blockDim.x, given.blockDim.y, given.blockDim.z};
    kept->dynamicSharedBytes = given.sharedMemBytes;
    kept->isCooperative = isCooperative;
    ORO_TRY(checkShape(*kept));
    ORO_TRY(copyArguments(*kept, given.kernelParams, given.extra));
    const oro_host::Entry& entry = *kept->kernel->entry;
    for (unsigned i = 0; i < entry.parameterCount; ++i)
        kept->pointers.push_back(reinterpret_cast<char*>(kept->arguments.data()) + entry.parameters[i].offset);
    hipKernelNodeParams told = given;
    told.kernelParams = kept->pointers.data();
    told.extra = nullptr;
    const auto start = [kept](hipStream_t stream) {
        if (kept->module.expired())
            return failWith(hipErrorInvalidHandle, "the graph has a kernel whose module was unloaded");
        return enqueue(stream, [kept] { return run(*kept); });
    };
    operation = {hipGraphNodeTypeKernel, told, start, isCooperative};
    return hipSuccess;
}

hipError_t hipModuleLaunchKernel(hipFunction_t kernel, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                                 unsigned blockY, unsigned blockZ, unsigned sharedBytes, hipStream_t stream,
                                 void** pointers, void** extra) {
    return launch({{blockX, blockY, blockZ}, extra, kernel, {gridX, gridY, gridZ}, pointers, sharedBytes}, stream,
                  false);
}

hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t kernel, unsigned gridX, unsigned gridY, unsigned gridZ,
                                            unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                                            hipStream_t stream, void** pointers) {
    return launch({{blockX, blockY, blockZ}, nullptr, kernel, {gridX, gridY, gridZ}, pointers, sharedBytes}, stream,
                  true);
}

// The launches run at once. Unless the flags say otherwise, each stream waits for the others before and after.
hipError_t hipModuleLaunchCooperativeKernelMultiDevice(hipFunctionLaunchParams* launches, unsigned count,
                                                       unsigned flags) {
    std::vector<Operation> operations(count);
    for (unsigned i = 0; i < count; ++i) {
        const hipFunctionLaunchParams& p = launches[i];
        ORO_TRY(makeLaunch(operations[i],
                           {{p.blockDimX, p.blockDimY, p.blockDimZ},
                            nullptr,
                            p.function,
                            {p.gridDimX, p.gridDimY, p.gridDimZ},
                            p.kernelParams,
                            p.sharedMemBytes},
                           true));
    }
    const auto joinStreams = [&] {
        std::vector<Ticket> tickets(count);
        for (unsigned i = 0; i < count; ++i) ORO_TRY(enqueue(launches[i].hStream, nullptr, nullptr, &tickets[i]));
        for (unsigned i = 0; i < count * count; ++i)
            ORO_TRY(enqueue(launches[i / count].hStream, nullptr, tickets[i % count]));
        return hipSuccess;
    };
    if ((flags & hipCooperativeLaunchMultiDeviceNoPreSync) == 0) ORO_TRY(joinStreams());
    for (unsigned i = 0; i < count; ++i) ORO_TRY(operations[i].enqueue(launches[i].hStream));
    return (flags & hipCooperativeLaunchMultiDeviceNoPostSync) == 0 ? joinStreams() : hipSuccess;
}

// A worker is a compute unit, and runs one block at a time.
hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, hipFunction_t kernel, int blockSize,
                                                              size_t sharedBytes) {
    if (blockSize <= 0) return failWith(hipErrorInvalidValue, concat("the block size is ", blockSize));
    const bool fits = blockSize <= static_cast<int>(kernel->maxThreads) && sharedBytes <= oro_host::kMaxSharedBytes &&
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
    const auto largest = static_cast<int>(kernel->maxThreads);
    *blockSize = limit > 0 ? std::min(limit, largest) : largest;
    ORO_TRY(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(gridSize, kernel, *blockSize, sharedBytes));
    *gridSize *= static_cast<int>(settings().workerCount);
    return hipSuccess;
}

hipError_t hipModuleOccupancyMaxPotentialBlockSizeWithFlags(int* gridSize, int* blockSize, hipFunction_t kernel,
                                                            size_t sharedBytes, int limit, unsigned /*flags*/) {
    return hipModuleOccupancyMaxPotentialBlockSize(gridSize, blockSize, kernel, sharedBytes, limit);
}
