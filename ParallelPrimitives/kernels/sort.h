// A least-significant-digit sort in one launch. Blocks take tickets for its pieces in order: parts of the sample,
// shares of the histogram, then each step's tiles.
#include "sort_histogram.h"
#include "sort_pass.h"
#include "sort_ties.h"

/// What each step does, in four bits: a pass's number, or one of the two below.
struct Plan {
    static constexpr u32 kSettleTies = 14, kCopy = 15;

    u64 actions = 0;
    u32 size = 0;

    /// A pass whose digit is the same in all keys is left out, and a copy is added where the result would otherwise
    /// end in the wrong buffer.
    ORO_DEVICE Plan(const Storage& storage, Ordering ordering, bool startsInOutput, bool startsInSpare) {
#pragma unroll 1
        for (u32 pass = storage.firstPass; pass < ordering.passCount(); ++pass)
            if ((storage.constantPasses >> pass & 1U) == 0) add(pass);
        if (storage.firstPass != 0) add(kSettleTies);
        if (size % 2 == 1 ? startsInOutput : startsInSpare || (size == 0 && !startsInOutput)) add(kCopy);
    }

    ORO_DEVICE void add(u32 action) { actions |= u64(action) << 4 * size++; }
};

/// Reads what the histogram and the sample have found. It starts and ends with a barrier.
ORO_DEVICE void choosePasses(Storage& storage, const Control& control, Offset count, Ordering ordering) {
    __syncthreads();
    const bool isCandidate = kSettlesTies && threadIdx.x >= kLeastFirstPass && threadIdx.x <= kMostFirstPass &&
                             threadIdx.x < ordering.passCount() && control.tiedPairs[threadIdx.x] <= kMostTiedPairs;
#pragma unroll
    for (u32 i = threadIdx.x, round = 0; round * kThreads < kMostPasses * kDigits; ++round, i += kThreads)
        if (i < kMostPasses * kDigits && control.histogram[i / kDigits][i % kDigits] == count)
            atomicOr(&storage.constantPasses, 1U << i / kDigits);
    __syncthreads();
    if (!kSettlesTies) return;
    if (isCandidate && oro::popCount(~storage.constantPasses & ((1U << threadIdx.x) - 1)) >= kLeastFirstPass)
        atomicMax(&storage.firstPass, threadIdx.x);
    __syncthreads();
}

template <class Item>
ORO_DEVICE void copyItems(Item* to, const Item* from, Span span) {
#pragma unroll 1
    for (u32 done = 0; done < span.size; done += kStreamedItems * kThreads) {
        Item items[kStreamedItems];
        loadItems(items, from, {span.start + done, span.size - done}, Item());
        Item* const own = inGlobalMemory(to) + span.start + done + firstOrigin(kStreamedItems);
        const int left = static_cast<int>(span.size - done - firstOrigin(kStreamedItems));
#pragma unroll
        for (u32 i = 0; i < kStreamedItems; ++i)
            if (static_cast<int>(i * kWave) < left) own[i * kWave] = items[i];
    }
}

ORO_DEVICE void copyTile(const Storage& storage, Span span) {
    copyItems(storage.to.keys, storage.from.keys, span);
    if (kHasValues) copyItems(storage.to.values, storage.from.values, span);
    __syncthreads();
}

// By value: choosing between whole structures would put them in memory on AMD.
ORO_DEVICE Buffers either(bool isFirst, Buffers first, Buffers second) {
    return {isFirst ? +first.keys : +second.keys, isFirst ? +first.values : +second.values};
}

ORO_DEVICE void awaitTickets(const Control& control, u32 tickets) {
    while (threadIdx.x == 0 && oro::loadAcquire(&control.finished) < tickets) {
    }
}

// The barrier that came with the block's last ticket has ordered its writes before this thread's fence.
ORO_DEVICE void reportTickets(Control& control, u32 tickets) {
    if (threadIdx.x != 0 || tickets == 0) return;
    __threadfence();
    atomicAdd(&control.finished, tickets);
}

/// The last block to leave clears the control for the next sort, which saves that one a fill.
ORO_DEVICE void depart(Control& control) {
    if (__syncthreads_or(threadIdx.x == 0 && atomicAdd(&control.departed, 1U) == gridDim.x - 1) == 0) return;
#pragma unroll 1
    for (u32 i = threadIdx.x; i < sizeof(Control) / sizeof(u32); i += kThreads) reinterpret_cast<u32*>(&control)[i] = 0;
}

/// Does one tile of a step, and returns the block's next ticket.
ORO_DEVICE u32 runTile(Storage& storage, Control& control, Statuses statuses, u32 action, u32 index, Offset count,
                       Ordering ordering) {
    if (action < kMostPasses) {
#pragma unroll 1
        for (bool isRetry = false;; isRetry = true) {
            if (sortTile(storage, control, statuses, index, count, ordering, isRetry) || isRetry) return storage.ticket;
            if (threadIdx.x == 0) atomicAdd(&rerankedTiles, 1U);
        }
    }
    if (kSettlesTies && action == Plan::kSettleTies)
        settleTies(storage, index, count, ordering);
    else
        copyTile(storage, Span::at(index, count));
    return takeTicket(&control.tickets, storage.ticket);
}

KERNEL sort(Buffers input, Buffers output, Buffers spare, Control* control, Offset* statuses, Offset count,
            Ordering ordering, Sample sample) {
    extern __shared__ u64 sharedWords[];
    Storage& storage = *reinterpret_cast<Storage*>(sharedWords);
    const u32 tiles = tilesFor(count);
    const u32 sampleJobs = kCandidates * sample.parts(), shares = lesser<u32>(gridDim.x, tiles);
    const u32 preparations = sampleJobs + shares;
    if (threadIdx.x == 0) storage.constantPasses = storage.firstPass = 0;

    u32 done = 0;
    u32 ticket = takeTicket(&control->tickets, storage.ticket);
    for (; ticket < preparations; ++done, ticket = takeTicket(&control->tickets, storage.ticket)) {
        if (kSettlesTies && ticket < sampleJobs) {
            sampleTies(storage, *control, input.keys, count, ordering, sample, ticket);
        } else {
            Statuses::clearShare(statuses, tiles, ticket - sampleJobs, shares);
            countShare(storage, *control, input.keys, count, ordering, ticket - sampleJobs, shares);
        }
    }
    reportTickets(*control, done);
    awaitTickets(*control, preparations);
    choosePasses(storage, *control, count, ordering);

    while (true) {
        const Plan plan(storage, ordering, input.keys == output.keys, input.keys == spare.keys);
        const u32 step = (ticket - preparations) / tiles, firstTicket = preparations + step * tiles;
        if (step >= plan.size) break;
        const u32 action = static_cast<u32>(plan.actions >> 4 * step) & 15U;
        const bool isPass = action < kMostPasses, isLast = step + 1 == plan.size;
        const Offset total = threadIdx.x < kDigits && isPass ? control->histogram[action][threadIdx.x] : 0;
        if (threadIdx.x == 0) {
            const bool endsInOutput = (plan.size - step) % 2 == 1;
            storage.from = either(step == 0, input, either(endsInOutput, spare, output));
            storage.to = either(endsInOutput, output, spare);
            if (action != Plan::kCopy) storage.sortedBits = ordering.bitsOfPasses(storage.firstPass, action);
            if (isPass) storage.digit = Digit::ofPass(ordering, action);
        }
        awaitTickets(*control, firstTicket);
        const Offset digitStart = sumBeforeDigit(storage.tile.cells, total);
        if (threadIdx.x < kDigits) storage.starts[threadIdx.x] = digitStart;
        for (done = 0; ticket - firstTicket < tiles; ++done)
            ticket = runTile(storage, *control, {statuses, step}, action, ticket - firstTicket, count, ordering);
        if (isLast) break; // no block would wait for its report, which could then land after the clearing
        reportTickets(*control, done);
    }
    depart(*control);
}
