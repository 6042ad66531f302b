// Counts the digits of all passes in one reading of the keys.
#pragma once

#include "sort_state.h"

namespace oro::primitives {

// Each counter has several columns, so that few lanes meet in one bank.
template <class P>
ORO_DEVICE void countShare(Storage<P>& storage, Control<P>& control, const KeyOf<P>* from, OffsetOf<P> count,
                           Ordering<P> ordering, u32 share, u32 shares) {
    constexpr u32 kFitting = kRoomWords<P> / (kMostPasses<P> * kDigits);
    constexpr u32 kColumns = kFitting >= 16 ? 16 : kFitting >= 8 ? 8 : kFitting >= 4 ? 4 : 2;
    constexpr u32 kPiece = kStreamedItems<P> * P::kThreads;
    static_assert(kColumns <= kFitting, "the counters do not fit");
#pragma unroll 2
    for (u32 i = threadIdx.x; i < kMostPasses<P> * kDigits * kColumns; i += P::kThreads) storage.room[i] = 0;
    __syncthreads();
    u32 filled = 0;
#pragma unroll 1
    for (u32 index = share; OffsetOf<P>(index) * kPiece < count; index += shares) {
        const Span<P> piece = Span<P>::template at<kPiece>(index, count);
        RankOf<P> ranks[kStreamedItems<P>];
        loadRanks(ranks, from, piece, ordering);
        filled += kPiece - piece.size;
#pragma unroll 1
        for (u32 pass = 0; pass < ordering.passCount(); ++pass) {
            const Digit digit = Digit::ofPass(ordering, pass);
            u32* const column = storage.room + pass * kDigits * kColumns + lane() % kColumns;
#pragma unroll
            for (const RankOf<P> rank : ranks) atomicAdd(column + digit.of(rank) * kColumns, 1U);
        }
    }
    __syncthreads();
#pragma unroll 1
    for (u32 i = threadIdx.x; i < ordering.passCount() * kDigits; i += P::kThreads) {
        u32 sum = i % kDigits == Digit::ofPass(ordering, i / kDigits).mask ? 0 - filled : 0;
#pragma unroll
        for (u32 column = 0; column < kColumns; ++column)
            sum += storage.room[i * kColumns + (column + i * kColumns / 32) % kColumns];
        if (sum != 0) atomicAdd(&control.histogram[i / kDigits][i % kDigits], OffsetOf<P>(sum));
    }
}

} // namespace oro::primitives
