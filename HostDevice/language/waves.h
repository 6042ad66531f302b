// Shuffles, ballots and votes, with a mask (CUDA's spelling) and without (HIP's).
#pragma once
#pragma GCC system_header

ORO_HOST_UNCHECKED inline unsigned __lane_id() { return oro_host::threadNumber() % warpSize; }

namespace oro_host {

/// The lanes that take part. A 32-bit mask speaks of the caller's own 32 lanes, so CUDA code runs at either size.
struct Lanes {
    Mask mask = 0;
    unsigned first = 0;
    unsigned width = warpSize;

    Lanes() = default;
    template <class M>
    Lanes(M bits)
        : mask(sizeof bits > 4 ? Mask(bits) : unsigned(bits)), first(sizeof bits > 4 ? 0 : __lane_id() & 32U),
          width(sizeof bits > 4 ? warpSize : 32) {
        mask <<= first;
        if ((mask >> __lane_id() & 1U) == 0) stop("the mask of a wave operation names the calling lane", "", 0);
    }
};

/// Without a mask, the lanes that are at this place in the program meet.
ORO_HOST_UNCHECKED inline const Meeting& meet(Lanes lanes, Mask value, bool asksForMask = false) {
    const Waiting waiting;
    if (lanes.mask != 0) return *block->meet(block, threadNumber(), 0, lanes.mask, value);
    return *block->meetHere(block, threadNumber(), innermostLoop, value, asksForMask);
}

// A meeting lies in the runtime's memory, so the checks must not see these reads.
ORO_HOST_UNCHECKED inline Mask lanesOf(const Meeting& meeting) { return meeting.lanes; }
ORO_HOST_UNCHECKED inline Mask nonzeroOf(const Meeting& meeting) { return meeting.nonzero; }

/// What an absent lane gives is undefined on a GPU, so this makes it conspicuous.
ORO_HOST_UNCHECKED inline Mask valueOf(const Meeting& meeting, unsigned lane) {
    return (meeting.lanes >> lane & 1U) != 0 ? meeting.values[lane] : 0xa5a5a5a5a5a5a5a5;
}

template <class T>
Mask toBits(T value) {
    static_assert(sizeof value <= 8, "a wave operation moves at most 8 bytes");
    Mask bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    return bits;
}

/// `value` gives the type, which may have no default constructor.
template <class T>
T fromBits(T value, Mask bits) {
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
}

enum class From { Lane, Below, Above, Xor };

template <From Mode, class T>
T shuffle(Lanes lanes, T value, unsigned operand, int segment) {
    const unsigned width = unsigned(segment) < lanes.width ? unsigned(segment) : lanes.width;
    const unsigned self = __lane_id();
    const unsigned start = self & ~(width - 1);
    unsigned source = self;
    if (Mode == From::Lane) source = start + (operand & (width - 1));
    if (Mode == From::Below && operand <= self - start) source = self - operand;
    if (Mode == From::Above && operand < start + width - self) source = self + operand;
    if (Mode == From::Xor && (self ^ operand) < start + width) source = self ^ operand;
    return fromBits(value, valueOf(meet(lanes, toBits(value)), source));
}

inline Mask ballot(Lanes lanes, bool predicate) { return nonzeroOf(meet(lanes, predicate)) >> lanes.first; }

template <class T>
Mask matchAny(Lanes lanes, T value) {
    const Meeting& meeting = meet(lanes, toBits(value));
    Mask equal = 0;
    for (unsigned lane = 0; lane < warpSize; ++lane) equal |= Mask(valueOf(meeting, lane) == toBits(value)) << lane;
    return (equal & lanesOf(meeting)) >> lanes.first;
}

template <class T>
Mask matchAll(Lanes lanes, T value, int* allEqual) {
    const Mask equal = matchAny(lanes, value);
    *allEqual = equal == ballot(lanes, true);
    return *allEqual != 0 ? equal : 0;
}

template <class T, class Combine>
T reduce(Lanes lanes, T value, Combine combine) {
    const Meeting& meeting = meet(lanes, toBits(value));
    for (unsigned lane = 0; lane < warpSize; ++lane)
        if ((lanesOf(meeting) >> lane & 1U) != 0 && lane != __lane_id())
            value = combine(value, fromBits(value, valueOf(meeting, lane)));
    return value;
}

} // namespace oro_host

#define ORO_HOST_SHUFFLE(name, mode)                                                                                   \
    template <class T>                                                                                                 \
    T name(T value, unsigned operand, int width = warpSize) {                                                          \
        return oro_host::shuffle<oro_host::From::mode>({}, value, operand, width);                                     \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    T name##_sync(oro_host::Lanes lanes, T value, unsigned operand, int width = warpSize) {                            \
        return oro_host::shuffle<oro_host::From::mode>(lanes, value, operand, width);                                  \
    }

ORO_HOST_SHUFFLE(__shfl, Lane)
ORO_HOST_SHUFFLE(__shfl_up, Below)
ORO_HOST_SHUFFLE(__shfl_down, Above)
ORO_HOST_SHUFFLE(__shfl_xor, Xor)

template <class = void>
oro_host::Mask __ballot(int p) {
    return oro_host::ballot({}, p != 0);
}
template <class = void>
oro_host::Mask __activemask() {
    return oro_host::lanesOf(oro_host::meet({}, 0, true));
}
template <class = void>
int __any(int p) {
    return oro_host::ballot({}, p != 0) != 0;
}
template <class = void>
int __all(int p) {
    return oro_host::ballot({}, p == 0) == 0;
}
template <class = void>
void __builtin_amdgcn_wave_barrier() {
    oro_host::meet({}, 0);
}
template <class T>
oro_host::Mask __match_any(T v) {
    return oro_host::matchAny({}, v);
}
template <class T>
oro_host::Mask __match_all(T v, int* all) {
    return oro_host::matchAll({}, v, all);
}

inline void __syncwarp(oro_host::Lanes lanes = ~0ULL) { oro_host::meet(lanes, 0); }
inline int __any_sync(oro_host::Lanes lanes, int p) { return oro_host::ballot(lanes, p != 0) != 0; }
inline int __all_sync(oro_host::Lanes lanes, int p) { return oro_host::ballot(lanes, p == 0) == 0; }
template <class M>
auto __ballot_sync(M mask, int p) {
    return decltype(mask + 0U)(oro_host::ballot(mask, p != 0));
}
template <class M, class T>
auto __match_any_sync(M mask, T v) {
    return decltype(mask + 0U)(oro_host::matchAny(mask, v));
}
template <class M, class T>
auto __match_all_sync(M mask, T v, int* all) {
    return decltype(mask + 0U)(oro_host::matchAll(mask, v, all));
}

#define ORO_HOST_REDUCE(name, result)                                                                                  \
    template <class T>                                                                                                 \
    T __reduce_##name##_sync(oro_host::Lanes lanes, T value) {                                                         \
        return oro_host::reduce(lanes, value, [](T a, T b) { return result; });                                        \
    }

ORO_HOST_REDUCE(add, a + b)
ORO_HOST_REDUCE(min, a < b ? a : b)
ORO_HOST_REDUCE(max, a < b ? b : a)
ORO_HOST_REDUCE(and, (a & b))
ORO_HOST_REDUCE(or, a | b)
ORO_HOST_REDUCE(xor, a ^ b)
