// The tile shapes that a device gets: measured ones where there are any, and otherwise what its limits allow.
#pragma once

#include "device_limits.h"
#include "kernels/params.h"

#include <array>
#include <cstdint>

namespace orochi::primitives {

using namespace oro::primitives;

/// By the larger of the key's and the value's bits. A sort on only some bits counts as one of pairs.
struct SortShapes {
    Shape keys32, pairs32, keys64, pairs64;

    static constexpr SortShapes all(const Shape& shape) { return {shape, shape, shape, shape}; }

    static constexpr Shape SortShapes::*kindOf(unsigned itemBytes, bool tracksSourceIndex) {
        if (itemBytes == 8) return tracksSourceIndex ? &SortShapes::pairs64 : &SortShapes::keys64;
        return tracksSourceIndex ? &SortShapes::pairs32 : &SortShapes::keys32;
    }
};

/// How to sort up to some number of items. Large tiles have an odd number of items a thread, or ordered keys would
/// meet in one bank.
struct SortTier {
    uint64_t mostItems = 0;
    SortShapes shapes;
};

/// The shapes from `scan` to `runTotals` are for items of 4 bytes.
struct Tuning {
    std::array<SortTier, 4> sortTiers; ///< in rising order, up to one that takes kMostItems
    Shape shortSort, oneBlockSort;     ///< both for one block; the first is faster for what it can hold
    Shape sortPlan;
    unsigned sortPlanRoom = 0; ///< the bytes of shared memory for its counters and tables
    Shape shortLocalSort;      ///< for as many items as one pass can put into buckets that it holds
    SortShapes localSort;      ///< a `prefetch` other than 0 means the next tile
    Shape scan, select, partition, partitionToEnds, reduce;
    Shape segmentedScan, segmentedReduce, runKeys, runTotals;
    SortShapes segmentSort;         ///< by the key's bits alone, and with an odd number of items a thread
    unsigned histogramCounters = 0; ///< the most that a block has in shared memory

    // These follow from the device, so a row does not state them.
    unsigned computeUnits = 1;
    unsigned leastThreads = 0; ///< of a block that has a unit to itself, for two waves on each SIMD
};

/// The smallest budget of shared memory. Every GPU has as much.
constexpr unsigned kLeastBudget = 48 * 1024;

/// Whether a kernel with this much dynamic shared memory stays within a limit, together with its static part.
bool fitsWithin(unsigned limit, unsigned sharedBytes);

/// With a budget, a block uses no more shared memory than that, and a sort's block at most half of the registers.
Tuning tuningFor(const DeviceLimits& limits, unsigned budget = 0);

} // namespace orochi::primitives
