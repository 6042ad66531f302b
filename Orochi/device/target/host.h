// What the intrinsics need of the host device. amd.h says what each function does.
#pragma once

namespace __oro {

__ORO_DEVICE unsigned warpStart() { return oro_host::laneInWave() & ~(kLanes - 1); }
__ORO_DEVICE unsigned ownLane() { return oro_host::laneInWave() % kLanes; }
__ORO_DEVICE LaneMask inWarp(oro_host::Mask lanes) { return LaneMask(lanes >> warpStart()); }

__ORO_DEVICE const oro_host::Meeting& meet(LaneMask lanes, oro_host::Mask value) {
    return oro_host::meet(oro_host::Mask(lanes) << warpStart(), value);
}

__ORO_DEVICE LaneMask ballot(LaneMask lanes, bool predicate) { return inWarp(nonzeroOf(meet(lanes, predicate))); }
__ORO_DEVICE LaneMask activeLanes() { return inWarp(lanesOf(oro_host::meet(0, 0, true))); }
__ORO_DEVICE LaneMask whoeverIsHere() { return 0; }
__ORO_DEVICE void syncLanes(LaneMask lanes) { meet(lanes, 0); }

template <From Source>
__device__ int shuffleWord(LaneMask lanes, int word, unsigned operand, int width) {
    return int(valueOf(meet(lanes, unsigned(word)), warpStart() + sourceLane<Source>(ownLane(), operand, width)));
}

template <Scope Reach, class Word>
__device__ Word compareAndSwap(Word* address, Word expected, Word wanted) {
    oro_host::poll();
    __atomic_compare_exchange_n(address, &expected, wanted, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
    return expected;
}

} // namespace __oro

#define __ORO_FETCH_AND(operation, address, value)                                                                     \
    (oro_host::poll(), __ORO_HOST_##operation(address, value, __ATOMIC_ACQ_REL))
#define __ORO_HOST_exchange __atomic_exchange_n
#define __ORO_HOST_fetch_add __atomic_fetch_add
#define __ORO_HOST_fetch_and __atomic_fetch_and
#define __ORO_HOST_fetch_or __atomic_fetch_or
#define __ORO_HOST_fetch_xor __atomic_fetch_xor
