// Plans a sort of many tiles. Blocks take tickets for its jobs in order: shares of the histogram, parts of the sample,
// and shares of the comparison with heavy keys.
#pragma once

#include "plan_route.h"

namespace oro::primitives {

template <class P>
ORO_DEVICE void clearStatuses(const SortParams& params, OffsetOf<P> count, u32 share, u32 shares) {
    auto* const words = static_cast<OffsetOf<P>*>(params.statuses);
#pragma unroll 1
    for (u32 row = share; u64(row + 1) * params.tile < count && threadIdx.x < kDigits; row += shares)
        words[u64(row) * kDigits + threadIdx.x] = 0;
}

/// A digit that is the same in all keys gets no pass. A copy is added where the result would otherwise end in the wrong
/// buffer, unless the local sort moves it anyway.
template <class P>
ORO_DEVICE void listSteps(PlanStorage<P>& storage, const SortParams& params, u32 round, u32 heavyKeys) {
    SortPlan& plan = storage.plan;
    const u32 passed = storage.passedDigits;
    u32 size = 0;
#pragma unroll 1
    for (u32 level = passed; level-- != 0;) {
        const Digit digit = storage.digits[level];
        if ((storage.constantDigits >> level & 1U) == 0)
            plan.steps[size++] = {u8(digit.shift), u8(digit.mask), u8(round), u8(level)};
    }
    const u32 next = passed + lowestBit(~storage.constantDigits >> passed);
    const bool needsLocalSort = next < storage.digitCount, startsInOutput = params.input.keys == params.output.keys;
    if (size == 0 && params.makesIndices) plan.steps[size++] = {};
    const bool endsApart =
        size % 2 == 1 ? startsInOutput : params.input.keys == params.spare.keys || (size == 0 && !startsInOutput);
    const bool endsInSpare = endsApart && needsLocalSort && heavyKeys == 0;
    if (endsApart && !endsInSpare) plan.steps[size++] = {};
    plan.stepCount = size;
    plan.bucketShift = passed != 0 ? storage.digits[passed - 1].shift : 0;
    plan.nextBit = needsLocalSort ? storage.digits[next].end() - 1 : 0;
    plan.heavyKeys = heavyKeys;
    plan.needsLocalSort = needsLocalSort;
    plan.endsInSpare = endsInSpare;
}

/// Leaves the plan in every block's storage and in the scratch. Passes that make their own plan take no survey and no
/// sample. It ends with a barrier.
template <bool IsOwnKernel, class P>
ORO_DEVICE void makePlan(PlanStorage<P>& storage, const SortParams& params, OffsetOf<P> count) {
    static_assert(sizeof(PlanStorage<P>) <= P::kSharedBytes, "kPlanStateBytes is too small");
    constexpr bool kSamples = kMaySortLocally<P> && IsOwnKernel;
    const auto* const keys = static_cast<const KeyOf<P>*>(params.input.keys);
    Control<P>& control = *static_cast<Control<P>*>(params.control);
    const Ordering<P> ordering(params.order);
    const Sample<P> sample(params, count);
    const u32 mostShares = static_cast<u32>(minOf<u64>(tilesFor(count, kLeastCountedShare), gridDim.x));
    if (threadIdx.x == 0) {
        storage.constantDigits = storage.doubtfulDigits = storage.overfullDigits = storage.unevenDigits = 0;
        storage.plan.areBucketsEven = storage.plan.hasDuplicates = false;
    }
    listAllDigits(storage, ordering);
    Stages stages(storage.ticket, control.planning);

    Findings<P>* findings = control.findings;
    Assumptions<P> assumptions;
    if (kSamples && count >= kLeastSurveyed) {
        const Survey survey = takeSurvey(keys, count, ordering);
        listSurveyedDigits(storage, survey, ordering);
        __syncthreads();
        assumptions = Assumptions<P>(storage, survey, ordering);
    }
    u32 sampleJobs = 0;
#pragma unroll 1
    while (true) {
        if (kSamples && params.localSortTile != 0 && count >= kLeastSampled)
            sampleJobs = storage.digitCount < 2 ? 0 : storage.digitCount * sample.parts();
        const u32 shares = minOf(mostShares, gridDim.x - minOf(sampleJobs, gridDim.x / 16));
        stages.runNext(shares + sampleJobs, [&](u32 job) {
            if constexpr (kSamples)
                if (job >= shares)
                    return sampleTies(storage, *findings, params.plan, keys, count, ordering, sample, job - shares);
            clearStatuses<P>(params, count, job, shares);
            countShare<kSamples>(storage, *findings, keys, count, ordering, assumptions, job, shares);
        });
        if (!kSamples || !assumptions.areAny() || findings->isSurveyWrong == 0) break;
        ++findings;
        assumptions = {};
        listAllDigits(storage, ordering);
        __syncthreads();
    }

    const Ties ties = findings->ties[lane() % kMostPasses<P>];
    const u32 heavyKeys = kAllowsHeavyKeys<P> ? findings->heavyKeys : 0;
    if (threadIdx.x == 0) storage.passedDigits = storage.digitCount;
    reviewDigits<kSamples>(storage, *findings, count, sample, sampleJobs != 0, params.localSortTile);
    __syncthreads();
    if constexpr (kSamples) {
        if (sampleJobs != 0 && waveIndex() == 0)
            chooseRoute(storage, ties, heavyKeys, count, sample, params.localSortTile);
        __syncthreads();
    }
    if (kMaySortLocally<P> && !kAllowsUnevenBuckets<P> && threadIdx.x == 0 &&
        (!kSamples || storage.passedDigits < storage.digitCount))
        considerOnePass(storage);
    if constexpr (kAllowsHeavyKeys<P>) {
        if (heavyKeys != 0 && storage.passedDigits < storage.digitCount) {
            stages.runNext(mostShares, [&](u32 job) {
                compareWithHeavyKeys(storage, *findings, params.plan, keys, count, ordering, job, mostShares);
            });
            if (threadIdx.x == 0) separateHeavyKeys(storage, *findings);
        }
    }
    if (threadIdx.x == 0) {
        listSteps(storage, params, static_cast<u32>(findings - control.findings), heavyKeys);
        if (blockIdx.x == 0) *params.plan = storage.plan;
    }
    __syncthreads();
}

template <class P>
ORO_DEVICE void planSort(const SortParams& params) {
    extern __shared__ u64 sharedWords[];
    const u64 count = load(params.count);
    if (count < params.leastCount || count > params.mostCount) return;
    makePlan<true>(*reinterpret_cast<PlanStorage<P>*>(sharedWords), params, static_cast<OffsetOf<P>>(count));
}

} // namespace oro::primitives
