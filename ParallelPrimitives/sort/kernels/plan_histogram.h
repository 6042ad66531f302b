// Counts all digits in one reading of the keys, and checks what the survey took for granted.
#pragma once

#include "plan_digits.h"

namespace oro::primitives {

/// Calls `visit(ranks)` for the slices of a share until it returns false, which all lanes of a wave must do together.
/// A slice is a wave's, so that small shares are equal too. The slices come from last to first, which leaves in the
/// cache what the first pass starts with. Returns how many of the share's ranks are fillers.
template <class P, u32 Items, class Visit>
ORO_DEVICE u32 forEachSlice(const KeyOf<P>* from, OffsetOf<P> count, Ordering<P> ordering, RankOf<P> filler, u32 share,
                            u32 shares, Visit visit) {
    constexpr u32 kSlice = Items * kWave;
    const auto last = static_cast<u32>((count - 1) / kSlice);
#pragma unroll 1
    for (u32 index = waveIndex() * shares + share; index <= last; index += P::kWaves * shares) {
        RankOf<P> ranks[Items];
        loadRanks(ranks, from, Span<P>::at(last - index, kSlice, count), ordering, filler, lane());
        if (!visit(ranks)) break;
    }
    return share == 0 ? kSlice - Span<P>::at(last, kSlice, count).size : 0;
}

// Each counter has several columns, so that few lanes meet in one bank. A small share does not repay many.
template <bool MayAssume, class P>
ORO_DEVICE void countShare(PlanStorage<P>& storage, Findings<P>& findings, const KeyOf<P>* from, OffsetOf<P> count,
                           Ordering<P> ordering, Assumptions<P> assumptions, u32 share, u32 shares) {
    static_assert(kRoomWords<P> >= kMostPasses<P> * kDigits * 4, "the counters do not fit");
    const u32 digitCount = storage.digitCount;
    u32 columns = count / shares > 8192 ? 32 : 4;
    while (digitCount * kDigits * columns > kRoomWords<P>) columns /= 2;
    storage.clearRoom(digitCount * kDigits * columns);
    const u32 rowBytes = recomputed(columns * 4);
    const auto countSlice = [&](const auto& ranks) {
        if (MayAssume && assumptions.areAny()) {
            const bool isKnownWrong = loadRelaxed(&findings.isSurveyWrong) != 0, isWrong = !assumptions.holdFor(ranks);
            if (isWrong) storeRelaxed(&findings.isSurveyWrong, 1U);
            if (anyLane(isWrong || isKnownWrong)) return false;
        }
#pragma unroll 1
        for (u32 i = 0; i < digitCount; ++i) {
            const Digit digit = storage.digits[i];
            // In bytes, an address takes one instruction less.
            u8* const column = reinterpret_cast<u8*>(storage.room + i * kDigits * columns + (lane() & (columns - 1)));
#pragma unroll
            for (const RankOf<P> rank : ranks)
                atomicAdd(reinterpret_cast<u32*>(column + digit.of(rank) * rowBytes), 1U);
        }
        return true;
    };
    const u32 fillers =
        forEachSlice<P, kStreamedItems<P>>(from, count, ordering, assumptions.firstRank, share, shares, countSlice);
    __syncthreads();
#pragma unroll 1
    for (u32 i = threadIdx.x; i < digitCount * kDigits; i += P::kThreads) {
        u32 sum = i % kDigits == storage.digits[i / kDigits].of(assumptions.firstRank) ? 0 - fillers : 0;
#pragma unroll 1
        for (u32 column = 0; column < columns; column += 4) {
            const u32 turned = (column + i * columns / 8) & (columns - 4);
            const auto four = *reinterpret_cast<const Bits<16, 16>*>(storage.room + i * columns + turned);
            sum += four.words[0] + four.words[1] + four.words[2] + four.words[3];
        }
        if (sum != 0) atomicAdd(&findings.histogram[i / kDigits][i % kDigits], OffsetOf<P>(sum));
    }
}

} // namespace oro::primitives
