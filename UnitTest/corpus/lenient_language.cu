// What nvcc takes, and one of the run-time compilers does not by itself.
#include "check.h"

#include <cstdint>
#include <cuda_pipeline.h>

#define SQUARE(x)                                                                                                      \
    __extension__({                                                                                                    \
        const int value = (x);                                                                                         \
        value* value;                                                                                                  \
    })
#define LAMBDA [=] __host__ __device__
#define ENTRY                                                                                                          \
    template <class T>                                                                                                 \
    __global__ void

struct Later;
template <int Scale>
int weigh(const Later* later) {
    return Scale * later->weight;
}
struct __device_builtin__ Later {
    int weight = 1;
};

struct Range {
    int first, step, last;
};

struct Fixed {
    int raw;
    __device__ operator float() const { return raw; }
    __device__ operator double() const { return raw; }
};
__device__ Fixed pow(Fixed a, Fixed b) { return {a.raw + b.raw}; }

ENTRY fill(T* to);
ENTRY fill(T* to) { *to = 1; }
template __global__ void fill<int>(int*);
__global__ void __launch_bounds__(64, 2) bounded();
__global__ void bounded() {}

__attribute__((__noinline__)) int bitsOf(std::int64_t) { return 64; }
int bitsOf(long long) { return 0; }

KERNEL {
    register const int t = threadIdx.x;
    const Range range = {.first = 3, .last = 7}, narrowed = {threadIdx.x};
    CHECK(range.step == 0 && narrowed.first == t && SQUARE(t + 1) == (t + 1) * (t + 1));
    CHECK(LAMBDA(int x) { return x + t; }(1) == t + 1);
    CHECK(pow(Fixed{2}, Fixed{3}).raw == 5 && bitsOf(5L) == 64 && __cplusplus == 201703L);

    __shared__ char pad;
    __shared__ alignas(64) Later laters[64];
    __shared__ int copies[64];
    laters[t].weight = t;
    pad = 0;
    __pipeline_memcpy_async(copies + t, out + 64 + t, 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    CHECK(weigh<2>(laters + 63 - t) == 126 - 2 * t && size_t(laters) % 64 == 0 && copies[63 - t] + pad == 0);
    CHECK(__isShared(copies) && !__isShared(out) && __isGlobal(out) && !__isLocal(copies));
}
