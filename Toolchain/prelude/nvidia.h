// What nvrtc has built in, from clang's built-in functions and libdevice.
#pragma once

#include "maths_list.h"

using size_t = __SIZE_TYPE__;

extern "C" __device__ void __assertfail(const char*, const char*, unsigned, const char*, size_t);

#include "../device/target/base.h"

#define __ORO_REGISTER_threadIdx(axis) __nvvm_read_ptx_sreg_tid_##axis()
#define __ORO_REGISTER_blockIdx(axis) __nvvm_read_ptx_sreg_ctaid_##axis()
#define __ORO_REGISTER_blockDim(axis) __nvvm_read_ptx_sreg_ntid_##axis()
#define __ORO_REGISTER_gridDim(axis) __nvvm_read_ptx_sreg_nctaid_##axis()
#define __ORO_READ_INDEX(name, axis) __ORO_REGISTER_##name(axis)

__ORO_DEVICE int __syncthreads_count(int predicate) { return __nvvm_bar0_popc(predicate); }
__ORO_DEVICE int __syncthreads_and(int predicate) { return __nvvm_bar0_and(predicate); }
__ORO_DEVICE int __syncthreads_or(int predicate) { return __nvvm_bar0_or(predicate); }
__ORO_DEVICE void __threadfence_block() { __nvvm_membar_cta(); }
__ORO_DEVICE void __threadfence() { __nvvm_membar_gl(); }
__ORO_DEVICE void __threadfence_system() { __nvvm_membar_sys(); }
__ORO_DEVICE void __trap() { asm volatile("trap;" ::: "memory"); }
__ORO_DEVICE void __brkpt() { asm volatile("brkpt;"); }
__ORO_DEVICE void __nanosleep([[maybe_unused]] unsigned nanoseconds) {
#if __ORO_SM >= 70
    asm volatile("nanosleep.u32 %0;" ::"r"(nanoseconds));
#endif
}
__ORO_DEVICE long long clock64() { return __nvvm_read_ptx_sreg_clock64(); }
__ORO_DEVICE long long wall_clock64() { return static_cast<long long>(__nvvm_read_ptx_sreg_globaltimer()); }

__ORO_DEVICE unsigned __isGlobal(const void* address) { return __nvvm_isspacep_global(address); }
__ORO_DEVICE unsigned __isShared(const void* address) { return __nvvm_isspacep_shared(address); }
__ORO_DEVICE unsigned __isLocal(const void* address) { return __nvvm_isspacep_local(address); }
__ORO_DEVICE unsigned __isConstant(const void* address) { return __nvvm_isspacep_const(address); }
__ORO_DEVICE size_t __cvta_generic_to_shared(const void* address) {
    return (size_t)(const __attribute__((address_space(3))) void*)address;
}
__ORO_DEVICE size_t __cvta_generic_to_global(const void* address) {
    return (size_t)(const __attribute__((address_space(1))) void*)address;
}
__ORO_DEVICE void* __cvta_shared_to_generic(size_t address) {
    return (void*)(__attribute__((address_space(3))) void*)address;
}
__ORO_DEVICE void* __cvta_global_to_generic(size_t address) {
    return (void*)(__attribute__((address_space(1))) void*)address;
}
#if __ORO_SM >= 90
__ORO_DEVICE unsigned __isClusterShared(const void* address) { return __nvvm_isspacep_shared_cluster(address); }
#endif

// These win over the templates that serve every target.
#if __ORO_SM >= 70
__ORO_DEVICE unsigned __match_any_sync(unsigned lanes, unsigned x) { return __nvvm_match_any_sync_i32(lanes, x); }
__ORO_DEVICE unsigned __match_any_sync(unsigned lanes, unsigned long long x) {
    return __nvvm_match_any_sync_i64(lanes, x);
}
#endif
#if __ORO_SM >= 80
#define __ORO_REDUX(name, T, instruction)                                                                              \
    __ORO_DEVICE T __reduce_##name##_sync(unsigned lanes, T x) { return __nvvm_redux_sync_##instruction(x, lanes); }
__ORO_REDUX(add, int, add)
__ORO_REDUX(add, unsigned, add)
__ORO_REDUX(min, int, min)
__ORO_REDUX(min, unsigned, umin)
__ORO_REDUX(max, int, max)
__ORO_REDUX(max, unsigned, umax)
__ORO_REDUX(and, unsigned, and)
__ORO_REDUX(or, unsigned, or)
__ORO_REDUX(xor, unsigned, xor)
#endif
__ORO_DEVICE unsigned __byte_perm(unsigned x, unsigned y, unsigned selector) {
    return __nvvm_prmt(x, y, selector & 0x7777U);
}
__ORO_DEVICE int __mul24(int a, int b) { return __nvvm_mul24_i(a, b); }
__ORO_DEVICE unsigned __umul24(unsigned a, unsigned b) { return __nvvm_mul24_ui(a, b); }
#if __ORO_SM >= 61
#define __ORO_DOT_PRODUCT(name, T, instruction)                                                                        \
    __ORO_DEVICE T name(T a, T b, T sum) {                                                                             \
        asm(instruction " %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));                                              \
        return sum;                                                                                                    \
    }
__ORO_DOT_PRODUCT(__dp4a, int, "dp4a.s32.s32")
__ORO_DOT_PRODUCT(__dp4a, unsigned, "dp4a.u32.u32")
#endif

template <class T>
__ORO_DEVICE T __ldg(const T* address) {
    using Word = __oro::Bits<char[alignof(T)]>;
    using Quad = unsigned __attribute__((ext_vector_type(4)));
    using Piece = __oro::Choose<alignof(T) >= 16, Quad, Word>;
    struct {
        Piece pieces[sizeof(T) / sizeof(Piece)];
    } copy;
    for (unsigned i = 0; i < sizeof(T) / sizeof(Piece); ++i) {
        const Piece* const from = reinterpret_cast<const Piece*>(address) + i;
        if constexpr (sizeof(Piece) == 1) copy.pieces[i] = __nvvm_ldg_uc(from);
        if constexpr (sizeof(Piece) == 2) copy.pieces[i] = __nvvm_ldg_us(from);
        if constexpr (sizeof(Piece) == 4) copy.pieces[i] = __nvvm_ldg_ui(from);
        if constexpr (sizeof(Piece) == 8) copy.pieces[i] = __nvvm_ldg_ull(from);
        if constexpr (sizeof(Piece) == 16) copy.pieces[i] = __nvvm_ldg_ui4(from);
    }
    return __oro::bitCast<T>(copy);
}

// libdevice has each of these under the same name, after __nv.
#define __ORO_OF_LIBDEVICE(Result, name, parameters) __device__ Result __##name parameters __asm__("__nv_" #name);
#define __ORO_DIRECTED(suffix, Mode, T, prefix, fused)                                                                 \
    __ORO_OF_LIBDEVICE(T, prefix##add_##suffix, (T, T))                                                                \
    __ORO_OF_LIBDEVICE(T, prefix##sub_##suffix, (T, T))                                                                \
    __ORO_OF_LIBDEVICE(T, prefix##mul_##suffix, (T, T))                                                                \
    __ORO_OF_LIBDEVICE(T, prefix##div_##suffix, (T, T))                                                                \
    __ORO_OF_LIBDEVICE(T, prefix##rcp_##suffix, (T))                                                                   \
    __ORO_OF_LIBDEVICE(T, prefix##sqrt_##suffix, (T))                                                                  \
    __ORO_OF_LIBDEVICE(T, fused##_##suffix, (T, T, T))
#define __ORO_CONVERTS(suffix, Mode, name, From, To) __ORO_OF_LIBDEVICE(To, name##_##suffix, (From))
#define __ORO_CONVERTS_BOTH_WAYS(name, Integer)                                                                        \
    __ORO_EACH_ROUNDING(__ORO_CONVERTS, float2##name, float, Integer)                                                  \
    __ORO_EACH_ROUNDING(__ORO_CONVERTS, double2##name, double, Integer)                                                \
    __ORO_EACH_ROUNDING(__ORO_CONVERTS, name##2float, Integer, float)
#define __ORO_IEEE_FMA(suffix, Mode, T) __ORO_OF_LIBDEVICE(T, fmaf_ieee_##suffix, (T, T, T))
__ORO_EACH_ROUNDING(__ORO_DIRECTED, float, f, fmaf)
__ORO_EACH_ROUNDING(__ORO_DIRECTED, double, d, fma)
__ORO_EACH_ROUNDING(__ORO_IEEE_FMA, float)
__ORO_CONVERTS_BOTH_WAYS(int, int)
__ORO_CONVERTS_BOTH_WAYS(uint, unsigned)
__ORO_CONVERTS_BOTH_WAYS(ll, long long)
__ORO_CONVERTS_BOTH_WAYS(ull, unsigned long long)
__ORO_EACH_ROUNDING(__ORO_CONVERTS, double2float, double, float)
__ORO_EACH_ROUNDING(__ORO_CONVERTS, ll2double, long long, double)
__ORO_EACH_ROUNDING(__ORO_CONVERTS, ull2double, unsigned long long, double)
__ORO_OF_LIBDEVICE(double, int2double_rn, (int))
__ORO_OF_LIBDEVICE(double, uint2double_rn, (unsigned))
__ORO_OF_LIBDEVICE(float, frsqrt_rn, (float))
__ORO_OF_LIBDEVICE(float, saturatef, (float))

namespace __oro_maths {

#define __ORO_DECLARE(name, Result, Parameters)                                                                        \
    __device__ Result(float) name##f Parameters(float) __asm__("__nv_" #name "f");                                     \
    __device__ Result(double) name Parameters(double) __asm__("__nv_" #name);
__ORO_COMMON_MATHS(__ORO_DECLARE)
__ORO_OTHER_MATHS(__ORO_DECLARE)
#undef __ORO_DECLARE

#define __ORO_DECLARE(name, Result, Parameters)                                                                        \
    __device__ Result(float) __##name##f Parameters(float) __asm__("__nv_fast_" #name "f");
__ORO_FAST_MATHS(__ORO_DECLARE)
__ORO_DECLARE(fdivide, __ORO_SAME, __ORO_TWO_NUMBERS)
#undef __ORO_DECLARE

} // namespace __oro_maths
