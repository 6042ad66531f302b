// Matrix products on AMD's instructions, or in plain code. A lane holds all of a row of A and of a column of B: those
// that its number modulo 16 names. It holds some sums of that column.
#pragma once

#include "../../intrinsics/lanes.h"

#include <cuda_fp16.h>

struct __nv_bfloat16;
struct hip_bfloat16;

// gfx90a's instruction flushes subnormal halves to zero.
#if defined(__ORO_AMD) && (defined(__gfx942__) || defined(__gfx950__) || defined(__gfx9_4_generic__))
#define __ORO_MATRICES_CDNA 1
#elif defined(__ORO_AMD) && ORO_WAVE_SIZE == 32 && defined(__GFX11__)
#define __ORO_MATRICES_GFX11 1
#elif defined(__ORO_AMD) && ORO_WAVE_SIZE == 32 && defined(__GFX12__) && !defined(__gfx1250__)
#define __ORO_MATRICES_GFX12 1
#endif

namespace __oro::matrices {

constexpr unsigned kSide = 16, kSums = kSide * kSide / kLanes;

template <class T>
using Line = T[kSide];

/// The row of one of this lane's sums.
__ORO_FALLBACK unsigned rowOf(unsigned i) {
#if defined(__ORO_MATRICES_CDNA)
    return (laneInWave() / kSide ^ i / 4 * 2) * 4 + i % 4;
#elif defined(__ORO_MATRICES_GFX12)
    return ownLane() / kSide * kSums + i;
#else
    return i * (kLanes / kSide) + ownLane() / kSide;
#endif
}

template <bool IsLeft, bool IsByRows, class T>
__ORO_DEVICE void loadLine(Line<T>& line, const T* from, unsigned stride) {
    const unsigned own = ownLane() % kSide;
#pragma unroll
    for (unsigned k = 0; k < kSide; ++k) line[k] = from[IsLeft == IsByRows ? own * stride + k : k * stride + own];
}

template <class T>
struct WholeLine {
    alignas(4) Line<T> factors;
};

template <class T>
__ORO_DEVICE float dot(float sum, const WholeLine<T>& row, const WholeLine<T>& column) {
#pragma unroll
    for (unsigned k = 0; k < kSide; ++k) sum += float(row.factors[k]) * float(column.factors[k]);
    return sum;
}

#if __ORO_SM < 70

template <class T>
constexpr unsigned kFactors = kSide;

template <bool IsLeft, bool IsByRows, class T>
__ORO_DEVICE void loadFactors(Line<T>& line, const T* from, unsigned stride) {
    syncLanes(kAllLanes);
    loadLine<IsLeft, IsByRows>(line, from, stride);
}

__ORO_FALLBACK unsigned placeOfSum(unsigned i, unsigned stride, bool isByRows) {
    return isByRows ? rowOf(i) * stride + ownLane() % kSide : ownLane() % kSide * stride + rowOf(i);
}

__ORO_FALLBACK void loadSums(float (&sums)[kSums], const float* from, unsigned stride, bool isByRows) {
    syncLanes(kAllLanes);
#pragma unroll
    for (unsigned i = 0; i < kSums; ++i) sums[i] = from[placeOfSum(i, stride, isByRows)];
}

__ORO_FALLBACK void storeSums(float* to, const float (&sums)[kSums], unsigned stride, bool isByRows) {
#pragma unroll
    for (unsigned i = 0; i < kSums; ++i) to[placeOfSum(i, stride, isByRows)] = sums[i];
    syncLanes(kAllLanes);
}

#ifdef __ORO_AMD
template <class T, int Count>
using Vector = T __attribute__((ext_vector_type(Count)));

/// One of some equal parts of a line, as the instructions take it.
template <int Count, class T>
__ORO_DEVICE auto partOf(const Line<T>& line, unsigned part) {
    using Part = Vector<Choose<kIsSame<T, __half>, _Float16, short>, Count>;
    struct Parts {
        Part each[kSide / Count];
    };
    const auto parts = bitCast<Parts>(line);
    Part chosen = parts.each[0];
#pragma unroll
    for (unsigned i = 1; i < kSide / Count; ++i) chosen = i == part ? parts.each[i] : chosen;
    return chosen;
}
#endif

#ifdef __ORO_MATRICES_CDNA
template <class Part>
__ORO_DEVICE Vector<float, 4> productInWave(Part a, Part b) {
    if constexpr (kIsSame<Part, Vector<short, 4>>)
        return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(a, b, Vector<float, 4>{}, 0, 0, 0);
    else
        return __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, Vector<float, 4>{}, 0, 0, 0);
}

/// The instruction takes all 64 lanes. Where those are two warps, each lends its lanes to the other.
template <class T>
__ORO_DEVICE bool multiplyInWave(float (&sums)[kSums], const Line<T>& a, const Line<T>& b) {
    if (__builtin_amdgcn_read_exec() != ~0ULL) return false;
    const unsigned lane = laneInWave(), group = lane / kSide;
    const auto ownA = partOf<4>(a, group), ownB = partOf<4>(b, group);
    if constexpr (kLanes == 64) {
        const Vector<float, 4> product = productInWave(ownA, ownB);
        for (unsigned i = 0; i < 4; ++i) sums[i] += product[i];
    } else {
        const auto swapped = [=](auto value) {
            return mapWords(value, [=](int word) { return __builtin_amdgcn_ds_bpermute(int(lane ^ 32U) * 4, word); });
        };
        const auto lentA = swapped(partOf<4>(a, group ^ 2U)), lentB = swapped(partOf<4>(b, group ^ 2U));
        const bool isLow = lane < 32;
        const Vector<float, 4> low = productInWave(isLow ? ownA : lentA, isLow ? ownB : lentB);
        const Vector<float, 4> high = productInWave(isLow ? lentA : ownA, isLow ? lentB : ownB);
        const Vector<float, 4> kept = isLow ? low : high, returned = swapped(isLow ? high : low);
#pragma unroll
        for (unsigned i = 0; i < kSums; ++i) sums[i] += i < 4 ? kept[i % 4] : returned[i % 4];
    }
    return true;
}
#endif

template <bool, bool, class T>
__ORO_DEVICE void multiplyAdd(float (&sums)[kSums], const Line<T>& a, const Line<T>& b) {
#if defined(__ORO_MATRICES_GFX11) || defined(__ORO_MATRICES_GFX12)
    auto all = bitCast<Vector<float, kSums>>(sums);
#ifdef __ORO_MATRICES_GFX11
    const auto left = partOf<16>(a, 0), right = partOf<16>(b, 0);
#define __ORO_MULTIPLY(type) __builtin_amdgcn_wmma_f32_16x16x16_##type##_w32(left, right, all)
#else
    const auto left = partOf<8>(a, ownLane() / kSide), right = partOf<8>(b, ownLane() / kSide);
#define __ORO_MULTIPLY(type) __builtin_amdgcn_wmma_f32_16x16x16_##type##_w32_gfx12(left, right, all)
#endif
    if constexpr (kIsSame<T, __half>)
        all = __ORO_MULTIPLY(f16);
    else
        all = __ORO_MULTIPLY(bf16);
#undef __ORO_MULTIPLY
#pragma unroll
    for (unsigned i = 0; i < kSums; ++i) sums[i] = all[i];
#else
#ifdef __ORO_MATRICES_CDNA
    if (multiplyInWave(sums, a, b)) return;
#endif
    const auto row = bitCast<WholeLine<T>>(a), column = bitCast<WholeLine<T>>(b);
#pragma unroll
    for (unsigned i = 0; i < kSums; ++i) sums[i] = dot(sums[i], shuffle<From::Lane>(kAllLanes, row, rowOf(i)), column);
#endif
}

#endif

} // namespace __oro::matrices
