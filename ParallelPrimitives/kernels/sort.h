// A least-significant-digit sort in one launch. Blocks take tickets for its pieces in order: parts of the sample,
// shares of the histogram, then each step's tiles.
#pragma once

#include "sort_histogram.h"
#include "sort_pass.h"
#include "sort_ties.h"

namespace oro::primitives {

/// What each step does, in four bits: a pass's number, or one of the two below.
template <class P>
struct Plan {
    static constexpr u32 kSettleTies = 14, kCopy = 15;

    u64 actions = 0;
    u32 size = 0;

    /// A pass whose digit is the same in all keys is left out, and a copy is added where the result would otherwise
    /// end in the wrong buffer.
    ORO_DEVICE Plan(const Storage<P>& storage, Ordering<P> ordering, bool startsInOutput, bool startsInSpare,
                    bool makesIndices) {
#pragma unroll 1
        for (u32 pass = storage.firstPass; pass < ordering.passCount(); ++pass)
            if ((storage.constantPasses >> pass & 1U) == 0) add(pass);
        if (storage.firstPass != 0) add(kSettleTies);
        if (size == 0 && makesIndices) add(kCopy);
        if (size % 2 == 1 ? startsInOutput : startsInSpare || (size == 0 && !startsInOutput)) add(kCopy);
    }

    ORO_DEVICE void add(u32 action) { actions |= u64(action) << 4 * size++; }
};

/// Reads what the histogram and the sample have found. It starts and ends with a barrier.
template <class P>
ORO_DEVICE void choosePasses(Storage<P>& storage, const Control<P>& control, OffsetOf<P> count, Ordering<P> ordering) {
    __syncthreads();
    const bool isCandidate = kSettlesTies<P> && threadIdx.x >= kLeastFirstPass && threadIdx.x <= kMostFirstPass &&
                             threadIdx.x < ordering.passCount() && control.tiedPairs[threadIdx.x] <= kMostTiedPairs;
#pragma unroll
    for (u32 i = threadIdx.x, round = 0; round * P::kThreads < kMostPasses<P> * kDigits; ++round, i += P::kThreads)
        if (i < kMostPasses<P> * kDigits && control.histogram[i / kDigits][i % kDigits] == count)
            atomicOr(&storage.constantPasses, 1U << i / kDigits);
    __syncthreads();
    if (!kSettlesTies<P>) return;
    if (isCandidate && popCount(~storage.constantPasses & ((1U << threadIdx.x) - 1)) >= kLeastFirstPass)
        atomicMax(&storage.firstPass, threadIdx.x);
    __syncthreads();
}

template <class P, class Item, class Load>
ORO_DEVICE void copyItems(Item* to, Span<P> span, Load loadPiece) {
#pragma unroll 1
    for (u32 done = 0; done < span.size; done += kStreamedItems<P> * P::kThreads) {
        Item items[kStreamedItems<P>];
        loadPiece(items, Span<P>{span.start + done, span.size - done});
        Item* const own = inGlobalMemory(to) + span.start + done + firstOrigin(kStreamedItems<P>);
        const int left = static_cast<int>(span.size - done - firstOrigin(kStreamedItems<P>));
#pragma unroll
        for (u32 i = 0; i < kStreamedItems<P>; ++i)
            if (static_cast<int>(i * kWave) < left) own[i * kWave] = items[i];
    }
}

template <class P>
ORO_DEVICE void copyTile(const Storage<P>& storage, Span<P> span) {
    copyItems(storage.to.keys, span,
              [&](auto& keys, Span<P> piece) { loadItems(keys, storage.from.keys, piece, KeyOf<P>()); });
    if (P::kHasValues)
        copyItems(storage.to.values, span,
                  [&](auto& values, Span<P> piece) { loadValues(values, storage.from.values, piece); });
    __syncthreads();
}

// By value: choosing between whole structures would put them in memory on AMD.
template <class P>
ORO_DEVICE Buffers<P> either(bool isFirst, Buffers<P> first, Buffers<P> second) {
    return {isFirst ? +first.keys : +second.keys, isFirst ? +first.values : +second.values};
}

template <class P>
ORO_DEVICE void awaitTickets(const Control<P>& control, u32 tickets) {
#ifdef ORO_TARGET_AMD
    // There each acquire invalidates caches that the working blocks use, so only the last look is one.
    while (threadIdx.x == 0 && loadRelaxed(&control.finished) < tickets) {
    }
#endif
    while (threadIdx.x == 0 && loadAcquire(&control.finished) < tickets) {
    }
}

// The barrier that came with the block's last ticket has ordered its writes before this thread's fence.
template <class P>
ORO_DEVICE void reportTickets(Control<P>& control, u32 tickets) {
    if (threadIdx.x != 0 || tickets == 0) return;
    __threadfence();
    atomicAdd(&control.finished, tickets);
}

/// The last block to leave clears the control for the next sort, which saves that one a fill.
template <class P>
ORO_DEVICE void depart(Control<P>& control) {
    if (__syncthreads_or(threadIdx.x == 0 && atomicAdd(&control.departed, 1U) == gridDim.x - 1) == 0) return;
#pragma unroll 1
    for (u32 i = threadIdx.x; i < sizeof(Control<P>) / sizeof(u32); i += P::kThreads)
        reinterpret_cast<u32*>(&control)[i] = 0;
}

/// Does one tile of a step, and returns the block's next ticket.
template <class P>
ORO_DEVICE u32 runTile(Storage<P>& storage, Control<P>& control, Statuses<P> statuses, u32 action, u32 index,
                       OffsetOf<P> count, Ordering<P> ordering) {
    if (action < kMostPasses<P>) {
#pragma unroll 1
        for (bool isRetry = false;; isRetry = true) {
            if (sortTile(storage, control, statuses, index, count, ordering, isRetry) || isRetry) return storage.ticket;
            if (threadIdx.x == 0) atomicAdd(&rerankedTiles, 1U);
        }
    }
    if (kSettlesTies<P> && action == Plan<P>::kSettleTies)
        settleTies(storage, index, count, ordering);
    else
        copyTile(storage, Span<P>::at(index, count));
    return takeTicket(&control.tickets, storage.ticket);
}

template <class P>
ORO_DEVICE Buffers<P> typed(SortBuffers buffers) {
    return {static_cast<KeyOf<P>*>(buffers.keys), static_cast<ValueOf<P>*>(buffers.values)};
}

template <class P>
ORO_DEVICE void sort(const SortParams& params) {
    static_assert(sizeof(Storage<P>) <= P::kSharedBytes, "sortSharedBytes is too small");
    static_assert(sizeof(Control<P>) == sortControlBytes(sizeof(KeyOf<P>), P::kIsWide), "the host has another size");
    extern __shared__ u64 sharedWords[];
    Storage<P>& storage = *reinterpret_cast<Storage<P>*>(sharedWords);
    const u64 realCount = load(params.count);
    if (realCount < params.leastCount || realCount > params.mostCount) return;
    const auto count = static_cast<OffsetOf<P>>(realCount);
    const Buffers<P> input = typed<P>(params.input), output = typed<P>(params.output), spare = typed<P>(params.spare);
    auto* const control = static_cast<Control<P>*>(params.control);
    auto* const statuses = static_cast<OffsetOf<P>*>(params.statuses);
    const Ordering<P> ordering(params.order);
    const Sample<P> sample = {static_cast<u32>(4 * sqrtf(static_cast<float>(count))), params.seed};
    const u32 tiles = tileCount<P>(count);
    const u32 sampleJobs = kCandidates * sample.parts(), shares = lesser<u32>(gridDim.x, tiles);
    const u32 preparations = sampleJobs + shares;
    if (threadIdx.x == 0) storage.constantPasses = storage.firstPass = 0;

    u32 done = 0;
    u32 ticket = takeTicket(&control->tickets, storage.ticket);
    for (; ticket < preparations; ++done, ticket = takeTicket(&control->tickets, storage.ticket)) {
        if (kSettlesTies<P> && ticket < sampleJobs) {
            sampleTies(storage, *control, input.keys, count, ordering, sample, ticket);
        } else {
            Statuses<P>::clearShare(statuses, tiles, ticket - sampleJobs, shares);
            countShare(storage, *control, input.keys, count, ordering, ticket - sampleJobs, shares);
        }
    }
    reportTickets(*control, done);
    awaitTickets(*control, preparations);
    choosePasses(storage, *control, count, ordering);

    while (true) {
        const Plan<P> plan(storage, ordering, input.keys == output.keys, input.keys == spare.keys,
                           P::kHasValues && !input.values);
        const u32 step = (ticket - preparations) / tiles, firstTicket = preparations + step * tiles;
        if (step >= plan.size) break;
        const u32 action = static_cast<u32>(plan.actions >> 4 * step) & 15U;
        const bool isPass = action < kMostPasses<P>, isLast = step + 1 == plan.size;
        const OffsetOf<P> total = threadIdx.x < kDigits && isPass ? control->histogram[action][threadIdx.x] : 0;
        if (threadIdx.x == 0) {
            const bool endsInOutput = (plan.size - step) % 2 == 1;
            storage.from = either(step == 0, input, either(endsInOutput, spare, output));
            storage.to = either(endsInOutput, output, spare);
            if (action != Plan<P>::kCopy) storage.sortedBits = ordering.bitsOfPasses(storage.firstPass, action);
            if (isPass) storage.digit = Digit::ofPass(ordering, action);
        }
        awaitTickets(*control, firstTicket);
        const OffsetOf<P> digitStart = sumBeforeDigit(storage.tile.cells, total);
        if (threadIdx.x < kDigits) storage.starts[threadIdx.x] = digitStart;
        for (done = 0; ticket - firstTicket < tiles; ++done)
            ticket = runTile(storage, *control, {statuses, step}, action, ticket - firstTicket, count, ordering);
        if (isLast) break; // no block would wait for its report, which could then land after the clearing
        reportTickets(*control, done);
    }
    depart(*control);
}

} // namespace oro::primitives
