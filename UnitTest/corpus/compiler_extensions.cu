// What one of nvcc and hipcc takes, and the other's run-time compiler does not.
#include "check.h"

#include <hip/hip_runtime.h>

struct Shape {
    __device__ virtual int sides() const = 0;
    __device__ virtual ~Shape() {}
};
struct Triangle : Shape {
    __device__ int sides() const override { return 3; }
};

KERNEL {
    __shared__ int perLane[warpSize];
    const uint3 own = threadIdx;
    const auto twice = [] __host__ __device__(int x) { return 2 * x; };
    CHECK(own.x == threadIdx.x && twice(sizeof perLane) == 8 * __AMDGCN_WAVEFRONT_SIZE);
    const __int128 wide = __int128(1ULL << 63) * (8 + ZERO);
    CHECK(int(wide >> 64) == 4 && __ffsll(size_t(8 + ZERO) << 32) == 36);
    CHECK(__builtin_ctz(24 + ZERO) == 3 && __builtin_popcountll(~0ULL) == 64 && __builtin_inff() > 1e38F);
    float sine = 1, cosine = 0;
    sincos(float(ZERO), &sine, &cosine);
    CHECK(sine == 0 && cosine == 1);
    sincospi(0.5F + ZERO, &sine, &cosine);
    CHECK(sine == 1 && cosine == 0);
#ifdef __AMDGCN__
    __shared__ int common;
    const void* const volatile places[] = {&common, &sine, out};
    for (int i = 0; i < 3; ++i)
        CHECK(__isShared(places[i]) == (i == 0) && __isLocal(places[i]) == (i == 1) &&
              __isGlobal(places[i]) == (i == 2));
#endif
    const Shape* const shape = new Triangle;
    CHECK(shape->sides() == 3);
    delete shape;
}
