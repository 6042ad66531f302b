#include "cub.h"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

#include <stdexcept>

namespace orochi::bench {

struct IsInLowerHalf {
    __device__ bool operator()(uint32_t x) const { return x < kHalfOfAll; }
};

int cubVersion() { return CUB_VERSION; }

const void* runCub(const Work& w, void* scratch, size_t& size) {
    const int count = static_cast<int>(w.count); // CUB is fastest with 32-bit offsets
    auto* const in = static_cast<uint32_t*>(w.input);
    auto* const out = static_cast<uint32_t*>(w.output);
    cub::DoubleBuffer<uint32_t> both(out, in);
    cudaError_t error = cudaSuccess;
    switch (w.task) {
    case Task::Keys32: error = cub::DeviceRadixSort::SortKeys(scratch, size, in, out, count); break;
    case Task::Keys32Overwriting: error = cub::DeviceRadixSort::SortKeys(scratch, size, both = {in, out}, count); break;
    case Task::Pairs32:
        error = cub::DeviceRadixSort::SortPairs(scratch, size, in, out, w.valuesIn, w.valuesOut, count);
        break;
    case Task::Keys64:
        error = cub::DeviceRadixSort::SortKeys(scratch, size, static_cast<uint64_t*>(w.input),
                                               static_cast<uint64_t*>(w.output), count);
        break;
    case Task::Scan: error = cub::DeviceScan::ExclusiveSum(scratch, size, in, out, count); break;
    case Task::Reduce: error = cub::DeviceReduce::Sum(scratch, size, in, out, count); break;
    case Task::Select:
        error = cub::DeviceSelect::If(scratch, size, in, out, w.valuesOut, count, IsInLowerHalf());
        break;
    }
    if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
    return both.Current();
}

} // namespace orochi::bench
