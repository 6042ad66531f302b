// Meetings of the lanes of a wave, of which shuffles, ballots and votes are made.
#pragma once
#pragma GCC system_header

namespace oro_host {

/// Without a mask, the lanes that are at this place in the program meet.
ORO_HOST_UNCHECKED inline const Meeting& meet(Mask lanes, Mask value, bool asksForMask = false) {
    if (lanes != 0 && (lanes >> laneInWave() & 1U) == 0)
        stop("the mask of a wave operation names the calling lane", "", 0);
    const Waiting waiting;
    if (lanes != 0) return *block->meet(block, threadNumber(), 0, lanes, value);
    return *block->meetHere(block, threadNumber(), innermostLoop, value, asksForMask);
}

// A meeting lies in the runtime's memory, so the checks must not see these reads.
ORO_HOST_UNCHECKED inline Mask lanesOf(const Meeting& meeting) { return meeting.lanes; }
ORO_HOST_UNCHECKED inline Mask nonzeroOf(const Meeting& meeting) { return meeting.nonzero; }

/// What an absent lane gives is undefined on a GPU, so this makes it conspicuous.
ORO_HOST_UNCHECKED inline Mask valueOf(const Meeting& meeting, unsigned lane) {
    return (meeting.lanes >> lane & 1U) != 0 ? meeting.values[lane] : 0xa5a5a5a5a5a5a5a5;
}

/// Waits for the lanes that are on their way here, as AMD's do in lockstep.
inline void fallIntoStep() { meet(0, 0, true); }

/// The rewriting step passes through this each value that is stored in volatile memory. So the lanes have all read
/// before one writes, and have all written before one goes on.
struct InStep {
    template <class T>
    T pass(T value) const {
        fallIntoStep();
        return value;
    }
    ~InStep() { fallIntoStep(); }
};

} // namespace oro_host

#ifndef __OROCXX__
template <class = void>
void __builtin_amdgcn_wave_barrier() {
    oro_host::meet(0, 0);
}
#endif
