// What the intrinsics need of AMD's GPUs. A wave's lanes run in lockstep, so those that a mask names are there already.
#pragma once

namespace __oro {

__ORO_FALLBACK unsigned laneInWave() {
    const unsigned low = __builtin_amdgcn_mbcnt_lo(~0U, 0);
    return ORO_WAVE_SIZE == 32 ? low : __builtin_amdgcn_mbcnt_hi(~0U, low);
}

/// The place in its wave of this thread's warp, and this thread's place in that warp.
__ORO_FALLBACK unsigned warpStart() { return kLanes == ORO_WAVE_SIZE ? 0 : laneInWave() & 32U; }
__ORO_FALLBACK unsigned ownLane() { return laneInWave() % kLanes; }

/// Those of `lanes` for which a predicate holds.
__ORO_FALLBACK LaneMask ballot(LaneMask lanes, bool predicate) {
#if __has_builtin(__builtin_amdgcn_ballot_w64) && ORO_WAVE_SIZE == 64
    return LaneMask(__builtin_amdgcn_ballot_w64(predicate) >> warpStart()) & lanes;
#elif __has_builtin(__builtin_amdgcn_ballot_w32)
    return __builtin_amdgcn_ballot_w32(predicate) & lanes;
#else
    constexpr int kUnequal = 33;
    return LaneMask(__builtin_amdgcn_uicmp(predicate, 0, kUnequal) >> warpStart()) & lanes;
#endif
}

__ORO_FALLBACK LaneMask activeLanes() { return ballot(kAllLanes, true); }

/// The mask that stands in for none, in one call.
__ORO_FALLBACK LaneMask whoeverIsHere() { return kAllLanes; }

__ORO_FALLBACK void syncLanes(LaneMask /*lanes*/) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

template <From Source>
__ORO_DEVICE int shuffleWord(LaneMask /*lanes*/, int word, unsigned operand, int width) {
    return __builtin_amdgcn_ds_bpermute(int(warpStart() + sourceLane<Source>(ownLane(), operand, width)) * 4, word);
}

template <Scope Reach>
constexpr int kAmdScope = Reach == Scope::System ? __HIP_MEMORY_SCOPE_SYSTEM : __HIP_MEMORY_SCOPE_AGENT;

/// Gives the old value.
template <Scope Reach, class Word>
__ORO_DEVICE Word compareAndSwap(Word* address, Word expected, Word wanted) {
    __hip_atomic_compare_exchange_strong(address, &expected, wanted, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                         kAmdScope<Reach>);
    return expected;
}

} // namespace __oro

/// An atomic instruction on an integer of 4 or 8 bytes, in a function that has `Reach`.
#define __ORO_FETCH_AND(operation, address, value)                                                                     \
    __hip_atomic_##operation(address, value, __ATOMIC_RELAXED, __oro::kAmdScope<Reach>)
