// Matrix products on NVIDIA's instructions, which choose what each lane holds.
#pragma once

#include "amd_and_plain.h"

#if __ORO_SM >= 70

#define __ORO_FOUR(constraint, v) constraint(v[0]), constraint(v[1]), constraint(v[2]), constraint(v[3])
#define __ORO_EIGHT(constraint, v) __ORO_FOUR(constraint, v), __ORO_FOUR(constraint, (v + 4))
#define __ORO_FIRST_EIGHT "{%0, %1, %2, %3, %4, %5, %6, %7}"

namespace __oro::matrices {

/// Before sm_80, bfloat16 takes plain code.
template <class T>
constexpr bool kIsNative = kIsSame<T, __half> || __ORO_SM >= 80;

template <class T>
constexpr unsigned kFactors = kIsSame<T, __half> || !kIsNative<T> ? 16 : 8;

template <class T>
using Factors = T[kFactors<T>];

template <bool IsLeft, bool IsByRows, class T>
__ORO_DEVICE void loadFactors(Factors<T>& factors, const T* from, unsigned stride) {
    unsigned* const words = reinterpret_cast<unsigned*>(factors);
#define __ORO_LOAD(isLeft, isByRows, start)                                                                            \
    if constexpr (IsLeft == isLeft && IsByRows == isByRows && kIsSame<T, __half>)                                      \
        asm volatile(start ".m16n16k16.f16 " __ORO_FIRST_EIGHT ", [%8], %9;"                                           \
                     : __ORO_EIGHT("=r", words)                                                                        \
                     : "l"(from), "r"(stride)                                                                          \
                     : "memory");                                                                                      \
    else if constexpr (IsLeft == isLeft && IsByRows == isByRows && kIsNative<T>)                                       \
        asm volatile(start ".m16n16k16.bf16 {%0, %1, %2, %3}, [%4], %5;"                                               \
                     : __ORO_FOUR("=r", words)                                                                         \
                     : "l"(from), "r"(stride)                                                                          \
                     : "memory");
    __ORO_LOAD(true, true, "wmma.load.a.sync.aligned.row")
    __ORO_LOAD(true, false, "wmma.load.a.sync.aligned.col")
    __ORO_LOAD(false, true, "wmma.load.b.sync.aligned.row")
    __ORO_LOAD(false, false, "wmma.load.b.sync.aligned.col")
#undef __ORO_LOAD
    if constexpr (!kIsNative<T>) loadLine<IsLeft, IsByRows>(factors, from, stride);
}

__ORO_FALLBACK void loadSums(float (&sums)[kSums], const float* from, unsigned stride, bool isByRows) {
#define __ORO_LOAD(layout)                                                                                             \
    asm volatile("wmma.load.c.sync.aligned." layout ".m16n16k16.f32 " __ORO_FIRST_EIGHT ", [%8], %9;"                  \
                 : __ORO_EIGHT("=f", sums)                                                                             \
                 : "l"(from), "r"(stride)                                                                              \
                 : "memory")
    if (isByRows)
        __ORO_LOAD("row");
    else
        __ORO_LOAD("col");
#undef __ORO_LOAD
}

__ORO_FALLBACK void storeSums(float* to, const float (&sums)[kSums], unsigned stride, bool isByRows) {
#define __ORO_STORE(layout)                                                                                            \
    asm volatile("wmma.store.d.sync.aligned." layout ".m16n16k16.f32 [%8], " __ORO_FIRST_EIGHT ", %9;"                 \
                 :                                                                                                     \
                 : __ORO_EIGHT("f", sums), "l"(to), "r"(stride)                                                        \
                 : "memory")
    if (isByRows)
        __ORO_STORE("row");
    else
        __ORO_STORE("col");
#undef __ORO_STORE
}

template <bool IsLeftByRows, bool IsRightByRows, class T>
__ORO_DEVICE void multiplyAdd(float (&sums)[kSums], const T (&a)[kFactors<T>], const Factors<T>& b) {
    const unsigned *const left = reinterpret_cast<const unsigned*>(a), *const right =
                                                                           reinterpret_cast<const unsigned*>(b);
#define __ORO_MULTIPLY(isLeftByRows, isRightByRows, start)                                                             \
    if constexpr (IsLeftByRows == isLeftByRows && IsRightByRows == isRightByRows && kIsSame<T, __half>)                \
        asm volatile(start ".m16n16k16.f32.f32 " __ORO_FIRST_EIGHT ", {%8, %9, %10, %11, %12, %13, %14, %15}, "        \
                           "{%16, %17, %18, %19, %20, %21, %22, %23}, " __ORO_FIRST_EIGHT ";"                          \
                     : __ORO_EIGHT("+f", sums)                                                                         \
                     : __ORO_EIGHT("r", left), __ORO_EIGHT("r", right));                                               \
    else if constexpr (IsLeftByRows == isLeftByRows && IsRightByRows == isRightByRows && kIsNative<T>)                 \
        asm volatile(start ".m16n16k16.f32.bf16.bf16.f32 " __ORO_FIRST_EIGHT                                           \
                           ", {%8, %9, %10, %11}, {%12, %13, %14, %15}, " __ORO_FIRST_EIGHT ";"                        \
                     : __ORO_EIGHT("+f", sums)                                                                         \
                     : __ORO_FOUR("r", left), __ORO_FOUR("r", right));
    __ORO_MULTIPLY(true, true, "wmma.mma.sync.aligned.row.row")
    __ORO_MULTIPLY(true, false, "wmma.mma.sync.aligned.row.col")
    __ORO_MULTIPLY(false, true, "wmma.mma.sync.aligned.col.row")
    __ORO_MULTIPLY(false, false, "wmma.mma.sync.aligned.col.col")
#undef __ORO_MULTIPLY
    if constexpr (!kIsNative<T>) {
        // Loading a table of places shows which sums the instructions give this lane.
        __shared__ __align__(32) float table[kSide * kSide];
        for (unsigned i = ownLane(); i < kSide * kSide; i += kLanes) table[i] = float(i); // every warp writes the same
        syncLanes(kAllLanes);
        float places[kSums];
        loadSums(places, table, kSide, true);
        const auto row = bitCast<WholeLine<T>>(a), column = bitCast<WholeLine<T>>(b);
#pragma unroll
        for (unsigned i = 0; i < kSums; ++i)
            sums[i] = dot(sums[i], shuffle<From::Lane>(kAllLanes, row, unsigned(places[i]) / kSide),
                          shuffle<From::Lane>(kAllLanes, column, unsigned(places[i]) % kSide));
    }
}

} // namespace __oro::matrices

#undef __ORO_FOUR
#undef __ORO_EIGHT
#undef __ORO_FIRST_EIGHT

#endif
