#include "tuning.h"

#include "../../Orochi/abi/host_device.h"
#include "../sort/kernels/sort_layout.h"
#include "checks.h"

#include <algorithm>

namespace orochi::primitives {
namespace {

// `OroBench --tune` prints such a function.
constexpr Tuning hopperTuning() {
    Tuning t;
    t.sortTiers[0].mostItems = 1U << 19U;
    t.sortTiers[0].shapes.keys32 = Shape{512, 10}.withBlocksPerUnit(2).withLookBack(8);
    t.sortTiers[0].shapes.pairs32 = Shape{512, 8}.withBlocksPerUnit(2).withLookBack(8);
    t.sortTiers[0].shapes.keys64 = Shape{512, 8}.withLookBack(8);
    t.sortTiers[0].shapes.pairs64 = Shape{512, 8}.withLookBack(8);
    t.sortTiers[1].mostItems = 1U << 20U;
    t.sortTiers[1].shapes.keys32 = Shape{512, 17}.withLookBack(8);
    t.sortTiers[1].shapes.pairs32 = Shape{512, 17}.withLookBack(12);
    t.sortTiers[1].shapes.keys64 = Shape{512, 17}.withLookBack(8);
    t.sortTiers[1].shapes.pairs64 = Shape{512, 17}.withLookBack(8);
    t.sortTiers[2].mostItems = 1U << 21U;
    t.sortTiers[2].shapes.keys32 = Shape{512, 33}.withLookBack(4);
    t.sortTiers[2].shapes.pairs32 = Shape{512, 33}.withLookBack(4);
    t.sortTiers[2].shapes.keys64 = Shape{512, 33}.withLookBack(4).withPrefetch(1);
    t.sortTiers[2].shapes.pairs64 = Shape{512, 33}.withLookBack(4);
    t.sortTiers[3].mostItems = kMostItems;
    t.sortTiers[3].shapes.keys32 = Shape{512, 63}.withLookBack(4).withPrefetch(1);
    t.sortTiers[3].shapes.pairs32 = Shape{512, 53}.withLookBack(4);
    t.sortTiers[3].shapes.keys64 = Shape{512, 33}.withLookBack(4).withPrefetch(1);
    t.sortTiers[3].shapes.pairs64 = Shape{512, 33}.withLookBack(4).withPrefetch(1);
    t.shortSort = Shape{512, 5};
    t.oneBlockSort = Shape{512, 10};
    t.sortPlan = Shape{1024, 12};
    t.sortPlanRoom = 131072;
    t.shortLocalSort = Shape{512, 9}.withBlocksPerUnit(2);
    t.localSort.keys32 = t.localSort.pairs32 = Shape{512, 17}.withBlocksPerUnit(2).withPrefetch(1);
    t.localSort.keys64 = t.localSort.pairs64 = Shape{512, 11}.withBlocksPerUnit(2).withPrefetch(1);
    t.scan = Shape{256, 28}.withBlocksPerUnit(4).withPrefetch(240);
    t.select = Shape{512, 32}.withBlocksPerUnit(2).withPrefetch(128);
    t.partition = Shape{256, 16}.withBlocksPerUnit(5);
    t.partitionToEnds = Shape{256, 32}.withBlocksPerUnit(4).withPrefetch(240);
    t.reduce = Shape{512, 16}.withBlocksPerUnit(4);
    t.segmentedScan = Shape{256, 24}.withBlocksPerUnit(4).withPrefetch(90);
    t.segmentedReduce = Shape{256, 24}.withBlocksPerUnit(3);
    t.runKeys = Shape{256, 32}.withBlocksPerUnit(4).withPrefetch(240);
    t.runTotals = Shape{256, 24}.withBlocksPerUnit(4).withPrefetch(120);
    t.segmentSort.keys32 = Shape{512, 17}.withBlocksPerUnit(2);
    t.segmentSort.pairs32 = t.segmentSort.keys64 = Shape{384, 17}.withBlocksPerUnit(2);
    t.segmentSort.pairs64 = Shape{256, 13}.withBlocksPerUnit(2);
    t.histogramCounters = 28160;
    return t;
}

/// Small tiles compile soonest. They also fit every GPU, so a list that the host device wrote serves any bundle.
constexpr Tuning hostTuning() {
    const auto shape = [](unsigned items) { return Shape{256, items}.withBlocksPerUnit(2); };
    Tuning t;
    t.shortSort = t.oneBlockSort = shape(8).withLookBack(4);
    t.sortTiers[0] = {1U << 15U, SortShapes::all(t.shortSort)};
    t.sortTiers[1] = {kMostItems, SortShapes::all(shape(11).withLookBack(4))};
    t.sortTiers[1].shapes.keys32.items = 19;
    t.sortTiers[1].shapes.pairs32.items = 15;
    t.sortPlan = shape(8);
    t.sortPlanRoom = 32768;
    t.shortLocalSort = shape(5);
    t.localSort = SortShapes::all(shape(5));
    t.scan = t.select = t.partition = t.partitionToEnds = shape(16);
    t.reduce = shape(16).withBlocksPerUnit(4);
    t.segmentedScan = t.runKeys = t.runTotals = shape(12);
    t.segmentedReduce = shape(8).withBlocksPerUnit(4);
    t.segmentSort = {shape(17), shape(13), shape(13), shape(7)};
    t.histogramCounters = kLeastBudget / sizeof(u32);
    return t;
}

constexpr Tuning kHopper = hopperTuning(), kHost = hostTuning();

/// By the start of the target's name.
constexpr std::pair<std::string_view, const Tuning*> kTuned[] = {{"sm_90", &kHopper}, {"sm_10", &kHopper}};

/// More than any kernel declares beside large dynamic memory.
constexpr unsigned kStaticSharedBytes = 1024;

constexpr unsigned kHopperUnits = 132, kHopperRegisters = 65536;

/// Cuts Hopper's shapes down to what a device has.
class Fitting {
public:
    Fitting(const DeviceLimits& limits, unsigned budget)
        : m_limits(limits),
          m_sharedLimit(maxOf(kLeastBudget, minOf(budget != 0 ? budget : UINT32_MAX, limits.sharedPerBlock))),
          m_takesWholeUnit(budget == 0 && m_sharedLimit >= 2 * kLeastBudget &&
                           limits.registersPerBlock >= kHopperRegisters),
          m_hasBudget(budget != 0), m_leastThreads(budget == 0 && startsWith(limits.target, "gfx9") ? 512 : 256) {}

    Tuning tuning() const {
        Tuning t = kHost;
        t.sortTiers = {sortTier(8, 8), sortTier(17, 8), sortTier(UINT32_MAX, 4)};
        t.sortTiers[2].mostItems = kMostItems;
        if (m_takesWholeUnit) t.shortSort = kHopper.shortSort, t.oneBlockSort = kHopper.oneBlockSort;
        t.sortPlan = m_takesWholeUnit ? kHopper.sortPlan : Shape{m_hasBudget ? 256U : 512U, 16, 2};
        t.sortPlanRoom = minOf(kHopper.sortPlanRoom, m_sharedLimit - kStaticSharedBytes - kPlanStateBytes);
        t.localSort = {localSort(4), localSort(4), localSort(8), localSort(8)};
        t.shortLocalSort = t.localSort.pairs64;
        t.shortLocalSort.items =
            minOf(t.shortLocalSort.items, kHopper.shortLocalSort.tile() / t.shortLocalSort.threads | 1U);
        for (Shape Tuning::*shape : {&Tuning::scan, &Tuning::reduce, &Tuning::segmentedScan, &Tuning::segmentedReduce})
            t.*shape = streaming(kHopper.*shape, 0);
        for (Shape Tuning::*shape :
             {&Tuning::select, &Tuning::partition, &Tuning::partitionToEnds, &Tuning::runKeys, &Tuning::runTotals})
            t.*shape = streaming(kHopper.*shape, sizeof(u32));
        t.leastThreads = m_leastThreads;
        return t;
    }

private:
    /// The tier ends about where its tiles no longer all run at once.
    SortTier sortTier(unsigned mostItemsEach, unsigned lookBack) const {
        SortTier tier = {1U << 15U, {}};
        for (const unsigned itemBytes : {4U, 8U})
            for (const bool tracksSourceIndex : {false, true}) {
                const auto kind = SortShapes::kindOf(itemBytes, tracksSourceIndex);
                // Hopper's largest tiles are all that 128 registers a thread can hold.
                Shape shape = {m_takesWholeUnit ? 512U : m_leastThreads,
                               minOf(mostItemsEach, (kHopper.sortTiers.back().shapes.*kind).items),
                               m_takesWholeUnit ? 1U : 2U, lookBack};
                while (!fitsWithin(m_sharedLimit,
                                   sortSharedBytes(shape.threads, shape.items, itemBytes, tracksSourceIndex)))
                    shape.items -= 2;
                // A round's keys must stay in the cache beside what the round before reads and writes. Pairs gain only
                // where a block has its unit to itself.
                const uint64_t roundBytes =
                    uint64_t{shape.tile()} * shape.blocksPerUnit * m_limits.computeUnits * itemBytes;
                shape.prefetch =
                    3 * roundBytes <= m_limits.cacheBytes && (m_takesWholeUnit || !tracksSourceIndex) ? 1 : 0;
                tier.shapes.*kind = shape;
            }
        const Shape& keys = tier.shapes.keys32;
        while (2 * tier.mostItems <= uint64_t{keys.tile()} * keys.blocksPerUnit * m_limits.computeUnits)
            tier.mostItems *= 2;
        return tier;
    }

    Shape localSort(unsigned itemBytes) const {
        Shape shape = {m_hasBudget ? 256U : 512U, m_hasBudget ? 23U : 19U, m_takesWholeUnit ? 1U : 2U, 0, 1};
        while (!fitsWithin(m_sharedLimit, localSortSharedBytes(shape.threads, shape.items, itemBytes)))
            shape.items -= 2;
        return shape;
    }

    /// One block waits for its predecessors while another loads, so two must fit on a unit.
    Shape streaming(Shape shape, unsigned sharedBytesEach) const {
        constexpr unsigned kPack = packFor(sizeof(u32)), kCacheShares = 6;
        const auto blockBytes = [&] { return shape.tile() * sharedBytesEach + 2 * kStaticSharedBytes; };
        const unsigned room = minOf(m_sharedLimit, m_limits.sharedPerUnit / 2);
        // Fewer threads are faster than threads with under half of their items.
        if (shape.threads > 256 && blockBytes() > 2 * room) shape.threads /= 2;
        while (shape.items > 2 * kPack && blockBytes() > room) shape.items -= kPack;
        shape.blocksPerUnit =
            std::clamp(minOf(m_limits.sharedPerUnit / blockBytes(), m_limits.threadsPerUnit / shape.threads), 1U,
                       shape.blocksPerUnit);
        // What is fetched ahead must stay in the cache until its turn.
        shape.prefetch = minOf(shape.prefetch * m_limits.computeUnits / kHopperUnits,
                               m_limits.cacheBytes / kCacheShares / (shape.tile() * unsigned{sizeof(u32)}));
        return shape;
    }

    const DeviceLimits& m_limits;
    unsigned m_sharedLimit;
    bool m_takesWholeUnit, m_hasBudget;
    unsigned m_leastThreads; ///< four SIMDs with waves of 64 need 512
};

const Tuning* rowFor(const DeviceLimits& limits, unsigned budget) {
    if (host::isTarget(limits.target)) return &kHost;
    for (const auto& [prefix, tuning] : kTuned)
        if (budget == 0 && startsWith(limits.target, prefix) &&
            limits.sharedPerBlock >= typicalLimitsOf(prefix).sharedPerBlock)
            return tuning;
    return nullptr;
}

} // namespace

bool fitsWithin(unsigned limit, unsigned sharedBytes) {
    // The histogram takes exactly the least budget, and has no static part.
    return sharedBytes + kStaticSharedBytes <= limit || sharedBytes == kLeastBudget;
}

Tuning tuningFor(const DeviceLimits& limits, unsigned budget) {
    const Tuning* const row = rowFor(limits, budget);
    Tuning tuning = row ? *row : Fitting(limits, budget).tuning();
    tuning.computeUnits = limits.computeUnits;
    return tuning;
}

} // namespace orochi::primitives
