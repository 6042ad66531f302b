// What the intrinsics need of NVIDIA's GPUs. amd.h says what each function does.
#pragma once

namespace __oro {

__ORO_FALLBACK unsigned ownLane() {
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}
__ORO_FALLBACK LaneMask activeLanes() { return __activemask(); }
__ORO_FALLBACK LaneMask whoeverIsHere() { return __activemask(); }
__ORO_FALLBACK LaneMask ballot(LaneMask lanes, bool predicate) { return __ballot_sync(lanes, predicate) & lanes; }
__ORO_FALLBACK void syncLanes(LaneMask lanes) { __syncwarp(lanes); }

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

} // namespace __oro
