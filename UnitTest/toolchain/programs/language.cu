// What only a whole program has. It prints the line of each check that fails, and then "done".
#include <cooperative_groups.h>
#include <cuda_fp16.h>

#include <climits>
#include <cmath>
#include <cstdio>

#define CHECK(...) ((__VA_ARGS__) ? 0 : printf("line %d\n", __LINE__))

__managed__ int managed = 5;
__constant__ float scales[2] = {2, 3};
static __device__ int hidden = 7;
template <class T>
__device__ T perType = T(4);

struct Empty {};
struct Nothing {
    __device__ void operator()(int) const {}
};
struct alignas(16) Wide {
    char tag;
    double value;
};

static __global__ void parameters(bool flag, Empty, char letter, Wide wide, short number, half small, float3 point) {
    CHECK(flag && letter == 'x' && wide.tag == 'w' && wide.value == 2.5 && number == -3);
    CHECK(float(small) == 1.5F && point.z == 3);
}

namespace {
template <class Function>
__global__ void __launch_bounds__(64) each(Function function) {
    function(int(threadIdx.x));
}
} // namespace

__global__ void reverse(int* values) {
    extern __shared__ int words[];
    extern __shared__ float4 sameMemory[];
    words[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = words[blockDim.x - 1 - threadIdx.x];
    CHECK(__syncthreads_count(threadIdx.x % 2) == 32 && __syncthreads_and(1) && !__syncthreads_or(0));
    CHECK(static_cast<void*>(sameMemory) == words && size_t(words) % 16 == 0);
}

struct Shape {
    __device__ virtual ~Shape() {}
    __device__ virtual int corners() const = 0;
};
struct Square : Shape {
    __device__ int corners() const override { return 4; }
};

__device__ int isNowhereDefined();
__device__ int isNeverCalled() { return isNowhereDefined(); }

__global__ void library(int two) {
    const float x = float(two);
    CHECK(fabs(std::exp(two) - 7.38905609893065) < 1e-12 && std::pow(two, 3) == 8 && std::sqrt(x * x) == 2);
    CHECK(sizeof(sin(x)) == 4 && sizeof(std::sin(two)) == 8 && std::isnan(sqrtf(-x)) && std::abs(-two) == 2);
    CHECK(fabs(jn(5, 1.0 * two) - 0.00703962975587169) < 1e-12 && fabs(yn(3, 1.0 * two) + 1.12778377684043) < 1e-10);
    CHECK(int(x * 1e20F) == INT_MAX && unsigned(-x) == 0);
    float whole = 0;
    int exponent = 0;
    CHECK(modff(x + 0.5F, &whole) == 0.5F && whole == 2 && frexpf(x, &exponent) == 0.5F && exponent == 2);
    int word = 1, expected = 3;
    __shared__ int cell;
    __nv_atomic_store_n(&cell, word, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
    CHECK(__nv_atomic_fetch_add(&cell, two, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE) == 1);
    CHECK(__nv_atomic_compare_exchange_n(&cell, &expected, 9, false, __NV_ATOMIC_RELAXED, __NV_ATOMIC_RELAXED));
    CHECK(__nv_atomic_load_n(&cell, __NV_ATOMIC_ACQUIRE) == 9);
    const Square square;
    const Shape* volatile shape = &square;
    CHECK(shape->corners() == 4);
}

// It runs before main.
static const struct Early {
    Early() {
        each<<<1, 1>>>([] __device__(int) { managed += hidden; });
        cudaDeviceSynchronize();
    }
} early;

int main() {
    CHECK(managed == 12);
    parameters<<<1, 1>>>(true, {}, 'x', {'w', 2.5}, -3, __float2half(0.5F) * half(3), make_float3(1, 2, 3));
    library<<<1, 1>>>(2);

    int *values = nullptr, results[64] = {};
    const int eight = 8;
    cudaMalloc(&values, sizeof results);
    cudaMemcpyToSymbol(hidden, &eight, sizeof eight);
    cudaMemcpyToSymbol(perType<int>, &eight, sizeof eight);
    const auto onHost = [](int i) { return i; };
    each<<<1, 64>>>([=] __device__(int i) { values[i] = int(scales[1]) * i + hidden + perType<int>; });
    each<<<1, 64>>>([=] __device__(int i) { values[i] += __shfl_xor_sync(~0U, i, 1) + warpSize; });
    reverse<<<1, 64, sizeof results>>>(values);
    CHECK(cudaMemcpy(results, values, sizeof results, cudaMemcpyDeviceToHost) == cudaSuccess);
    CHECK(results[onHost(0)] == 3 * 63 + 16 + 62 + 32 && rsqrtf(4) == 0.5F);

    cudaFuncAttributes attributes;
    CHECK(cudaFuncGetAttributes(&attributes, each<Nothing>) == cudaSuccess && attributes.maxThreadsPerBlock == 64);
    return printf("done\n") < 0;
}
