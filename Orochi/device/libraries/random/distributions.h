// Uniform, normal and log-normal numbers, from the same words as cuRAND makes them.
#pragma once

#include "engines.h"

#include <math.h>

namespace __oro::random {

/// Above 0, and up to 1.
__ORO_ANYWHERE float uniformOf(unsigned word) { return float(word) * 0x1p-32F + 0x1p-33F; }
__ORO_ANYWHERE double uniformOf(unsigned low, unsigned high) {
    return double(low ^ Wide{high} << 21U) * 0x1p-53 + 0x1p-54;
}

// Box and Muller's transform.
__ORO_ANYWHERE float2 normalsOf(unsigned first, unsigned second) {
    constexpr float kStep = 6.2831855F * 0x1p-32F;
    const float radius = sqrtf(-2 * logf(uniformOf(first))), angle = fmaf(float(second), kStep, kStep / 2);
#ifdef __ORO_NVIDIA
    return float2{radius * __sinf(angle), radius * __cosf(angle)};
#else
    return float2{radius * sinf(angle), radius * cosf(angle)};
#endif
}

__ORO_ANYWHERE double2 normalsOf(uint4 words) {
    const double radius = sqrt(-2 * log(uniformOf(words.x, words.y)));
    const double angle = uniformOf(words.z, words.w) * 6.283185307179586;
    return double2{radius * sin(angle), radius * cos(angle)};
}

__ORO_ANYWHERE uint4 nextFour(Xorwow& state) { return uint4{next(state), next(state), next(state), next(state)}; }

__ORO_ANYWHERE double uniformDouble(Xorwow& state) {
    const unsigned low = next(state);
    return uniformOf(low, next(state));
}
__ORO_ANYWHERE double uniformDouble(Philox& state) { return next(state) * 0x1p-32 + 0x1p-32; }

template <class State>
__ORO_ANYWHERE float2 twoNormals(State& state) {
    const unsigned first = next(state);
    return normalsOf(first, next(state));
}

__ORO_ANYWHERE float4 fourUniforms(uint4 w) {
    return float4{uniformOf(w.x), uniformOf(w.y), uniformOf(w.z), uniformOf(w.w)};
}
__ORO_ANYWHERE double2 twoUniforms(uint4 w) { return double2{uniformOf(w.x, w.y), uniformOf(w.z, w.w)}; }
__ORO_ANYWHERE float4 joined(float2 a, float2 b) { return float4{a.x, a.y, b.x, b.y}; }
__ORO_ANYWHERE double4 joined(double2 a, double2 b) { return double4{a.x, a.y, b.x, b.y}; }
__ORO_ANYWHERE float4 fourNormals(uint4 w) { return joined(normalsOf(w.x, w.y), normalsOf(w.z, w.w)); }

template <class Make>
__ORO_ANYWHERE double4 fourDoubles(Philox& state, Make make) {
    const double2 first = make(nextFour(state));
    return joined(first, make(nextFour(state)));
}

__ORO_ANYWHERE float logNormal(float x, float mean, float deviation) { return expf(fmaf(deviation, x, mean)); }
__ORO_ANYWHERE double logNormal(double x, double mean, double deviation) { return exp(fma(deviation, x, mean)); }

template <class Vector, class T>
__ORO_ANYWHERE Vector logNormals(Vector v, T mean, T deviation) {
    v.x = logNormal(v.x, mean, deviation), v.y = logNormal(v.y, mean, deviation);
    if constexpr (sizeof v == 4 * sizeof(T))
        v.z = logNormal(v.z, mean, deviation), v.w = logNormal(v.w, mean, deviation);
    return v;
}

enum Kept { kNothing, kNormal, kLogNormal };

/// Gives the first of a pair, and keeps the second for the next call of the same kind.
template <class T, class Make>
__ORO_ANYWHERE T oneOfPair(int& kept, T& second, Kept kind, Make makePair) {
    if (kept == kind) return kept = kNothing, second;
    const auto pair = makePair();
    kept = kind, second = pair.y;
    return pair.x;
}

} // namespace __oro::random

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define __ORO_RANDOM_FOR(rand, State)                                                                                  \
    __ORO_ANYWHERE void rand##_init(unsigned long long seed, unsigned long long subsequence,                           \
                                    unsigned long long offset, State* s) {                                             \
        __oro::random::start(*s, seed, subsequence, offset);                                                           \
    }                                                                                                                  \
    __ORO_ANYWHERE unsigned rand(State* s) { return __oro::random::next(*s); }                                         \
    __ORO_ANYWHERE float rand##_uniform(State* s) { return __oro::random::uniformOf(rand(s)); }                        \
    __ORO_ANYWHERE double rand##_uniform_double(State* s) { return __oro::random::uniformDouble(*s); }                 \
    __ORO_ANYWHERE float2 rand##_normal2(State* s) { return __oro::random::twoNormals(*s); }                           \
    __ORO_ANYWHERE double2 rand##_normal2_double(State* s) {                                                           \
        return __oro::random::normalsOf(__oro::random::nextFour(*s));                                                  \
    }                                                                                                                  \
    __ORO_RANDOM_NORMALS(rand, State, float, )                                                                         \
    __ORO_RANDOM_NORMALS(rand, State, double, _double)

#define __ORO_RANDOM_NORMALS(rand, State, T, suffix)                                                                   \
    __ORO_ANYWHERE T##2 rand##_log_normal2##suffix(State* s, T mean, T deviation) {                                    \
        return __oro::random::logNormals(rand##_normal2##suffix(s), mean, deviation);                                  \
    }                                                                                                                  \
    __ORO_ANYWHERE T rand##_normal##suffix(State* s) {                                                                 \
        return __oro::random::oneOfPair(s->boxmuller_flag##suffix, s->boxmuller_extra##suffix, __oro::random::kNormal, \
                                        [=] { return rand##_normal2##suffix(s); });                                    \
    }                                                                                                                  \
    __ORO_ANYWHERE T rand##_log_normal##suffix(State* s, T mean, T deviation) {                                        \
        return __oro::random::oneOfPair(s->boxmuller_flag##suffix, s->boxmuller_extra##suffix,                         \
                                        __oro::random::kLogNormal,                                                     \
                                        [=] { return rand##_log_normal2##suffix(s, mean, deviation); });               \
    }

/// The functions under a vendor's prefix, such as curand.
#define __ORO_RANDOM_FUNCTIONS(rand, Philox)                                                                           \
    __ORO_RANDOM_FOR(rand, curandStateXORWOW)                                                                          \
    __ORO_RANDOM_FOR(rand, Philox)                                                                                     \
    __ORO_ANYWHERE uint4 rand##4(Philox * s) { return __oro::random::nextFour(*s); }                                   \
    __ORO_ANYWHERE float4 rand##_uniform4(Philox* s) { return __oro::random::fourUniforms(rand##4(s)); }               \
    __ORO_ANYWHERE float4 rand##_normal4(Philox* s) { return __oro::random::fourNormals(rand##4(s)); }                 \
    __ORO_ANYWHERE double2 rand##_uniform2_double(Philox* s) { return __oro::random::twoUniforms(rand##4(s)); }        \
    __ORO_ANYWHERE double4 rand##_uniform4_double(Philox* s) {                                                         \
        return __oro::random::fourDoubles(*s, [](uint4 words) { return __oro::random::twoUniforms(words); });          \
    }                                                                                                                  \
    __ORO_ANYWHERE double4 rand##_normal4_double(Philox* s) {                                                          \
        return __oro::random::fourDoubles(*s, [](uint4 words) { return __oro::random::normalsOf(words); });            \
    }                                                                                                                  \
    __ORO_ANYWHERE float4 rand##_log_normal4(Philox* s, float mean, float deviation) {                                 \
        return __oro::random::logNormals(rand##_normal4(s), mean, deviation);                                          \
    }                                                                                                                  \
    __ORO_ANYWHERE double4 rand##_log_normal4_double(Philox* s, double mean, double deviation) {                       \
        return __oro::random::logNormals(rand##_normal4_double(s), mean, deviation);                                   \
    }
// NOLINTEND(bugprone-macro-parentheses)

template <class State, class = __oro::If<__oro::kIsOneOf<State, curandStateXORWOW, curandStatePhilox4_32_10>>>
__ORO_ANYWHERE void skipahead(unsigned long long count, State* state) {
    __oro::random::skip(*state, count);
}

template <class State, class = __oro::If<__oro::kIsOneOf<State, curandStateXORWOW, curandStatePhilox4_32_10>>>
__ORO_ANYWHERE void skipahead_sequence(unsigned long long count, State* state) {
    __oro::random::skipSubsequences(*state, count);
}
