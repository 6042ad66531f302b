// What hiprtc has built in, from clang's built-in functions and AMD's device libraries.
#pragma once

#include "maths_list.h"

using size_t = __SIZE_TYPE__;

__device__ void __assert_fail(const char*, const char*, unsigned, const char*);

#include "../device/target/base.h"

#if defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__) || defined(__gfx950__) ||                        \
    defined(__gfx9_4_generic__)
#define __HIP_NO_IMAGE_SUPPORT 1
#endif

// An image's functions take its descriptor, and a sampler's if they filter.
#define __ORO_DESCRIPTOR unsigned __attribute__((address_space(4)))*
#define __ORO_VECTOR(T, count) T __attribute__((ext_vector_type(count)))
namespace __oro_ockl {
using F2 = __ORO_VECTOR(float, 2);
using F4 = __ORO_VECTOR(float, 4);
using I2 = __ORO_VECTOR(int, 2);
using I4 = __ORO_VECTOR(int, 4);
} // namespace __oro_ockl
#define __ORO_FILTERS(name, ...)                                                                                       \
    __device__ __oro_ockl::F4 __ockl_image_##name(__ORO_DESCRIPTOR, __ORO_DESCRIPTOR, __VA_ARGS__);
#define __ORO_SAMPLES(shape, Place) __ORO_FILTERS(sample_##shape, Place) __ORO_FILTERS(sample_lod_##shape, Place, float)
#define __ORO_SHAPE(shape, Place, Gradient, Index)                                                                     \
    __ORO_SAMPLES(shape, Place)                                                                                        \
    __ORO_FILTERS(sample_grad_##shape, Place, Gradient, Gradient)                                                      \
    __device__ __oro_ockl::F4 __ockl_image_load_##shape(__ORO_DESCRIPTOR, Index);                                      \
    __device__ void __ockl_image_store_##shape(__ORO_DESCRIPTOR, Index, __oro_ockl::F4);

extern "C" {
__ORO_SHAPE(1D, float, float, int)
__ORO_SHAPE(1Da, __oro_ockl::F2, float, __oro_ockl::I2)
__ORO_SHAPE(2D, __oro_ockl::F2, __oro_ockl::F2, __oro_ockl::I2)
__ORO_SHAPE(2Da, __oro_ockl::F4, __oro_ockl::F2, __oro_ockl::I4)
__ORO_SHAPE(3D, __oro_ockl::F4, __oro_ockl::F4, __oro_ockl::I4)
__ORO_SAMPLES(CM, __oro_ockl::F4)
__ORO_SAMPLES(CMa, __oro_ockl::F4)
__ORO_FILTERS(gather4r_2D, __oro_ockl::F2)
__ORO_FILTERS(gather4g_2D, __oro_ockl::F2)
__ORO_FILTERS(gather4b_2D, __oro_ockl::F2)
__ORO_FILTERS(gather4a_2D, __oro_ockl::F2)
__device__ __oro_ockl::F4 __ockl_image_load_1Db(__ORO_DESCRIPTOR, int);
__device__ int __ockl_image_channel_order_2D(__ORO_DESCRIPTOR);
__device__ int __ockl_image_channel_data_type_2D(__ORO_DESCRIPTOR);

__device__ __attribute__((const)) size_t __ockl_get_local_size(unsigned);
__device__ __attribute__((const)) size_t __ockl_get_num_groups(unsigned);
__device__ int __ockl_wgred_add_i32(int);
__device__ int __ockl_mul24_i32(int, int);
__device__ unsigned __ockl_mul24_u32(unsigned, unsigned);
__device__ int __ockl_grid_is_valid();
__device__ void __ockl_grid_sync();
__device__ unsigned long long __ockl_steadyctr_u64();
__device__ unsigned long long __ockl_dm_alloc(unsigned long long);
__device__ void __ockl_dm_dealloc(unsigned long long);
}

#define __ORO_AXIS_x 0
#define __ORO_AXIS_y 1
#define __ORO_AXIS_z 2
#define __ORO_REGISTER_threadIdx(axis) __builtin_amdgcn_workitem_id_##axis()
#define __ORO_REGISTER_blockIdx(axis) __builtin_amdgcn_workgroup_id_##axis()
#define __ORO_REGISTER_blockDim(axis) unsigned(__ockl_get_local_size(__ORO_AXIS_##axis))
#define __ORO_REGISTER_gridDim(axis) unsigned(__ockl_get_num_groups(__ORO_AXIS_##axis))
#define __ORO_READ_INDEX(name, axis) __ORO_REGISTER_##name(axis)

__ORO_DEVICE void __syncthreads() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// The library's sum has no barrier in a block of one wave.
__ORO_DEVICE int __syncthreads_count(int predicate) {
    __syncthreads();
    return __ockl_wgred_add_i32(predicate != 0);
}
__ORO_DEVICE int __syncthreads_and(int predicate) { return __syncthreads_count(predicate == 0) == 0; }
__ORO_DEVICE int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
__ORO_DEVICE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
__ORO_DEVICE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
__ORO_DEVICE void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }
__ORO_DEVICE long long clock64() { return static_cast<long long>(__builtin_readcyclecounter()); }
__ORO_DEVICE long long wall_clock64() { return static_cast<long long>(__ockl_steadyctr_u64()); }

namespace __oro_maths {

#define __ORO_RENAMED(name, ofOcml, Result, Parameters)                                                                \
    __device__ Result(float) name##f Parameters(float) __asm__("__ocml_" #ofOcml "_f32");                              \
    __device__ Result(double) name Parameters(double) __asm__("__ocml_" #ofOcml "_f64");
#define __ORO_DECLARE(name, Result, Parameters) __ORO_RENAMED(name, name, Result, Parameters)
__ORO_COMMON_MATHS(__ORO_DECLARE)
#undef __ORO_DECLARE

// ocml gives a second result in private memory.
#define __ORO_PRIVATE __attribute__((address_space(5)))
#define __ORO_GIVES_PRIVATE(T) (T, __ORO_PRIVATE T*)
#define __ORO_TWO_GIVE_PRIVATE(T) (T, T, __ORO_PRIVATE int*)
__ORO_RENAMED(cyl_bessel_i0, i0, __ORO_SAME, __ORO_ONE_NUMBER)
__ORO_RENAMED(cyl_bessel_i1, i1, __ORO_SAME, __ORO_ONE_NUMBER)
__ORO_RENAMED(normcdf, ncdf, __ORO_SAME, __ORO_ONE_NUMBER)
__ORO_RENAMED(normcdfinv, ncdfinv, __ORO_SAME, __ORO_ONE_NUMBER)
__ORO_RENAMED(norm3d, len3, __ORO_SAME, __ORO_THREE_NUMBERS)
__ORO_RENAMED(rnorm3d, rlen3, __ORO_SAME, __ORO_THREE_NUMBERS)
__ORO_RENAMED(norm4d, len4, __ORO_SAME, __ORO_FOUR_NUMBERS)
__ORO_RENAMED(rnorm4d, rlen4, __ORO_SAME, __ORO_FOUR_NUMBERS)
__ORO_RENAMED(exponentOf, ilogb, __ORO_INT, __ORO_ONE_NUMBER)
__ORO_RENAMED(fractionOf, modf, __ORO_SAME, __ORO_GIVES_PRIVATE)
__ORO_RENAMED(sineOf, sincos, __ORO_SAME, __ORO_GIVES_PRIVATE)
__ORO_RENAMED(sineOfTurns, sincospi, __ORO_SAME, __ORO_GIVES_PRIVATE)
__ORO_RENAMED(remainderOf, remquo, __ORO_SAME, __ORO_TWO_GIVE_PRIVATE)

template <class Second, class Function, class... Numbers>
__ORO_DEVICE auto withSecond(Second* second, Function function, Numbers... numbers) {
    Second given;
    const auto first = function(numbers..., (__ORO_PRIVATE Second*)&given);
    *second = given;
    return first;
}

/// A Bessel function from its orders 0 and 1. For J, that is stable only while the order is below x.
__ORO_FALLBACK double recurUp(int order, double x, double below, double value) {
    if (order <= 0) return order == 0 ? below : __builtin_nan("");
    for (int k = 1; k < order && !__builtin_isinf(value); ++k) {
        const double above = 2 * k / x * value - below;
        below = value, value = above;
    }
    return value;
}

/// Above that, each ratio of neighbouring orders follows from the next, and a far start is soon forgotten.
__ORO_FALLBACK double besselJ(int order, double x) {
    if (order <= 1 || !(fabs(x) < order)) return recurUp(order, x, j0(x), j1(x));
    const int stable = int(fabs(x));
    double ratio = 0, product = 1;
    for (int k = 2 * order + 20; k > stable; --k) {
        ratio = x / (2.0 * k - x * ratio);
        if (k <= order) product *= ratio;
    }
    return product * recurUp(stable, x, j0(x), j1(x));
}

#define __ORO_FROM_OTHERS(T, f)                                                                                        \
    __ORO_DEVICE T sqrt##f(T x) { return __builtin_elementwise_sqrt(x); }                                              \
    __ORO_DEVICE int ilogb##f(T x) { return x != x ? -2147483647 - 1 : exponentOf##f(x); }                             \
    __ORO_DEVICE long long llrint##f(T x) { return static_cast<long long>(rint##f(x)); }                               \
    __ORO_DEVICE long long llround##f(T x) { return static_cast<long long>(round##f(x)); }                             \
    __ORO_DEVICE T frexp##f(T x, int* exponent) {                                                                      \
        *exponent = __builtin_amdgcn_frexp_exp##f(x);                                                                  \
        return __builtin_amdgcn_frexp_mant##f(x);                                                                      \
    }                                                                                                                  \
    __ORO_DEVICE T modf##f(T x, T* whole) { return withSecond(whole, fractionOf##f, x); }                              \
    __ORO_DEVICE T remquo##f(T a, T b, int* quotient) { return withSecond(quotient, remainderOf##f, a, b); }           \
    __ORO_DEVICE void sincos##f(T x, T* sine, T* cosine) { *sine = withSecond(cosine, sineOf##f, x); }                 \
    __ORO_DEVICE void sincospi##f(T x, T* sine, T* cosine) { *sine = withSecond(cosine, sineOfTurns##f, x); }          \
    __ORO_DEVICE T jn##f(int order, T x) { return T(besselJ(order, x)); }                                              \
    __ORO_DEVICE T yn##f(int order, T x) { return T(recurUp(order, x, y0(x), y1(x))); }
__ORO_FROM_OTHERS(float, f)
__ORO_FROM_OTHERS(double, )

__device__ float __sinf(float) __asm__("__ocml_native_sin_f32");
__device__ float __cosf(float) __asm__("__ocml_native_cos_f32");
__ORO_DEVICE float __tanf(float x) { return __sinf(x) * __builtin_amdgcn_rcpf(__cosf(x)); }
__ORO_DEVICE void __sincosf(float x, float* sine, float* cosine) { *sine = __sinf(x), *cosine = __cosf(x); }
__ORO_DEVICE float __expf(float x) { return __builtin_amdgcn_exp2f(x * 1.44269504F); }
__ORO_DEVICE float __exp10f(float x) { return __builtin_amdgcn_exp2f(x * 3.32192809F); }
__ORO_DEVICE float __log2f(float x) { return log2f(x); }
__ORO_DEVICE float __logf(float x) { return log2f(x) * 0.693147181F; }
__ORO_DEVICE float __log10f(float x) { return log2f(x) * 0.301029996F; }
__ORO_DEVICE float __powf(float x, float y) { return powf(x, y); }
__ORO_DEVICE float __fdividef(float a, float b) { return a / b; }

} // namespace __oro_maths
