// The tile shapes that a device gets: measured ones where there are any, and otherwise what its limits allow.
#pragma once

#include "device_limits.h"
#include "kernels/params.h"

#include <array>
#include <cstdint>

namespace orochi::primitives {

using namespace oro::primitives;

struct Shape {
    unsigned threads = 0, items = 0;
    unsigned blocksPerUnit = 1; ///< how many blocks should fit on a compute unit
    unsigned lookBack = 0;      ///< how many earlier tiles a sort reads at once
    unsigned prefetch = 0;      ///< how many tiles ahead to prefetch; for a sort's passes, 1 means a round ahead

    constexpr unsigned tile() const { return threads * items; }
    constexpr Shape withBlocksPerUnit(unsigned blocks) const { return {threads, items, blocks, lookBack, prefetch}; }

    /// From a shape for items of 4 bytes, one for larger items that needs about as many registers.
    constexpr Shape forItemsOf(unsigned bytes) const {
        const unsigned pack = packFor(bytes), fitting = maxOf(items * 4 / maxOf(bytes, 4U) / pack, 1U) * pack;
        return {threads, fitting, bytes <= 32 ? blocksPerUnit : 1, lookBack, prefetch};
    }
};

/// How to sort up to some number of items. Large tiles have an odd number of items a thread, or ordered keys would
/// meet in one bank.
struct SortTier {
    uint64_t mostItems;
    std::array<Shape, 4> shapes;

    static constexpr size_t kindOf(unsigned itemBytes, bool tracksSourceIndex) {
        return (itemBytes == 8 ? 2U : 0U) + (tracksSourceIndex ? 1U : 0U);
    }
};

/// The number of items a thread is odd, as each scans that many neighbouring bins.
struct SliceShapes {
    Shape narrow, wide; ///< for keys of up to 4 bytes, and of 8
};

/// The shapes from `scan` to `runTotals` are for items of 4 bytes.
struct Tuning {
    std::array<SortTier, 4> sortTiers; ///< in rising order, up to one that takes kMostItems
    Shape shortSort, oneBlockSort;     ///< both for one block; the first is faster for what it can hold
    Shape sortPlan;
    unsigned sortPlanRoom;          ///< the bytes of shared memory for its counters and tables
    Shape shortLocalSort;           ///< for as many items as one pass can put into buckets that it holds
    std::array<Shape, 4> localSort; ///< by SortTier::kindOf; a `prefetch` other than 0 means the next tile
    Shape scan, select, partition, reduce;
    Shape segmentedScan, segmentedReduce, runKeys, runTotals;
    SliceShapes shortSegments, longSegments;
    unsigned computeUnits = 1; ///< of the device, so a row does not state it
};

/// The smallest budget of shared memory. Every GPU has as much.
constexpr unsigned kLeastBudget = 48 * 1024;

/// Whether a kernel with this much dynamic shared memory stays within a limit, together with its static part.
bool fitsWithin(unsigned limit, unsigned sharedBytes);

/// With a budget, a block uses no more shared memory than that, and a sort's block at most half of the registers.
Tuning tuningFor(const DeviceLimits& limits, unsigned budget = 0);

} // namespace orochi::primitives
