// A kernel's own names win, and ours are still there where its own are not compiled.
#include "check.h"

#include <cmath>

#ifdef NEVER
typedef unsigned char uint;
struct float3 {};
#define FLT_MAX 0
#endif
#ifndef M_E
#define M_E 2.5F
#endif
#ifndef DBL_DIG
#define DBL_DIG 1
#endif
#define TWICE(block)                                                                                                   \
    for (int i = 0; i < 2; ++i) block
#define JOIN(a, b) a##b

typedef unsigned long long uint64_t;
struct Box {
    int half;
};
constexpr int half = 2, RAND_MAX = 3;
namespace colours {
struct ushort;
__device__ int redOf(ushort colour);
struct ushort {
    int red;
};
__device__ int redOf(ushort colour) { return colour.red; }
} // namespace colours
using namespace colours;

template <class T>
__device__ T saturate(T x) {
    return x > 255 ? 255 : x;
}
template <class Vector, class = decltype(Vector().z)>
__device__ float operator*(const Vector& a, const Vector& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
struct Complex {
    float re, im;
    __device__ Complex(float2 parts) : re(parts.x), im(parts.y) {}
};
__device__ Complex operator*(Complex a, Complex b) {
    return make_float2(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}
__device__ float atomicMin(float*, float) { return 42; }

KERNEL {
    CHECK(sizeof(uint) == 4 && sizeof(float3) == 12 && FLT_MAX > 1 && M_E > 2.7 && DBL_DIG == 1);
    int count = 0;
    TWICE({
        ++count;
        ++count;
    });
    CHECK(count == 4 && Box{1}.half == 1);
    CHECK(half == 2 && RAND_MAX == 3 && redOf(ushort{4}) == 4 && uint8_t(257) == 1 && uint64_t(1) == 1);
    CHECK(__half2float(__float2half(0.5F)) == 0.5F && JOIN(__po, pc)(7) == 3);
    CHECK(saturate(300.0F) == 255 && make_float3(1, 2, 3) * make_float3(4, 5, 6) == 32);
    CHECK((make_float2(0, 1) * make_float2(0, 1)).re == -1 && __shfl_down_sync(~0U, 2.5F, count) == 2.5F);
    float least = 0;
    CHECK(atomicMin(&least, 1) == 42 && atomicMin(out + 2, 5) == 0);
}
