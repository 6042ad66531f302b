// The instructions of inline PTX that every target has. compile/ptx.cc turns `mul.hi.u32` into `mul_hi<u32>`, so a
// function here is all that a new instruction needs.
#pragma once

#include "dot_products.h"
#include "indexes.h"
#include "lanes.h"
#include "trap.h"

#ifndef __ORO_NVIDIA

namespace __oro::ptx {

using u8 = unsigned char;
using s8 = signed char;
using u16 = unsigned short;
using s16 = short;
using u32 = unsigned;
using s32 = int;
using u64 = unsigned long long;
using s64 = long long;
using b8 = u8;
using b16 = u16;
using b32 = u32;
using b64 = u64;
using pred = bool;

template <class T>
constexpr u32 kBits = sizeof(T) * 8;
template <class T>
constexpr bool kIsSigned = T(-1) < T(1);
template <class T>
using Twice = Choose<sizeof(T) == 8, Choose<kIsSigned<T>, __int128, unsigned __int128>, Choose<kIsSigned<T>, s64, u64>>;

template <class T>
__ORO_DEVICE void Write(T& output, u64 bits) {
    output = (T)bits;
}

/// Where the carry waits between two asm statements.
__ORO_FALLBACK bool& KeptCarry() {
    __shared__ int carries[1024];
    return reinterpret_cast<bool&>(carries[threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)]);
}

__ORO_FALLBACK u64 LowBits(u32 count) { return count >= 64 ? ~0ULL : (1ULL << count) - 1; }
__ORO_FALLBACK s32 Saturated(s64 x) { return x > 2147483647 ? 2147483647 : x < -2147483648LL ? -2147483647 - 1 : x; }
template <class T>
__ORO_DEVICE s64 Low24(T x) {
    return T(u32(x) << 8U) >> 8;
}

#define __ORO_PTX_AS(Result, name, parameters, ...)                                                                    \
    template <class T>                                                                                                 \
    __ORO_DEVICE Result name parameters {                                                                              \
        return Result(__VA_ARGS__);                                                                                    \
    }
#define __ORO_PTX1(name, ...) __ORO_PTX_AS(T, name, (T a), __VA_ARGS__)
#define __ORO_PTX2(name, ...) __ORO_PTX_AS(T, name, (T a, T b), __VA_ARGS__)
#define __ORO_PTX3(name, ...) __ORO_PTX_AS(T, name, (T a, T b, T c), __VA_ARGS__)

// C++ keeps some of the names for itself, so those end in _.
__ORO_PTX1(mov, a)
__ORO_PTX1(neg, 0 - u64(a))
__ORO_PTX1(abs, a < 0 ? 0 - u64(a) : a)
__ORO_PTX1(not_, kIsSame<T, pred> ? !a : ~u64(a))
__ORO_PTX1(cnot, a == 0)
__ORO_PTX2(and_, (a & b))
__ORO_PTX2(or_, a | b)
__ORO_PTX2(xor_, a ^ b)
__ORO_PTX2(add, u64(a) + b)
__ORO_PTX2(sub, u64(a) - b)
__ORO_PTX2(add_sat, Saturated(s64(a) + b))
__ORO_PTX2(sub_sat, Saturated(s64(a) - b))
__ORO_PTX2(div, a / b)
__ORO_PTX2(rem, a % b)
__ORO_PTX2(min, b < a ? b : a)
__ORO_PTX2(max, a < b ? b : a)
__ORO_PTX2(mul_lo, u64(a) * b)
__ORO_PTX2(mul_hi, Twice<T>(a) * b >> kBits<T>)
__ORO_PTX2(mul24_lo, Low24(a) * Low24(b))
__ORO_PTX2(mul24_hi, Low24(a) * Low24(b) >> 16)
__ORO_PTX3(mad_lo, u64(a) * b + c)
__ORO_PTX3(mad_hi, u64(mul_hi(a, b)) + c)
__ORO_PTX3(mad24_lo, u64(mul24_lo(a, b)) + c)
__ORO_PTX3(mad24_hi, u64(mul24_hi(a, b)) + c)
__ORO_PTX3(sad, (a < b ? u64(b) - a : u64(a) - b) + c)
__ORO_PTX_AS(u64, mul_wide, (T a, T b), Twice<T>(a) * b)
__ORO_PTX_AS(u64, mad_wide, (T a, T b, u64 c), mul_wide(a, b) + c)
__ORO_PTX_AS(T, selp, (T a, T b, pred p), p ? a : b)

// These get the carry as their first argument.
template <class T>
__ORO_DEVICE T addc_cc(bool& carry, T a, T b) {
    const Twice<Bits<T>> sum = Twice<Bits<T>>(Bits<T>(a)) + Bits<T>(b) + carry;
    carry = sum >> kBits<T> != 0;
    return T(sum);
}
template <class T>
__ORO_DEVICE T subc_cc(bool& borrow, T a, T b) {
    const T difference = addc_cc<T>(borrow = !borrow, a, ~b);
    borrow = !borrow;
    return difference;
}
__ORO_PTX_AS(T, add_cc, (bool& carry, T a, T b), addc_cc(carry = false, a, b))
__ORO_PTX_AS(T, sub_cc, (bool& carry, T a, T b), subc_cc(carry = false, a, b))
__ORO_PTX_AS(T, addc, (bool carry, T a, T b), addc_cc(carry, a, b))
__ORO_PTX_AS(T, subc, (bool carry, T a, T b), subc_cc(carry, a, b))
#define __ORO_PTX_MAD(half)                                                                                            \
    __ORO_PTX_AS(T, mad_##half##_cc, (bool& carry, T a, T b, T c), add_cc(carry, mul_##half(a, b), c))                 \
    __ORO_PTX_AS(T, madc_##half, (bool carry, T a, T b, T c), addc_cc(carry, mul_##half(a, b), c))                     \
    __ORO_PTX_AS(T, madc_##half##_cc, (bool& carry, T a, T b, T c), addc_cc(carry, mul_##half(a, b), c))
__ORO_PTX_MAD(lo)
__ORO_PTX_MAD(hi)

__ORO_PTX_AS(T, shl, (T a, u32 n), n < kBits<T> ? u64(a) << n : 0)
__ORO_PTX_AS(T, shr, (T a, u32 n), n < kBits<T> ? a >> n : a < 0 ? T(-1) : T(0))
__ORO_PTX3(shf_l_wrap, __funnelshift_l(a, b, c))
__ORO_PTX3(shf_l_clamp, __funnelshift_lc(a, b, c))
__ORO_PTX3(shf_r_wrap, __funnelshift_r(a, b, c))
__ORO_PTX3(shf_r_clamp, __funnelshift_rc(a, b, c))
__ORO_PTX1(popc, __popcll(a))
__ORO_PTX1(clz, __clzll(a) - (64 - kBits<T>))
__ORO_PTX1(brev, __brevll(a) >> (64 - kBits<T>))
__ORO_PTX_AS(u32, bfind, (T a), 63 - __clzll(a < 0 ? ~a : a))
__ORO_PTX_AS(u32, bfind_shiftamt, (T a), bfind(a) == ~0U ? ~0U : kBits<T> - 1 - bfind(a))
__ORO_PTX2(bmsk_wrap, LowBits(b % 32) << a % 32)
__ORO_PTX2(bmsk_clamp, a < 32 ? LowBits(b) << a : 0)

template <class T>
__ORO_DEVICE T bfe(T a, u8 start, u8 length) {
    const u64 field = u64(shr(a, start)) & LowBits(length);
    const bool isNegative = kIsSigned<T> && length != 0 && (shr(a, start + length - 1) & 1) != 0;
    return T(isNegative ? field | ~LowBits(length) : field);
}

template <class T>
__ORO_DEVICE T bfi(T field, T a, u8 start, u8 length) {
    const T mask = shl(T(LowBits(length)), start);
    return (a & ~mask) | (shl(field, start) & mask);
}

template <class T>
__ORO_DEVICE T prmt(T a, T b, T selector) {
    T result = __byte_perm(a, b, selector);
    for (u32 i = 0; i < 4; ++i)
        if ((selector >> 4 * i & 8U) != 0) result = bfi<T>(s8(result >> 8 * i) >> 7, result, 8 * i, 8);
    return result;
}

template <class T>
__ORO_DEVICE T lop3(T a, T b, T c, u8 table) {
    T result = 0;
    for (u32 i = 0; i < 8; ++i)
        if ((table >> i & 1U) != 0) result |= (i & 4U ? a : ~a) & (i & 2U ? b : ~b) & (i & 1U ? c : ~c);
    return result;
}

template <class To, class From>
__ORO_DEVICE To cvt(From a) {
    return To(a);
}
template <class A, class B>
__ORO_DEVICE u32 dp4a(u32 a, u32 b, u32 c) {
    return dot<Choose<kIsSigned<A>, s8, u8>, Choose<kIsSigned<B>, s8, u8>>(a, b, c, 0);
}

#define __ORO_PTX_SETP(name, op) __ORO_PTX_AS(pred, setp_##name, (T a, T b), a op b)
__ORO_PTX_SETP(eq, ==)
__ORO_PTX_SETP(ne, !=)
__ORO_PTX_SETP(lt, <)
__ORO_PTX_SETP(le, <=)
__ORO_PTX_SETP(gt, >)
__ORO_PTX_SETP(ge, >=)
__ORO_PTX_SETP(lo, <)
__ORO_PTX_SETP(ls, <=)
__ORO_PTX_SETP(hi, >)
__ORO_PTX_SETP(hs, >=)

// To PTX a warp has 32 lanes in every dialect.
__ORO_FALLBACK u32 HalfStart() { return ownLane() & 32U; }
__ORO_FALLBACK LaneMask InHalf(u32 mask) { return LaneMask(mask) << HalfStart(); }
__ORO_PTX_AS(T, activemask, (), activeLanes() >> HalfStart())
__ORO_PTX_AS(T, vote_sync_ballot, (pred p, u32 mask), ballot(InHalf(mask), p) >> HalfStart())
__ORO_PTX_AS(T, vote_sync_any, (pred p, u32 mask), ballot(InHalf(mask), p) != 0)
__ORO_PTX_AS(T, vote_sync_all, (pred p, u32 mask), ballot(InHalf(mask), !p) == 0)

/// Bit 32 of the result says whether the source was in range.
template <From Source>
__ORO_DEVICE u64 Shuffle(u32 a, u32 b, u32 c, u32 mask) {
    const int lane = ownLane() % 32, step = b % 32, segment = c >> 8U & 31U;
    const int limit = (lane & segment) | (c % 32 & ~segment);
    const int other = Source == From::Below   ? lane - step
                      : Source == From::Above ? lane + step
                      : Source == From::Xor   ? lane ^ step
                                              : (lane & segment) | (step & ~segment);
    const bool isInRange = Source == From::Below ? other >= limit : other <= limit;
    return joined(shuffle<From::Lane>(InHalf(mask), a, isInRange ? other : lane, 32), isInRange);
}
__ORO_PTX_AS(u64, shfl_sync_idx, (u32 a, u32 b, u32 c, u32 mask), Shuffle<From::Lane>(a, b, c, mask))
__ORO_PTX_AS(u64, shfl_sync_up, (u32 a, u32 b, u32 c, u32 mask), Shuffle<From::Below>(a, b, c, mask))
__ORO_PTX_AS(u64, shfl_sync_down, (u32 a, u32 b, u32 c, u32 mask), Shuffle<From::Above>(a, b, c, mask))
__ORO_PTX_AS(u64, shfl_sync_bfly, (u32 a, u32 b, u32 c, u32 mask), Shuffle<From::Xor>(a, b, c, mask))

// An access with an order is atomic for the whole system. A cache hint changes nothing.
__ORO_PTX_AS(T, ld, (u64 address), *reinterpret_cast<const T*>(address))
template <class T>
__ORO_DEVICE T ld_ordered(u64 address) {
#ifdef __ORO_HOST
    oro_host::poll();
#endif
    return __atomic_load_n(reinterpret_cast<T*>(address), __ATOMIC_ACQUIRE);
}

// These have no result.
template <class T>
__ORO_DEVICE void st(u64 address, T value) {
    *reinterpret_cast<T*>(address) = value;
}
template <class T>
__ORO_DEVICE void st_ordered(u64 address, T value) {
    __atomic_store_n(reinterpret_cast<T*>(address), value, __ATOMIC_RELEASE);
}
__ORO_FALLBACK void bar_warp_sync(u32 mask) { syncLanes(InHalf(mask)); }
__ORO_FALLBACK void membar_cta() { __threadfence_block(); }
__ORO_FALLBACK void membar_gl() { __threadfence(); }
__ORO_FALLBACK void membar_sys() { __threadfence_system(); }
__ORO_FALLBACK void trap() { __trap(); }
template <class T>
__ORO_DEVICE void nanosleep(T duration) {
    __nanosleep(duration);
}

// The special registers.
#define __ORO_PTX_REGISTER(name, ...)                                                                                  \
    __ORO_FALLBACK u64 register_##name() { return __VA_ARGS__; }
#define __ORO_PTX_AXES(name, index)                                                                                    \
    __ORO_PTX_REGISTER(name##_x, index.x) __ORO_PTX_REGISTER(name##_y, index.y) __ORO_PTX_REGISTER(name##_z, index.z)
__ORO_PTX_AXES(tid, threadIdx)
__ORO_PTX_AXES(ntid, blockDim)
__ORO_PTX_AXES(ctaid, blockIdx)
__ORO_PTX_AXES(nctaid, gridDim)
__ORO_PTX_REGISTER(laneid, ownLane() % 32)
__ORO_PTX_REGISTER(warpid, (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) / 32)
__ORO_PTX_REGISTER(lanemask_eq, 1U << register_laneid())
__ORO_PTX_REGISTER(lanemask_lt, LowBits(register_laneid()))
__ORO_PTX_REGISTER(lanemask_le, LowBits(register_laneid() + 1))
__ORO_PTX_REGISTER(lanemask_ge, ~u32(register_lanemask_lt()))
__ORO_PTX_REGISTER(lanemask_gt, ~u32(register_lanemask_le()))
__ORO_PTX_REGISTER(clock, u32(clock64()))
__ORO_PTX_REGISTER(clock64, clock64())

} // namespace __oro::ptx

#endif
