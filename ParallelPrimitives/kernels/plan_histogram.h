// Counts all digits in one reading of the keys, and checks what the survey took for granted.
#pragma once

#include "plan_digits.h"

namespace oro::primitives {

/// Calls `visit(ranks)` for the pieces of a share until it returns false, which all lanes of a wave must do together.
/// Returns how many of the ranks were fillers.
template <class P, u32 Items, class Visit>
ORO_DEVICE u32 forEachPiece(const KeyOf<P>* from, OffsetOf<P> count, Ordering<P> ordering, RankOf<P> filler, u32 share,
                            u32 shares, Visit visit) {
    constexpr u32 kPiece = Items * P::kThreads;
    u32 fillers = 0;
#pragma unroll 1
    for (u32 index = share; OffsetOf<P>(index) * kPiece < count; index += shares) {
        const Span<P> piece = Span<P>::template at<kPiece>(index, count);
        RankOf<P> ranks[Items];
        loadRanks(ranks, from, piece, ordering, filler);
        fillers += kPiece - piece.size;
        if (!visit(ranks)) break;
    }
    return fillers;
}

// Each counter has several columns, so that few lanes meet in one bank. A small share does not repay many.
template <class P>
ORO_DEVICE void countShare(PlanStorage<P>& storage, Findings<P>& findings, const KeyOf<P>* from, OffsetOf<P> count,
                           Ordering<P> ordering, Assumptions<P> assumptions, u32 share, u32 shares) {
    static_assert(kRoomWords<P> >= kMostPasses<P> * kDigits * 4, "the counters do not fit");
    const u32 digitCount = storage.digitCount;
    u32 columns = count / shares > 4 * P::kTile ? 32 : 4;
    while (digitCount * kDigits * columns > kRoomWords<P>) columns /= 2;
    storage.clearRoom(digitCount * kDigits * columns);
    const auto countPiece = [&](const auto& ranks) {
        if (assumptions.areAny()) {
            const bool isKnownWrong = loadRelaxed(&findings.isSurveyWrong) != 0, isWrong = !assumptions.holdFor(ranks);
            if (isWrong) storeRelaxed(&findings.isSurveyWrong, 1U);
            if (anyLane(isWrong || isKnownWrong)) return false;
        }
#pragma unroll 1
        for (u32 i = 0; i < digitCount; ++i) {
            const Digit digit = storage.digits[i];
            u32* const column = storage.room + i * kDigits * columns + (lane() & (columns - 1));
#pragma unroll
            for (const RankOf<P> rank : ranks) atomicAdd(column + digit.of(rank) * columns, 1U);
        }
        return true;
    };
    const u32 fillers =
        forEachPiece<P, P::kItems>(from, count, ordering, assumptions.firstRank, share, shares, countPiece);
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
