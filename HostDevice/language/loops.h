// What the rewriting step puts into loops. These are constexpr so that a constexpr function may have a loop.
#pragma once
#pragma GCC system_header

namespace oro_host {

ORO_HOST_INLINE void linkLoop(Loop& loop) {
    loop.outer = innermostLoop;
    loop.frame = __builtin_frame_address(0);
    innermostLoop = &loop;
}

ORO_HOST_INLINE void unlinkLoop(const Loop& loop) { innermostLoop = loop.outer; }

/// The optimiser removes all this from a loop that calls nothing.
constexpr ORO_HOST_INLINE void enterLoop(Loop& loop) {
    if (!__builtin_is_constant_evaluated()) linkLoop(loop);
}

template <bool MaySpin>
constexpr ORO_HOST_INLINE void nextIteration(Loop& loop) {
    if (__builtin_expect(++loop.iteration % 1024 == 0, 0) && MaySpin && !__builtin_is_constant_evaluated()) yield();
}

} // namespace oro_host

constexpr ORO_HOST_INLINE void oroHostLeaveLoop(oro_host::Loop* loop) {
    if (!__builtin_is_constant_evaluated()) oro_host::unlinkLoop(*loop);
}
