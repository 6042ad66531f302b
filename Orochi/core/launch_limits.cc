// Drivers call every bad launch an invalid value, so the limit is looked for afterwards.
#include "../platform/text.h"
#include "launch.h"
#include "routing.h"

namespace orochi {
namespace {

std::string showShape(dim3 size) { return concat(size.x, " x ", size.y, " x ", size.z); }

std::string brokenDimension(const char* what, dim3 size, const int (&limits)[3]) {
    const unsigned sizes[] = {size.x, size.y, size.z};
    for (int i = 0; i < 3; ++i)
        if (sizes[i] == 0 || (limits[i] > 0 && sizes[i] > static_cast<unsigned>(limits[i])))
            return concat("the ", what, " is ", showShape(size), ", and its ", "xyz"[i], " must be from 1 to ",
                          limits[i]);
    return "";
}

std::string brokenLimit(oroFunction_t function, dim3 grid, dim3 block, unsigned sharedBytes) {
    const KeepLastFailure keep;
    int ordinal = 0;
    oroDeviceProp_t device{};
    if (oroGetDevice(&ordinal) != oroSuccess || oroGetDeviceProperties(&device, ordinal) != oroSuccess) return "";
    const auto attribute = [&](oroFunction_attribute which) {
        int value = -1;
        return oroFuncGetAttribute(&value, which, function) == oroSuccess ? value : -1;
    };
    if (std::string broken = brokenDimension("grid", grid, device.maxGridSize); !broken.empty()) return broken;
    if (std::string broken = brokenDimension("block", block, device.maxThreadsDim); !broken.empty()) return broken;
    const long long threads = 1LL * block.x * block.y * block.z;
    if (device.maxThreadsPerBlock > 0 && threads > device.maxThreadsPerBlock)
        return concat("the block has ", threads, " threads, and the device allows ", device.maxThreadsPerBlock);
    if (const int most = attribute(ORO_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK); most > 0 && threads > most)
        return concat("the block has ", threads, " threads, and the kernel's __launch_bounds__ or registers allow ",
                      most);
    if (const int most = attribute(ORO_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
        most >= 0 && sharedBytes > static_cast<unsigned>(most))
        return concat("it asks for ", sharedBytes, " bytes of dynamic shared memory, and the kernel's limit is ", most);
    return "";
}

} // namespace

oroError_t explainLaunch(oroError_t error, oroFunction_t function, dim3 grid, dim3 block, unsigned sharedBytes) {
    if (error != oroErrorInvalidValue && error != oroErrorInvalidConfiguration &&
        error != oroErrorLaunchOutOfResources &&
        error != oroErrorLaunchFailure) // which is HIP's word for a block beyond __launch_bounds__
        return error;
    const std::string broken = brokenLimit(function, grid, block, sharedBytes);
    return broken.empty() ? error : amendFailure(oroErrorInvalidValue, ": " + broken);
}

} // namespace orochi
