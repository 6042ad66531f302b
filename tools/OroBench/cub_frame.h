// The work of a frame that both we and CUB are given: segments, runs, histograms and structs.
#pragma once

#include <cstddef>
#include <cstdint>

namespace orochi::bench {

enum class FrameTask {
    SegmentedSort,
    SegmentedSum,
    RunLengths,
    Unique,
    SumByKey,
    ScanByKey,
    Histogram,
    Boxes,
    Particles,
    Partition,
    PartitionToEnds,
    Sort,
    Scan,
    Select,
    Reduce
};

struct Box {
    float low[3], high[3];
};

struct alignas(16) Particle {
    uint32_t age, rest[7];
};

/// Items are uniform below this, and half of them are selected.
constexpr uint32_t kItemLimit = 1U << 30U;

/// A histogram's items lie in its bins. CUB is fastest with narrow ones, as it divides.
constexpr int kBinWidth = 4;

struct FrameWork {
    FrameTask task;
    uint64_t count;
    const uint32_t* items;
    const uint32_t* keys; ///< in runs
    const uint32_t* offsets;
    uint32_t groups; ///< segments or bins
    uint32_t* output;
    uint32_t* secondOutput;
    uint64_t* resultCount;
};

/// Runs CUB in the default stream, or with null scratch only sets its size.
void runCubFrame(const FrameWork& work, void* scratch, size_t& scratchSize);

} // namespace orochi::bench
