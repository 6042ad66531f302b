// <<<>>> and the calls that launch a kernel by its address.
#include "../../Orochi/platform/text.h"
#include "../abi/calls.h"
#include "adapters.h"
#include "complaints.h"
#include "loading.h"
#include "nvidia.h"
#include "owners.h"

#include <utility>

namespace orochi::runtime {

struct Configuration {
    unsigned grid[3], block[3];
    size_t sharedMem;
    oroStream_t stream;
    unsigned depth;
};

// The arguments of a launch may launch other kernels, or throw. What a throw leaves is written over in time.
struct PendingLaunches {
    Configuration ring[16];
    unsigned depth;
    unsigned argumentCount;
    void* arguments[1024];
};

// A program configures the launch of a shared library's kernel, and the library's copy of the runtime makes it. The
// dynamic linker gives them one variable, whose name changes with its layout.
extern "C" {
#ifndef _WIN32
__attribute__((visibility("default")))
#endif
ORO_THREAD_LOCAL PendingLaunches oroRuntimePendingLaunches1;
}

namespace {

bool isWithin(dim3 size, const int (&limits)[3]) {
    const auto fits = [](unsigned value, int limit) { return value != 0 && value <= static_cast<unsigned>(limit); };
    return fits(size.x, limits[0]) && fits(size.y, limits[1]) && fits(size.z, limits[2]);
}

// Orochi calls every bad launch an invalid value, and the vendors' runtimes tell a bad shape from the rest.
ORO_COLD oroError_t classifyFailure(oroError_t error, dim3 grid, dim3 block) {
    oroDevice device = 0;
    oroDeviceProp_t limits{};
    if (const KeepLastFailure keep; error != oroErrorInvalidValue || getCurrentDevice(device) != oroSuccess ||
                                    oroGetDeviceProperties(&limits, device) != oroSuccess)
        return error == oroErrorNotSupported ? complain(error) : error;
    if (!isWithin(grid, limits.maxGridSize) || !isWithin(block, limits.maxThreadsDim) ||
        1LL * block.x * block.y * block.z > limits.maxThreadsPerBlock)
        return amendFailure(oroErrorInvalidConfiguration, "");
    return isOnNvidia() ? error : complain(error); // such as for more shared memory than this vendor's GPUs have
}

oroError_t prepareLaunch(oroFunction_t& function, const void* kernel, size_t sharedMem) {
    if (sharedMem > UINT_MAX)
        return fail(oroErrorInvalidValue, concat("no device has ", sharedMem, " bytes of shared memory"));
    return findFunction(function, kernel);
}

oroError_t launchConfigured(const void* kernel) {
    PendingLaunches& pending = oroRuntimePendingLaunches1;
    const unsigned count = std::exchange(pending.argumentCount, 0);
    if (pending.depth == 0) return fail(oroErrorMissingConfiguration, "a kernel was called without <<<>>>");
    const Configuration& c = pending.ring[pending.depth % std::size(pending.ring)];
    if (c.depth != pending.depth-- || count > std::size(pending.arguments))
        return complain(
            fail(oroErrorNotSupported, "a launch can have 1024 arguments, and 15 levels of launches in them"));
    ORO_TRY(enter());
    const auto launch = [&] {
        return LaunchKernel(kernel, {c.grid[0], c.grid[1], c.grid[2]}, {c.block[0], c.block[1], c.block[2]},
                            pending.arguments, c.sharedMem, c.stream);
    };
    return ORO_LIKELY(!hasBothVendors()) ? launch() : doWithVendorOf(ownerOf(c.stream), launch);
}

oroError_t guardedLaunch(const void* kernel) ORO_BOUNDARY { return launchConfigured(kernel); }
ORO_BOUNDARY_END(failWith)

/// As the driver's CUlaunchConfig, whose attributes are laid out as the runtime's.
struct NvidiaLaunch {
    dim3 grid, block;
    unsigned sharedMem;
    oroStream_t stream;
    const cudaLaunchAttribute* attributes;
    unsigned attributeCount;
};

NvidiaLaunch toNvidia(const cudaLaunchConfig_t& config, oroStream_t stream) {
    return {config.gridDim, config.blockDim, static_cast<unsigned>(config.dynamicSmemBytes),
            stream,         config.attrs,    config.numAttrs};
}

// Whether a plain launch does all that the attribute asks.
bool changesNothing(const cudaLaunchAttribute& attribute) {
    const auto& cluster = attribute.val.clusterDim;
    switch (attribute.id) {
    case cudaLaunchAttributeIgnore:
    case cudaLaunchAttributeProgrammaticStreamSerialization: return true; // it only permits an overlap
    case cudaLaunchAttributeCooperative: return attribute.val.cooperative == 0;
    case cudaLaunchAttributePriority: return attribute.val.priority == 0;
    case cudaLaunchAttributeClusterDimension: return cluster.x == 1 && cluster.y == 1 && cluster.z == 1;
    default: return false;
    }
}

} // namespace

oroError_t LaunchKernel(const void* kernel, dim3 gridDim, dim3 blockDim, void** args, size_t sharedMem,
                        oroStream_t stream) {
    oroFunction_t function = nullptr;
    ORO_TRY(prepareLaunch(function, kernel, sharedMem));
    const oroError_t error = oroModuleLaunchKernel(function, gridDim.x, gridDim.y, gridDim.z, blockDim.x, blockDim.y,
                                                   blockDim.z, static_cast<unsigned>(sharedMem), stream, args, nullptr);
    return ORO_LIKELY(error == oroSuccess) ? error : classifyFailure(error, gridDim, blockDim);
}

oroError_t LaunchCooperativeKernel(const void* kernel, dim3 gridDim, dim3 blockDim, void** args, size_t sharedMem,
                                   oroStream_t stream) {
    oroFunction_t function = nullptr;
    ORO_TRY(prepareLaunch(function, kernel, sharedMem));
    const oroError_t error =
        oroLaunchCooperativeKernel(function, gridDim, blockDim, args, static_cast<unsigned>(sharedMem), stream);
    return error == oroSuccess ? error : classifyFailure(error, gridDim, blockDim);
}

oroError_t LaunchKernelEx(const cudaLaunchConfig_t* config, const void* kernel, void** args,
                          oroStream_t defaultStream) {
    if (!config || (config->numAttrs != 0 && !config->attrs))
        return fail(oroErrorInvalidValue, "the launch's configuration or its attributes are null");
    oroStream_t stream = config->stream ? config->stream : defaultStream;
    return doWithVendorOf(ownerOf(stream), [&] {
        if (config->numAttrs != 0 && isOnNvidia()) {
            oroFunction_t function = nullptr;
            ORO_TRY(prepareLaunch(function, kernel, config->dynamicSmemBytes));
            const NvidiaLaunch launch = toNvidia(*config, stream);
            const oroError_t error = callNvidia("cuLaunchKernelEx", {Word(&launch), Word(function), Word(args), 0});
            return error == oroSuccess ? error : classifyFailure(error, config->gridDim, config->blockDim);
        }
        auto* launch = LaunchKernel;
        for (const cudaLaunchAttribute* each = config->attrs; each != config->attrs + config->numAttrs; ++each) {
            if (changesNothing(*each)) continue;
            if (each->id != cudaLaunchAttributeCooperative)
                return fail(oroErrorNotSupported, concat("only an NVIDIA GPU has the launch attribute ", each->id));
            launch = LaunchCooperativeKernel;
        }
        return launch(kernel, config->gridDim, config->blockDim, args, config->dynamicSmemBytes, stream);
    });
}

oroError_t ExtLaunchKernel(const void* kernel, dim3 gridDim, dim3 blockDim, void** args, size_t sharedMem,
                           oroStream_t stream, oroEvent_t start, oroEvent_t stop, int flags) {
    // The one flag permits any order, which includes the usual one.
    if ((flags & ~oroExtAnyOrderLaunch) != 0)
        return fail(oroErrorInvalidValue, concat("the flags ", flags, " mean nothing"));
    oroFunction_t function = nullptr;
    ORO_TRY(findFunction(function, kernel)); // so that the events do not time its loading
    if (start) ORO_TRY(oroEventRecord(start, stream));
    ORO_TRY(LaunchKernel(kernel, gridDim, blockDim, args, sharedMem, stream));
    return stop ? oroEventRecord(stop, stream) : oroSuccess;
}

oroError_t LaunchCooperativeKernelMultiDevice(oroLaunchParams* launches, int numDevices, unsigned int flags) {
    if (!launches || numDevices <= 0) return oroLaunchCooperativeKernelMultiDevice(launches, numDevices, flags);
    std::vector<oroLaunchParams> resolved(launches, launches + numDevices);
    int own = 0;
    ORO_TRY(oroGetDevice(&own));
    for (oroLaunchParams& launch : resolved) {
        int device = 0;
        oroFunction_t function = nullptr;
        ORO_TRY(oroStreamGetDevice(launch.stream, &device));
        ORO_TRY(oroSetDevice(device));
        const oroError_t error = findFunction(function, launch.func);
        ORO_TRY(oroSetDevice(own));
        ORO_TRY(error);
        launch.func = function;
    }
    return oroLaunchCooperativeKernelMultiDevice(resolved.data(), numDevices, flags);
}

oroError_t OccupancyOfClusters(int* result, const void* function, const cudaLaunchConfig_t* config, const char* call) {
    if (!config) return fail(oroErrorInvalidValue, "the launch's configuration is null");
    const NvidiaLaunch launch = toNvidia(*config, config->stream);
    return callNvidia(call, {Word(result), Word(function), Word(&launch)});
}

extern "C" {

int oroRuntimeConfigure(dim3 grid, dim3 block, size_t sharedMem, oroStream_t stream) {
    PendingLaunches& pending = oroRuntimePendingLaunches1;
    const unsigned depth = ++pending.depth;
    pending.ring[depth % std::size(pending.ring)] = {
        {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, sharedMem, stream, depth};
    return 0;
}

int oroRuntimeConfigure_ptsz(dim3 grid, dim3 block, size_t sharedMem, oroStream_t stream) {
    return oroRuntimeConfigure(grid, block, sharedMem, stream ? stream : oroStreamPerThread);
}
}

} // namespace orochi::runtime

int oroRuntimeAddArgument(void* argument, size_t /*size*/, size_t /*offset*/) {
    auto& pending = orochi::runtime::oroRuntimePendingLaunches1;
    if (ORO_LIKELY(pending.argumentCount < std::size(pending.arguments)))
        pending.arguments[pending.argumentCount] = argument;
    ++pending.argumentCount;
    return 0;
}

int oroRuntimeLaunch(const void* kernel) {
    const oroError_t error = orochi::runtime::guardedLaunch(kernel);
    if (error != oroSuccess) orochi::runtime::noteLastError(error);
    return error;
}
