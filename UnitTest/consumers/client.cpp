// A program as it is written for AMD's Orochi.
#ifdef _WIN32
#include <windows.h>
#endif

#include <Orochi/GpuMemory.h>
#include <Orochi/Kernel.h>
#include <ParallelPrimitives/RadixSort.h>
#include <ParallelPrimitives/RadixSortConfigs.h>
#include <Test/Stopwatch.h>
#include <contrib/cuew/include/cuew.h>
#include <contrib/hipew/include/hipew.h>

int main() {
    oroDevice device = 0;
    oroCtx context = nullptr;
    OROASSERT(oroInitialize(static_cast<oroApi>(ORO_API_HIP | ORO_API_CUDA), 0) == 0 && oroInit(0) == oroSuccess, 0);
    OROASSERT(oroDeviceGet(&device, 0) == oroSuccess && oroCtxCreate(&context, 0, device) == oroSuccess, 0);
    OROASSERT(oroGetCurAPI(0) != ORO_API_HIP || hiprtcCreateProgram != nullptr, 0);
    OrochiUtils utils;
    const std::vector<uint32_t> keys = {3, 1, 2};
    Oro::GpuMemory<uint32_t> unsorted, sorted(3);
    unsorted.copyFromHost(keys.data(), 3);
    Oro::RadixSort(device, utils).sort(unsorted.ptr(), sorted.ptr(), 3, 0, 32);
    return sorted.getData() == std::vector<uint32_t>{1, 2, 3} ? 0 : 1;
}
