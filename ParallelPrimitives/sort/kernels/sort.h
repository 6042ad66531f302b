// The passes of a least-significant-digit sort, as sort_plan.h has planned them, in one launch. Blocks take tickets for
// each step's tiles in order.
#pragma once

#include "sort_pass.h"
#include "sort_plan.h"

namespace oro::primitives {

template <class P, class Item, class Load>
ORO_DEVICE void copyItems(Item* to, Span<P> span, Load loadSlice) {
#pragma unroll 1
    for (u32 done = 0; done < span.size; done += kStreamedItems<P> * P::kThreads) {
        Item items[kStreamedItems<P>];
        loadSlice(items, Span<P>{span.start + done, span.size - done});
        Item* const own = inGlobalMemory(to) + span.start + done + firstSourceIndex(kStreamedItems<P>);
        const int left = static_cast<int>(span.size - done - firstSourceIndex(kStreamedItems<P>));
#pragma unroll
        for (u32 i = 0; i < kStreamedItems<P>; ++i)
            if (static_cast<int>(i * kWave) < left) own[i * kWave] = items[i];
    }
}

template <class P>
ORO_DEVICE void copyTile(const Storage<P>& storage, Span<P> span) {
    copyItems(storage.to.keys, span,
              [&](auto& keys, Span<P> slice) { loadItems(keys, storage.from.keys, slice, KeyOf<P>()); });
    if (P::kHasValues)
        copyItems(storage.to.values, span,
                  [&](auto& values, Span<P> slice) { loadValues(values, storage.from.values, slice); });
    __syncthreads();
}

/// The last block to leave clears the control for the next sort, which saves that one a fill.
template <class P>
ORO_DEVICE void depart(Control<P>& control, bool isSurveyed) {
    if (!isLastToLeave(control.passes)) return;
    const u32 bytes = sizeof(Control<P>) - (isSurveyed ? 0 : sizeof(Findings<P>));
#pragma unroll 1
    for (u32 i = threadIdx.x; i < bytes / sizeof(u64); i += P::kThreads) reinterpret_cast<u64*>(&control)[i] = 0;
}

/// Does one tile of a step, and returns the block's next ticket.
template <class P>
ORO_DEVICE u32 runTile(Storage<P>& storage, Progress& progress, Statuses<P> statuses, bool isPass, u32 index,
                       OffsetOf<P> count, Ordering<P> ordering) {
    if (isPass) {
#pragma unroll 1
        for (bool isRetry = false;; isRetry = true) {
            if (sortTile(storage, progress, statuses, index, count, ordering, isRetry) || isRetry)
                return storage.ticket;
            if (threadIdx.x == 0) atomicAdd(&rerankedTiles, 1U);
        }
    }
    copyTile(storage, Span<P>::at(index, storage.tileSize, count));
    return takeTicket(&progress.tickets, storage.ticket);
}

template <class P>
ORO_DEVICE void sort(const SortParams& params) {
    static_assert(sizeof(Storage<P>) <= P::kSharedBytes, "sortSharedBytes is too small");
    static_assert(sizeof(Control<P>) == sortControlBytes(sizeof(KeyOf<P>), P::kIsWide, true),
                  "the host has another size");
    extern __shared__ u64 sharedWords[];
    Storage<P>& storage = *reinterpret_cast<Storage<P>*>(sharedWords);
    const u64 realCount = load(params.count);
    if (realCount < params.leastCount || realCount > params.mostCount) return;
    const auto count = static_cast<OffsetOf<P>>(realCount);
    const Buffers<P> input = typed<P>(params.input), output = typed<P>(params.output), spare = typed<P>(params.spare);
    auto* const control = static_cast<Control<P>*>(params.control);
    auto* const statuses = static_cast<OffsetOf<P>*>(params.statuses);
    const Ordering<P> ordering(params.order);
    const u32 tileSize = tileSizeFor<P>(params.tile), tiles = static_cast<u32>((count - 1) / tileSize + 1);

    // The first ticket is on its way while the block plans.
    const u32 ownTicket = threadIdx.x == P::kThreads - 1 ? atomicAdd(&control->passes.tickets, 1U) : 0;
    if (params.isPlanned && threadIdx.x == 0) storage.plan = *params.plan;
    if constexpr (canPlanItself(P::kItems, sizeof(KeyOf<P>), P::kTracksSourceIndex) && !P::kIsWide)
        if (!params.isPlanned) makePlan<false>(*reinterpret_cast<PlanStorage<P>*>(sharedWords), params, count);
    if (threadIdx.x == P::kThreads - 1) storage.ticket = ownTicket, storage.tileSize = tileSize;
    __syncthreads();

    const SortPlan& plan = storage.plan;
    for (u32 ticket = storage.ticket;;) {
        const u32 index = ticket / tiles, firstTicket = index * tiles, stepCount = plan.stepCount;
        if (index >= stepCount) break;
        const SortStep step = plan.steps[index];
        const bool isPass = step.mask != 0;
        const OffsetOf<P> total =
            threadIdx.x < kDigits && isPass ? control->findings[step.round].histogram[step.level][threadIdx.x] : 0;
        if (threadIdx.x == 0) {
            const bool endsInOutput = ((stepCount - index) % 2 == 1) != plan.endsInSpare;
            storage.from = either(index == 0, input, either(endsInOutput, spare, output));
            storage.to = either(endsInOutput, output, spare);
            storage.digit = {step.shift, step.mask};
            if (isPass) storage.sortedBits = bitsBetween<RankOf<P>>(plan.bucketShift, storage.digit.end());
        }
        awaitTickets(control->passes, firstTicket);
        const OffsetOf<P> digitStart = sumBeforeDigit(storage.tile.cells, total);
        if (threadIdx.x < kDigits) storage.starts[threadIdx.x] = digitStart;
        u32 done = 0;
        for (; ticket - firstTicket < tiles; ++done)
            ticket =
                runTile(storage, control->passes, {statuses, index}, isPass, ticket - firstTicket, count, ordering);
        if (index + 1 == stepCount)
            break; // no block would wait for its report, which could then land after the clearing
        reportTickets(control->passes, done);
    }
    depart(*control, count >= kLeastSurveyed);
}

} // namespace oro::primitives
