// A least-significant-digit sort in one launch. Blocks take tickets for its pieces in order: parts of the sample,
// shares of the histogram, then each step's tiles.
#include "sort_histogram.h"
#include "sort_pass.h"
#include "sort_ties.h"

/// The steps to run, four bits each: a pass's number, or one of the two below.
struct Plan {
    static constexpr u32 kSettleTies = 14, kCopy = 15;

    u64 steps = 0;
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

    ORO_DEVICE void add(u32 step) { steps |= u64(step) << 4 * size++; }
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
    constexpr u32 kBatch = kItems < 16 ? kItems : 16;
#pragma unroll 1
    for (u32 done = 0; done < span.size; done += kBatch * kThreads) {
        Item items[kBatch];
        loadItems(items, from, {span.start + done, span.size - done}, Item());
        Item* const own = inGlobalMemory(to) + span.start + done + firstOrigin(kBatch);
        const int left = static_cast<int>(span.size - done - firstOrigin(kBatch));
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i)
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

KERNEL sort(Buffers input, Buffers output, Buffers spare, Control* control, Offset count, Ordering ordering,
            Sample sample) {
    extern __shared__ u64 sharedWords[];
    Storage& storage = *reinterpret_cast<Storage*>(sharedWords);
    const u32 tiles = static_cast<u32>((count - 1) / kTile + 1);
    const u32 sampleJobs = kCandidates * sample.parts(), shares = lesser<u32>(gridDim.x, tiles);
    const u32 preparations = sampleJobs + shares;
    if (threadIdx.x == 0) storage.constantPasses = storage.firstPass = 0;

    u32 unreported = 0;
    u32 ticket = takeTicket(&control->tickets, storage.ticket);
    for (; ticket < preparations; ++unreported, ticket = takeTicket(&control->tickets, storage.ticket)) {
        if (kSettlesTies && ticket < sampleJobs)
            sampleTies(storage, *control, input.keys, count, ordering, sample, ticket);
        else
            countShare(storage, *control, input.keys, count, ordering, ticket - sampleJobs, shares);
    }

    for (bool isFirst = true;; isFirst = false) {
        // The barrier that came with the ticket has ordered the block's writes before this thread's fence.
        if (threadIdx.x == 0 && unreported != 0) {
            __threadfence();
            atomicAdd(&control->finished, unreported);
        }
        if (isFirst) {
            awaitTickets(*control, preparations);
            choosePasses(storage, *control, count, ordering);
        }
        const Plan plan(storage, ordering, input.keys == output.keys, input.keys == spare.keys);
        const u32 step = (ticket - preparations) / tiles, firstTicket = preparations + step * tiles;
        if (step >= plan.size) return;
        const u32 pass = static_cast<u32>(plan.steps >> 4 * step) & 15U;
        const bool isPass = pass < kMostPasses;
        const Offset total = threadIdx.x < kDigits && isPass ? control->histogram[pass][threadIdx.x] : 0;
        if (threadIdx.x == 0) {
            const bool endsInOutput = (plan.size - step) % 2 == 1;
            storage.from = either(step == 0, input, either(endsInOutput, spare, output));
            storage.to = either(endsInOutput, output, spare);
            if (pass != Plan::kCopy) storage.sortedBits = ordering.bitsOfPasses(storage.firstPass, pass);
            storage.digit = Digit::ofPass(ordering, isPass ? pass : 0);
        }
        awaitTickets(*control, firstTicket);
        const Offset digitStart = sumBeforeDigit(storage.tile.cells, total);
        if (threadIdx.x < kDigits) storage.starts[threadIdx.x] = digitStart;
        for (unreported = 0; ticket - firstTicket < tiles; ++unreported) {
            const u32 index = ticket - firstTicket;
            if (isPass) {
                ticket = sortTile(storage, {control, step}, index, count, ordering);
                continue;
            }
            if (kSettlesTies && pass == Plan::kSettleTies)
                settleTies(storage, index, tiles, count, ordering);
            else
                copyTile(storage, Span::at(index, count));
            ticket = takeTicket(&control->tickets, storage.ticket);
        }
    }
}
