// What nvcc accepts and clang does not. It prints 1064.
#include <cstdio>

// A call before a closing bracket declares no function.
constexpr int one() { return 1; }
int listed[one()] = {one()};

struct Counter {
    int count = 5;
};

template <class T, int Size>
struct Box {
    T value;

    __host__ __device__ T twice() const;
    template <int Number>
    static __device__ int give() {
        return Number;
    }
    template <int Factor>
    __device__ T times() const {
        return value * Factor;
    }
};

template <class T, int Size>
T Box<T, Size>::twice() const {
    return 2 * value;
}

__host__ __device__ int square(int x);
int square(int x) { return x * x; }

template <class T>
__device__ int tripled(T box) {
    return box.times<3>() + Box<T, 2>::give<0>();
}

#define ROUNDS 4

__global__ void kernel(int* out) {
    static_assert(__CUDA_ARCH__ >= 500, "the host's pass does not have this macro");
    __shared__ Counter counter, counters[2];
    __shared__ alignas(64) char bytes[3];
    if (threadIdx.x + threadIdx.y == 0) counter.count = counters[1].count = 0;
    __syncthreads();
    unsigned lane = 0;
    asm("mov.u32 %0, %laneid;" : "=r"(lane));
#pragma unroll ROUNDS
    for (register int i = 0; i < ROUNDS; ++i) atomicAdd(&counter.count, int(lane));
    __syncthreads();
    const Box<int, 1> box = {2};
    const float narrowed[] = {counters[1].count};
    if (threadIdx.x + threadIdx.y != 0) return;
    *out = counter.count * 2 + square(9) + box.twice() + tripled(box) + int(narrowed[0]) + int(size_t(bytes) % 64) + 13;
}

int main() {
    int *out = nullptr, result = 0;
    cudaMalloc(&out, sizeof result);
    // clang-format off
    kernel << <1, {4, 4} >> >(out);
    // clang-format on
    cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
    std::printf("%d\n", result);
}
