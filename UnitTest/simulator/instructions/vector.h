// Defines a vector instruction by a plain function of one lane's values. The function's types say how the operands
// are read and written, and vector.cc applies the modifiers.
#pragma once

#include "operands.h"

#include <limits>
#include <utility>

namespace simulator {

/// An integer result before it is cut to T: it saturates under `clamp`, and wraps otherwise.
template <class T>
struct Exact {
    i64 value;
};

/// A result with a bit for the mask in the second operand.
template <class T>
struct WithCarry {
    T value;
    bool carry;
};

/// A parameter that is no operand: the lane's number.
struct LaneId {
    u32 value;
};

template <class T>
inline constexpr Type kType<Exact<T>> = kType<T>;
template <class T>
inline constexpr Type kType<WithCarry<T>> = kType<T>;
template <>
inline constexpr Type kType<LaneId> = {0, false, false};

constexpr unsigned kMostSources = 5, kLanesPerChunk = 8;

struct LaneResults {
    Register words[2];
    Register flags; ///< 0 or 1
};

/// Each source is a register, which the high words follow if it has 64 bits.
using LaneLoop = std::function<void(const Register* const* sources, u64 active, LaneResults& results)>;

struct LaneFunction {
    LaneLoop loop, saturatingLoop; ///< the latter may be empty
    Type result;
    bool hasCarry;
    std::vector<Type> sources;
    unsigned unflushedSources = 0; ///< how many, from the first on, keep their subnormals in every mode
};

/// Operands that the text of some instructions leaves out.
enum class Implicit { None, Destination, Vcc };

Handler bindVector(Instruction& instruction, const LaneFunction& function, Implicit implicit = Implicit::None);
void defineVector(const std::string& names, const LaneFunction& function, Implicit implicit);

namespace lanes {

template <class T>
T valueOf(const Register* source, size_t lane) {
    if constexpr (std::is_same_v<T, Half>)
        return halfValue(source[0][lane]);
    else if constexpr (std::is_same_v<T, LaneId>)
        return {u32(lane)};
    else if constexpr (sizeof(T) == 8)
        return bitCast<T>(source[0][lane] | u64{source[1][lane]} << 32);
    else if constexpr (std::is_integral_v<T>)
        return T(source[0][lane]);
    else
        return bitCast<T>(source[0][lane]);
}

template <bool kSaturates, class T>
auto bitsOf(T value) {
    if constexpr (std::is_same_v<T, Half>)
        return u32{halfBits(value)};
    else if constexpr (std::is_integral_v<T> && sizeof(T) < 4)
        return u32(value);
    else
        return bitCast<std::conditional_t<sizeof(T) == 8, u64, u32>>(value);
}

template <bool kSaturates, class T>
u32 bitsOf(Exact<T> exact) {
    using Limits = std::numeric_limits<T>;
    return u32(kSaturates ? std::clamp<i64>(exact.value, Limits::min(), Limits::max()) : exact.value);
}

template <bool kSaturates, class T>
auto bitsOf(WithCarry<T> result) {
    return bitsOf<kSaturates>(result.value);
}

template <class T>
inline constexpr bool kHasCarry = false;
template <class T>
inline constexpr bool kHasCarry<WithCarry<T>> = true;
template <class T>
inline constexpr bool kCanSaturate = false;
template <class T>
inline constexpr bool kCanSaturate<Exact<T>> = true;
template <class T>
inline constexpr bool kCanSaturate<WithCarry<T>> = kCanSaturate<T>;

// Whole chunks are computed, idle lanes too, so that the host's compiler can use its vector unit.
template <bool kSaturates, class R, class... A, class F, size_t... I>
LaneLoop loopOf(F function, std::index_sequence<I...>) {
    return [function](const Register* const* sources, u64 active, LaneResults& results) {
        const Register* const from[] = {sources[I]...};
        for (size_t first = 0; active != 0; first += kLanesPerChunk, active >>= kLanesPerChunk) {
            if ((active & lowBits(kLanesPerChunk)) == 0) continue;
            u32 low[kLanesPerChunk], high[kLanesPerChunk], flags[kLanesPerChunk];
            for (size_t n = 0; n < kLanesPerChunk; ++n) {
                const R result = function(valueOf<A>(from[I], first + n)...);
                const auto bits = bitsOf<kSaturates>(result);
                low[n] = u32(bits), high[n] = u32(u64{bits} >> 32), flags[n] = u32(bits);
                if constexpr (kHasCarry<R>) flags[n] = result.carry;
            }
            if (kType<R>.bits != 1) std::memcpy(&results.words[0][first], low, sizeof low);
            if (kType<R>.bits == 64) std::memcpy(&results.words[1][first], high, sizeof high);
            if (kType<R>.bits == 1 || kHasCarry<R>) std::memcpy(&results.flags[first], flags, sizeof flags);
        }
    };
}

template <class F, class R, class... A>
LaneFunction functionOf(F function, R (F::*)(A...) const) {
    constexpr auto kIndexes = std::index_sequence_for<A...>();
    LaneFunction made = {loopOf<false, R, A...>(function, kIndexes), {}, kType<R>, kHasCarry<R>, {kType<A>...}};
    if constexpr (kCanSaturate<R>) made.saturatingLoop = loopOf<true, R, A...>(function, kIndexes);
    return made;
}

} // namespace lanes

template <class F>
LaneFunction perLane(F function) {
    return lanes::functionOf(function, &F::operator());
}

/// A result of bool makes it a comparison, and a parameter of bool reads a mask.
template <class F>
void vector(const std::string& names, F function, Implicit implicit = Implicit::None) {
    defineVector(names, perLane(function), implicit);
}

} // namespace simulator
