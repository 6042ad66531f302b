// Marsaglia's XORWOW, and Philox4x32-10 of Salmon, Moraes, Dror and Shaw, with cuRAND's states and seeding.
#pragma once

#include "../../intrinsics/vector_types.h"
#include "../../target/base.h"
#include "xorwow_jumps.gen.h"

struct curandStateXORWOW {
    unsigned d, v[5];
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
};

struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE; ///< the next word of the output
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
};

namespace __oro::random {

using Xorwow = curandStateXORWOW;
using Philox = curandStatePhilox4_32_10;
using Wide = unsigned long long;

constexpr unsigned kWeylStep = 362437;

__ORO_ANYWHERE void shift(unsigned (&v)[5]) {
    const unsigned oldest = v[0] ^ v[0] >> 2U;
    for (int i = 0; i < 4; ++i) v[i] = v[i + 1];
    v[4] ^= v[4] << 4U ^ oldest ^ oldest << 1U;
}

__ORO_ANYWHERE unsigned next(Xorwow& state) {
    shift(state.v);
    return state.v[4] + (state.d += kWeylStep);
}

// The shift is linear, so many steps are a sum of the next 160 states, which a polynomial chooses.
__host__ __device__ inline void jump(unsigned (&v)[5], Wide count, bool isInSubsequences) {
    for (unsigned place = 0; count != 0; ++place, count /= 4) {
        if (count % 4 == 0) continue;
        unsigned sum[5] = {};
#pragma unroll 1
        for (unsigned word = 0; word < 5; ++word) {
            const unsigned terms = xorwowJump(isInSubsequences, place, unsigned(count % 4), word);
#pragma unroll
            for (unsigned bit = 0; bit < 32; ++bit) {
                const unsigned mask = 0 - (terms >> bit & 1U);
                for (int i = 0; i < 5; ++i) sum[i] ^= v[i] & mask;
                shift(v);
            }
        }
        for (int i = 0; i < 5; ++i) v[i] = sum[i];
    }
}

__ORO_ANYWHERE void skip(Xorwow& state, Wide count) {
    jump(state.v, count, false);
    state.d += unsigned(count) * kWeylStep;
}

/// Each has 2^67 numbers, after which `d` is the same.
__ORO_ANYWHERE void skipSubsequences(Xorwow& state, Wide count) { jump(state.v, count, true); }

__ORO_ANYWHERE void start(Xorwow& state, Wide seed, Wide subsequence, Wide offset) {
    const unsigned low = (unsigned(seed) ^ 0xaad26b49U) * 1099087573U;
    const unsigned high = (unsigned(seed >> 32U) ^ 0xf7dcefddU) * 2591861531U;
    state = {6615241U + low + high,
             {123456789U + low, 362436069U ^ low, 521288629U + high, 88675123U ^ high, 5783321U + low},
             0,
             0,
             0,
             0};
    skipSubsequences(state, subsequence);
    skip(state, offset);
}

__ORO_ANYWHERE uint4 philox(uint4 counter, uint2 key) {
#pragma unroll
    for (int round = 0; round < 10; ++round, key.x += 0x9e3779b9U, key.y += 0xbb67ae85U) {
        const Wide first = Wide{0xd2511f53U} * counter.x, second = Wide{0xcd9e8d57U} * counter.z;
        counter = uint4{unsigned(second >> 32U) ^ counter.y ^ key.x, unsigned(second),
                        unsigned(first >> 32U) ^ counter.w ^ key.y, unsigned(first)};
    }
    return counter;
}

/// Adds to the two halves of the counter.
__ORO_ANYWHERE void advance(Philox& state, Wide blocks, Wide subsequences) {
    const Wide low = (Wide{state.ctr.y} << 32U | state.ctr.x) + blocks;
    const Wide high = (Wide{state.ctr.w} << 32U | state.ctr.z) + subsequences + (low < blocks);
    state.ctr = uint4{unsigned(low), unsigned(low >> 32U), unsigned(high), unsigned(high >> 32U)};
    state.output = philox(state.ctr, state.key);
}

__ORO_ANYWHERE unsigned next(Philox& state) {
    const unsigned at = state.STATE;
    const unsigned word = at == 0   ? +state.output.x
                          : at == 1 ? +state.output.y
                          : at == 2 ? +state.output.z
                                    : +state.output.w;
    state.STATE = (at + 1) % 4;
    if (at == 3) advance(state, 1, 0);
    return word;
}

__ORO_ANYWHERE uint4 nextFour(Philox& state) {
    const uint4 a = state.output;
    advance(state, 1, 0);
    const uint4 b = state.output;
    if (state.STATE == 0) return a;
    return state.STATE == 1   ? uint4{a.y, a.z, a.w, b.x}
           : state.STATE == 2 ? uint4{a.z, a.w, b.x, b.y}
                              : uint4{a.w, b.x, b.y, b.z};
}

__ORO_ANYWHERE void skip(Philox& state, Wide count) {
    const unsigned words = state.STATE + unsigned(count % 4);
    state.STATE = words % 4;
    advance(state, count / 4 + words / 4, 0);
}

__ORO_ANYWHERE void skipSubsequences(Philox& state, Wide count) { advance(state, 0, count); }

__ORO_ANYWHERE void start(Philox& state, Wide seed, Wide subsequence, Wide offset) {
    state = {uint4{0, 0, 0, 0},
             uint4{0, 0, 0, 0},
             uint2{unsigned(seed), unsigned(seed >> 32U)},
             unsigned(offset % 4),
             0,
             0,
             0,
             0};
    advance(state, offset / 4, subsequence);
}

} // namespace __oro::random
