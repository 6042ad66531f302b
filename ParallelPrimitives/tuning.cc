#include "tuning.h"

#include "../Orochi/abi/host_device.h"
#include "checks.h"
#include "kernels/sort_layout.h"

#include <algorithm>

namespace orochi::primitives {
namespace {

// A row is what `OroBench --tune` prints. A shape is {threads, items, blocksPerUnit, lookBack, prefetch}.
// clang-format off
constexpr Tuning kHopper = {
    {{{1U << 19U, {{{512, 10, 2, 8}, {512, 8, 2, 8}, {512, 8, 1, 8}, {512, 8, 1, 8}}}},
      {1U << 20U, {{{512, 17, 1, 8}, {512, 17, 1, 12}, {512, 17, 1, 8}, {512, 17, 1, 8}}}},
      {1U << 21U, {{{512, 33, 1, 4}, {512, 33, 1, 4}, {512, 33, 1, 4, 1}, {512, 33, 1, 4}}}},
      {kMostItems, {{{512, 63, 1, 4, 1}, {512, 53, 1, 4}, {512, 33, 1, 4, 1}, {512, 33, 1, 4, 1}}}}}},
    {512, 5}, {512, 10},
    {1024, 12}, 131072, {512, 9, 2},
    {{{512, 17, 2, 0, 1}, {512, 17, 2, 0, 1}, {512, 11, 2, 0, 1}, {512, 11, 2, 0, 1}}},
    {256, 28, 4, 0, 240}, {512, 32, 2, 0, 128}, {256, 16, 5}, {512, 16, 4},
    {256, 24, 4, 0, 90}, {256, 24, 3}, {256, 32, 4, 0, 240}, {256, 24, 4, 0, 120},
    {{256, 13, 4}, {256, 9, 4}}, {{1024, 17}, {1024, 9}}};

/// Small tiles compile soonest. They also fit every GPU, so a list that the host device wrote serves any bundle.
constexpr Tuning kHost = {
    {{{1U << 15U, {{{256, 8, 2, 4}, {256, 8, 2, 4}, {256, 8, 2, 4}, {256, 8, 2, 4}}}},
      {kMostItems, {{{256, 19, 2, 4}, {256, 15, 2, 4}, {256, 11, 2, 4}, {256, 11, 2, 4}}}}}},
    {256, 8, 2, 4}, {256, 8, 2, 4},
    {256, 8, 2}, 32768, {256, 5, 2},
    {{{256, 5, 2}, {256, 5, 2}, {256, 5, 2}, {256, 5, 2}}},
    {256, 16, 2}, {256, 16, 2}, {256, 16, 2}, {256, 16, 4},
    {256, 12, 2}, {256, 8, 4}, {256, 12, 2}, {256, 12, 2},
    {{256, 13, 2}, {256, 9, 2}}, {{256, 13, 2}, {256, 9, 2}}};
// clang-format on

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
          m_hasBudget(budget != 0) {}

    Tuning tuning() const {
        Tuning t = kHost;
        t.sortTiers = {sortTier(8, 8), sortTier(17, 8), sortTier(UINT32_MAX, 4)};
        t.sortTiers[2].mostItems = kMostItems;
        if (m_takesWholeUnit) t.shortSort = kHopper.shortSort, t.oneBlockSort = kHopper.oneBlockSort;
        t.sortPlan = m_takesWholeUnit ? kHopper.sortPlan : Shape{m_hasBudget ? 256U : 512U, 16, 2};
        t.sortPlanRoom = minOf(kHopper.sortPlanRoom, m_sharedLimit - kStaticSharedBytes - kPlanStateBytes);
        t.localSort = {localSort(4), localSort(4), localSort(8), localSort(8)};
        t.shortLocalSort = t.localSort.back();
        t.shortLocalSort.items =
            minOf(t.shortLocalSort.items, kHopper.shortLocalSort.tile() / t.shortLocalSort.threads | 1U);
        for (Shape Tuning::*shape : {&Tuning::scan, &Tuning::reduce, &Tuning::segmentedScan, &Tuning::segmentedReduce})
            t.*shape = streaming(kHopper.*shape, 0);
        for (Shape Tuning::*shape : {&Tuning::select, &Tuning::partition, &Tuning::runKeys, &Tuning::runTotals})
            t.*shape = streaming(kHopper.*shape, sizeof(u32));
        return t;
    }

private:
    /// The tier ends about where its tiles no longer all run at once.
    SortTier sortTier(unsigned mostItemsEach, unsigned lookBack) const {
        SortTier tier = {1U << 15U, {}};
        for (const unsigned itemBytes : {4U, 8U})
            for (const bool tracksSourceIndex : {false, true}) {
                const size_t kind = SortTier::kindOf(itemBytes, tracksSourceIndex);
                // Hopper's largest tiles are all that 128 registers a thread can hold.
                Shape shape = {m_takesWholeUnit ? 512U : 256U,
                               minOf(mostItemsEach, kHopper.sortTiers.back().shapes[kind].items),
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
                tier.shapes[kind] = shape;
            }
        const Shape& keys = tier.shapes[0];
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
