// What the intrinsics need of NVIDIA's GPUs. amd.h says what each function does.
#pragma once

namespace __oro {

__ORO_FALLBACK unsigned ownLane() {
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

#ifdef __ORO_NVRTC
#define __ORO_ON_LANES(ofNvrtc, ofClang) ofNvrtc
#else
#define __ORO_ON_LANES(ofNvrtc, ofClang) __nvvm_##ofClang
#endif

__ORO_FALLBACK LaneMask activeLanes() { return __ORO_ON_LANES(__activemask, activemask)(); }
__ORO_FALLBACK LaneMask whoeverIsHere() { return activeLanes(); }
__ORO_FALLBACK LaneMask ballot(LaneMask lanes, bool predicate) {
    return __ORO_ON_LANES(__ballot_sync, vote_ballot_sync)(lanes, predicate) & lanes;
}
__ORO_FALLBACK void syncLanes(LaneMask lanes) { __ORO_ON_LANES(__syncwarp, bar_warp_sync)(lanes); }

#ifdef __ORO_NVRTC

template <From Source>
__ORO_DEVICE int shuffleWord(LaneMask lanes, int word, unsigned operand, int width) {
    if (Source == From::Lane) return __shfl_sync(lanes, word, int(operand), width);
    if (Source == From::Below) return __shfl_up_sync(lanes, word, operand, width);
    if (Source == From::Above) return __shfl_down_sync(lanes, word, operand, width);
    return __shfl_xor_sync(lanes, word, int(operand), width);
}

template <Scope Reach, class Word>
__ORO_DEVICE Word compareAndSwap(Word* address, Word expected, Word wanted) {
#if __ORO_SM >= 60
    if (Reach == Scope::System) return atomicCAS_system(address, expected, wanted);
#endif
    return atomicCAS(address, expected, wanted);
}

#else

template <From Source>
__ORO_DEVICE int shuffleWord(LaneMask lanes, int word, unsigned operand, int width) {
    const int segments = (32 - width) << 8;
    if (Source == From::Lane) return __nvvm_shfl_sync_idx_i32(lanes, word, int(operand), segments | 31);
    if (Source == From::Below) return __nvvm_shfl_sync_up_i32(lanes, word, int(operand), segments);
    if (Source == From::Above) return __nvvm_shfl_sync_down_i32(lanes, word, int(operand), segments | 31);
    return __nvvm_shfl_sync_bfly_i32(lanes, word, int(operand), segments | 31);
}

// clang's own always reaches the whole system.
template <Scope Reach, class Word>
__ORO_DEVICE Word compareAndSwap(Word* address, Word expected, Word wanted) {
    if constexpr (Reach == Scope::System)
        __atomic_compare_exchange_n(address, &expected, wanted, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    else if constexpr (sizeof(Word) == 4)
        asm volatile("atom.cas.b32 %0, [%1], %0, %2;" : "+r"(expected) : "l"(address), "r"(wanted) : "memory");
    else
        asm volatile("atom.cas.b64 %0, [%1], %0, %2;" : "+l"(expected) : "l"(address), "l"(wanted) : "memory");
    return expected;
}

#define __ORO_FETCH_AND(operation, address, value)                                                                     \
    __hip_atomic_##operation(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)

#endif

} // namespace __oro
