#include "cub_frame.h"

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_partition.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_select.cuh>

#include <stdexcept>

namespace orochi::bench {

struct IsLow {
    __device__ bool operator()(uint32_t x) const { return x < kItemLimit / 2; }
    __device__ bool operator()(const Particle& x) const { return x.age < kItemLimit / 2; }
};

struct Merge {
    __device__ Box operator()(Box a, const Box& b) const {
        for (int i = 0; i < 3; ++i) a.low[i] = fminf(a.low[i], b.low[i]), a.high[i] = fmaxf(a.high[i], b.high[i]);
        return a;
    }
};

static cudaError_t dispatch(const FrameWork& w, void* scratch, size_t& size) {
    const int count = static_cast<int>(w.count), groups = static_cast<int>(w.groups); // CUB is fastest with 32 bits
    auto* const found = reinterpret_cast<int*>(w.resultCount);
    const auto* const offsets = reinterpret_cast<const int*>(w.offsets);
    switch (w.task) {
    case FrameTask::SegmentedSort:
        return cub::DeviceSegmentedSort::StableSortPairs(scratch, size, w.items, w.output, w.keys, w.secondOutput,
                                                         count, groups, offsets, offsets + 1);
    case FrameTask::SegmentedSum:
        return cub::DeviceSegmentedReduce::Sum(scratch, size, w.items, w.output, groups, offsets, offsets + 1);
    case FrameTask::RunLengths:
        return cub::DeviceRunLengthEncode::Encode(scratch, size, w.keys, w.output, w.secondOutput, found, count);
    case FrameTask::Unique: return cub::DeviceSelect::Unique(scratch, size, w.keys, w.output, found, count);
    case FrameTask::SumByKey:
        return cub::DeviceReduce::ReduceByKey(scratch, size, w.keys, w.output, w.items, w.secondOutput, found,
                                              cuda::std::plus<>(), count);
    case FrameTask::ScanByKey:
        return cub::DeviceScan::InclusiveSumByKey(scratch, size, w.keys, w.items, w.output, count);
    case FrameTask::Histogram:
        return cub::DeviceHistogram::HistogramEven(scratch, size, reinterpret_cast<const int*>(w.items), w.output,
                                                   groups + 1, 0, groups * kBinWidth, count);
    case FrameTask::Boxes:
        return cub::DeviceReduce::Reduce(scratch, size, reinterpret_cast<const Box*>(w.items),
                                         reinterpret_cast<Box*>(w.output), count, Merge(), Box{{9, 9, 9}, {}});
    case FrameTask::Particles:
        return cub::DeviceSelect::If(scratch, size, reinterpret_cast<const Particle*>(w.items),
                                     reinterpret_cast<Particle*>(w.output), found, count, IsLow());
    case FrameTask::Partition:
    case FrameTask::PartitionToEnds:
        return cub::DevicePartition::If(scratch, size, w.items, w.output, found, count, IsLow());
    default: return cudaErrorNotSupported;
    }
}

void runCubFrame(const FrameWork& work, void* scratch, size_t& size) {
    if (const cudaError_t error = dispatch(work, scratch, size); error != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(error));
}

} // namespace orochi::bench
