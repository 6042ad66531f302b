#include "cell.h"

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_partition.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_select.cuh>

#if __has_include(<cub/device/device_topk.cuh>)
#include <cub/device/device_topk.cuh>
#define ORO_CUB_HAS_TOP_K
#endif

#include <stdexcept>

namespace orochi::bench {
namespace {

template <class T>
__global__ void fill(T* items, Pattern pattern) {
    const uint64_t i = uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < pattern.count) items[i] = itemAt<T>(pattern, i);
}

template <class T>
struct IsBelow {
    T limit;

    __device__ bool operator()(T x) const { return x < limit; }
};

// CUB is fastest with counts of 32 bits.
template <Call Which, class T, class Value>
cudaError_t runCall(const Cell& cell, const Operands& on, void* scratch, size_t& size) {
    constexpr bool kHasValues = !std::is_same_v<Value, NoValue>;
    const auto* const in = static_cast<const T*>(on.items);
    auto* const out = static_cast<T*>(on.output);
    const auto* const values = static_cast<const Value*>(on.values);
    auto* const moved = static_cast<Value*>(on.secondOutput);
    auto* const found = reinterpret_cast<int*>(on.resultCount);
    const auto* const offsets = reinterpret_cast<const int*>(on.offsets);
    const int count = static_cast<int>(cell.items.count), groups = static_cast<int>(cell.groups),
              segments = static_cast<int>(cell.offsets.size()) - 1;
    const cuda::std::less<> less;
    if constexpr (Which == Call::Sort && kHasValues)
        return cub::DeviceRadixSort::SortPairs(scratch, size, in, out, values, moved, count);
    else if constexpr (Which == Call::Sort)
        return cub::DeviceRadixSort::SortKeys(scratch, size, in, out, count);
    else if constexpr (Which == Call::SegmentedSort && kHasValues)
        return cub::DeviceSegmentedSort::StableSortPairs(scratch, size, in, out, values, moved, count, segments,
                                                         offsets, offsets + 1);
    else if constexpr (Which == Call::SegmentedSort)
        return cub::DeviceSegmentedSort::StableSortKeys(scratch, size, in, out, count, segments, offsets, offsets + 1);
    else if constexpr (Which == Call::MergeSort && kHasValues)
        return cub::DeviceMergeSort::SortPairsCopy(scratch, size, in, values, out, moved, count, less);
    else if constexpr (Which == Call::MergeSort)
        return cub::DeviceMergeSort::StableSortKeysCopy(scratch, size, in, out, count, less);
    else if constexpr (Which == Call::Scan)
        return cub::DeviceScan::ExclusiveSum(scratch, size, in, out, count);
    else if constexpr (Which == Call::Reduce)
        return cub::DeviceReduce::Sum(scratch, size, in, out, count);
    else if constexpr (Which == Call::SegmentedSum)
        return cub::DeviceSegmentedReduce::Sum(scratch, size, in, out, segments, offsets, offsets + 1);
    else if constexpr (Which == Call::Select)
        return cub::DeviceSelect::If(scratch, size, in, out, found, count, IsBelow<T>{limitOf<T>(cell)});
    else if constexpr (Which == Call::Partition)
        return cub::DevicePartition::If(scratch, size, in, out, found, count, IsBelow<T>{limitOf<T>(cell)});
    else if constexpr (Which == Call::SumByKey)
        return cub::DeviceReduce::ReduceByKey(scratch, size, in, out, values, moved, found, cuda::std::plus<>(), count);
    else if constexpr (Which == Call::Histogram) {
        using Level = std::conditional_t<(sizeof(T) < 4), int, T>;
        return cub::DeviceHistogram::HistogramEven(scratch, size, in, static_cast<unsigned*>(on.output), groups + 1,
                                                   Level(0), static_cast<Level>(rangeOf(cell)), count);
    } else {
#ifdef ORO_CUB_HAS_TOP_K
        const auto anyOrder = cuda::execution::require(cuda::execution::determinism::not_guaranteed,
                                                       cuda::execution::output_ordering::unsorted);
        if constexpr (kHasValues)
            return cub::DeviceTopK::MaxPairs(scratch, size, in, out, values, moved, count, groups, anyOrder);
        else
            return cub::DeviceTopK::MaxKeys(scratch, size, in, out, count, groups, anyOrder);
#else
        size = 0;
        return cudaSuccess;
#endif
    }
}

} // namespace

void fillWithCuda(const Cell& cell, const Operands& on) {
    const auto blocks = static_cast<unsigned>(cell.items.count / 256 + 1);
    withTypesOf(cell, [&](auto /*call*/, auto item, auto value) {
        fill<<<blocks, 256>>>(static_cast<decltype(item)*>(on.items), cell.items);
        if constexpr (!std::is_same_v<decltype(value), NoValue>)
            fill<<<blocks, 256>>>(static_cast<decltype(value)*>(on.values), valuesOf(cell.items.count));
    });
    if (const cudaError_t error = cudaGetLastError(); error != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(error));
}

void runCubCell(const Cell& cell, const Operands& on, void* scratch, size_t& size) {
    withTypesOf(cell, [&](auto call, auto item, auto value) {
        const cudaError_t error =
            runCall<decltype(call)::value, decltype(item), decltype(value)>(cell, on, scratch, size);
        if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
    });
}

} // namespace orochi::bench
