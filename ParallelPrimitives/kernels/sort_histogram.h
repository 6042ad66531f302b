// Counts the digits of all passes in one reading of the keys.
#pragma once

#include "sort_state.h"

// Each counter has several columns, so that few lanes meet in one bank.
ORO_DEVICE void countShare(Storage& storage, Control& control, const Key* from, Offset count, Ordering ordering,
                           u32 share, u32 shares) {
    constexpr u32 kFitting = kRoomWords / (kMostPasses * kDigits);
    constexpr u32 kColumns = kFitting >= 16 ? 16 : kFitting >= 8 ? 8 : kFitting >= 4 ? 4 : 2;
    constexpr u32 kPiece = kStreamedItems * kThreads;
    static_assert(kColumns <= kFitting, "the counters do not fit");
#pragma unroll 2
    for (u32 i = threadIdx.x; i < kMostPasses * kDigits * kColumns; i += kThreads) storage.room[i] = 0;
    __syncthreads();
    u32 filled = 0;
#pragma unroll 1
    for (u32 index = share; Offset(index) * kPiece < count; index += shares) {
        const Span piece = Span::at<kPiece>(index, count);
        Rank ranks[kStreamedItems];
        loadRanks(ranks, from, piece, ordering);
        filled += kPiece - piece.size;
#pragma unroll 1
        for (u32 pass = 0; pass < ordering.passCount(); ++pass) {
            const Digit digit = Digit::ofPass(ordering, pass);
            u32* const column = storage.room + pass * kDigits * kColumns + lane() % kColumns;
#pragma unroll
            for (const Rank rank : ranks) atomicAdd(column + digit.of(rank) * kColumns, 1U);
        }
    }
    __syncthreads();
#pragma unroll 1
    for (u32 i = threadIdx.x; i < ordering.passCount() * kDigits; i += kThreads) {
        u32 sum = i % kDigits == Digit::ofPass(ordering, i / kDigits).mask ? 0 - filled : 0;
#pragma unroll
        for (u32 column = 0; column < kColumns; ++column)
            sum += storage.room[i * kColumns + (column + i * kColumns / 32) % kColumns];
        if (sum != 0) atomicAdd(&control.histogram[i / kDigits][i % kDigits], Offset(sum));
    }
}
