// cub::BlockRadixSort.
#pragma once

#include "block_scan.h"
#include "exchange.h"

struct __half;
struct __nv_bfloat16;
struct hip_bfloat16;

namespace __oro {

template <class Key>
constexpr bool kIsFloatKey = kIsOneOf<Key, float, double, __half, __nv_bfloat16, hip_bfloat16>;

/// The bits that sort as the key does. The two zeros are equal.
template <class Key>
__ORO_DEVICE Bits<Key> orderedBitsOf(const Key& key) {
    static_assert(kIsInteger<Key> || kIsFloatKey<Key>, "a radix sort's keys are numbers");
    constexpr auto kSign = Bits<Key>(Bits<Key>(1) << (8 * sizeof(Key) - 1));
    const Bits<Key> bits = bitsOf(key);
    if (kIsFloatKey<Key>) return bits > kSign ? Bits<Key>(~bits) : Bits<Key>(bits | kSign);
    return std::is_signed<Key>::value ? Bits<Key>(bits ^ kSign) : bits;
}

namespace cub {

/// The parameters that tune CUB's sort do not matter to this one, which takes 8 bits in each pass.
template <class Key, int DimX, int Items, class Value = NullType, int = 4, bool = true,
          BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, int = 1, int DimY = 1, int DimZ = 1, int = 0>
class BlockRadixSort {
    using Team = BlockTeam<DimX, DimY, DimZ>;
    using Keys = Exchange<Key, Team, Items>;
    using Values = Exchange<Value, Team, Items>;
    using Scan = BlockScan<unsigned, DimX, BLOCK_SCAN_WARP_SCANS, DimY, DimZ>;

    static constexpr int kDigitBits = 8, kDigits = 1 << kDigitBits, kKeyBits = 8 * sizeof(Key);

public:
    struct TempStorage {
        union {
            unsigned short counters[Team::kMostWarps][kDigits];
            typename Keys::TempStorage keys;
            typename Values::TempStorage values;
        };
        typename Scan::TempStorage scan;
    };
    __ORO_CUB_COLLECTIVE(BlockRadixSort)

#define __ORO_CUB_SORT(Name, isDescending, Result)                                                                     \
    __ORO_DEVICE void Name(Key(&keys)[Items], int beginBit = 0, int endBit = kKeyBits) {                               \
        sort<isDescending, Arrangement::Result>(beginBit, endBit, keys);                                               \
    }                                                                                                                  \
    __ORO_DEVICE void Name(Key(&keys)[Items], Value(&values)[Items], int beginBit = 0, int endBit = kKeyBits) {        \
        sort<isDescending, Arrangement::Result>(beginBit, endBit, keys, values);                                       \
    }
    __ORO_CUB_SORT(Sort, false, Blocked)
    __ORO_CUB_SORT(SortDescending, true, Blocked)
    __ORO_CUB_SORT(SortBlockedToStriped, false, Striped)
    __ORO_CUB_SORT(SortDescendingBlockedToStriped, true, Striped)
#undef __ORO_CUB_SORT

private:
    /// Each item's rank among those of its warp with the same digit. The counters get their numbers.
    __ORO_DEVICE void rankInWarp(const unsigned (&digits)[Items], unsigned (&ranks)[Items]) {
        const auto lanes = Team::lanes();
        unsigned short* const counters = m_shared.counters[Team::warp()];
#pragma unroll
        for (unsigned digit = lanes.lane; digit < kDigits; digit += lanes.count) counters[digit] = 0;
#pragma unroll
        for (int i = 0; i < Items; ++i) {
            LaneMask peers = lanes.mask;
#pragma unroll
            for (unsigned bit = 1; bit < kDigits; bit *= 2) {
                const bool isSet = (digits[i] & bit) != 0;
                peers &= ballot(lanes.mask, isSet) ^ (isSet ? 0 : kAllLanes);
            }
            syncLanes(lanes.mask);
            ranks[i] = counters[digits[i]] + countLanes(peers & lanesBelow());
            syncLanes(lanes.mask);
            if (peers >> lanes.lane == 1) counters[digits[i]] = ranks[i] + 1;
        }
    }

    /// Turns the counters into starts, by digit and then by warp.
    __ORO_DEVICE void scanCounters() {
        constexpr unsigned kAll = Team::kWarps * kDigits, kOwn = (kAll + Team::kThreads - 1) / Team::kThreads;
        const auto forEachOwn = [&](auto visit) {
#pragma unroll 8
            for (unsigned i = 0; i < kOwn; ++i)
                if (const unsigned at = Team::thread() * kOwn + i; !Team::kHasShortWarp || at < kAll)
                    visit(m_shared.counters[at % Team::kWarps][at / Team::kWarps]);
        };
        unsigned sum = 0;
        forEachOwn([&](unsigned short count) { sum += count; });
        Scan(m_shared.scan).ExclusiveSum(sum, sum);
        forEachOwn([&](unsigned short& count) {
            sum += count;
            count = sum - count;
        });
    }

    template <Arrangement To, class Mover, class T>
    static __ORO_DEVICE void scatter(Mover mover, T (&items)[Items], const unsigned (&ranks)[Items]) {
        Team::sync();
        if (To == Arrangement::Blocked) mover.ScatterToBlocked(items, ranks);
        if (To == Arrangement::Striped) mover.ScatterToStriped(items, ranks);
        if (To == Arrangement::WarpStriped) mover.ScatterToWarpStriped(items, ranks);
    }

    template <Arrangement To, class... MaybeValues>
    __ORO_DEVICE void scatterAll(const unsigned (&ranks)[Items], Key (&keys)[Items], MaybeValues&... values) {
        scatter<To>(Keys(m_shared.keys), keys, ranks);
        (scatter<To>(Values(m_shared.values), values, ranks), ...);
    }

    // Between the passes the items are striped within each warp, since that is the order in which it ranks them.
    template <bool IsDescending, Arrangement Result, class... MaybeValues>
    __ORO_DEVICE void sort(int bit, int endBit, Key (&keys)[Items], MaybeValues&... values) {
        unsigned digits[Items], ranks[Items];
        Keys(m_shared.keys).BlockedToWarpStriped(keys);
        ((Team::sync(), Values(m_shared.values).BlockedToWarpStriped(values)), ...);
        while (true) {
            const unsigned mask = (1U << Min()(endBit - bit, +kDigitBits)) - 1;
#pragma unroll
            for (int i = 0; i < Items; ++i)
                digits[i] = (unsigned(orderedBitsOf(keys[i]) >> bit % kKeyBits) ^ (IsDescending ? ~0U : 0U)) & mask;
            Team::sync();
            rankInWarp(digits, ranks);
            Team::sync();
            scanCounters();
            Team::sync();
#pragma unroll
            for (int i = 0; i < Items; ++i) ranks[i] += m_shared.counters[Team::warp()][digits[i]];
            if ((bit += kDigitBits) >= endBit) break;
            scatterAll<Arrangement::WarpStriped>(ranks, keys, values...);
        }
        scatterAll<Result>(ranks, keys, values...);
    }
};

} // namespace cub
} // namespace __oro
