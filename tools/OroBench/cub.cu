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

template <class Key>
static cudaError_t sortWithCub(const Work& w, void* scratch, size_t& size, int count) {
    auto* const in = static_cast<Key*>(w.input);
    auto* const out = static_cast<Key*>(w.output);
    const int endBit = static_cast<int>(w.endBit);
    if (w.task == Task::Keys) return cub::DeviceRadixSort::SortKeys(scratch, size, in, out, count, 0, endBit);
    return cub::DeviceRadixSort::SortPairs(scratch, size, in, out, w.valuesIn, w.valuesOut, count, 0, endBit);
}

const void* runCub(const Work& w, void* scratch, size_t& size) {
    const int count = static_cast<int>(w.count); // CUB is fastest with 32-bit offsets
    auto* const in = static_cast<uint32_t*>(w.input);
    auto* const out = static_cast<uint32_t*>(w.output);
    cub::DoubleBuffer<uint32_t> both(out, in);
    cudaError_t error = cudaSuccess;
    switch (w.task) {
    case Task::Keys:
    case Task::Pairs:
        error = withKeyOf(w.keyType, [&](auto key) { return sortWithCub<decltype(key)>(w, scratch, size, count); });
        break;
    case Task::KeysOverwriting: error = cub::DeviceRadixSort::SortKeys(scratch, size, both = {in, out}, count); break;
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
