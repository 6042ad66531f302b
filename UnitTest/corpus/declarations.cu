// Every legal way to declare a kernel or shared memory.
#include "check.h"

namespace first {
struct Options {
    int scale;
};
__global__ void same(int) {}
__global__ void declaredHere(Options);
inline namespace v2 {
__global__ void same(float, int* = nullptr) {}
} // namespace v2
} // namespace first

namespace second::inner {
__global__ void same(int = 1) {}
__global__ void same(char, int = int{2} < 3) {}
} // namespace second::inner

__global__ void first::declaredHere(Options options) { static_cast<void>(options.scale); }

template <class T, int N = int{4}, class U = T>
__global__ void __launch_bounds__(N * 32) generic(T*) {}
template __global__ void generic<int>(int*);

__global__ auto trailing(int* out) -> void { *out = 1; }
__global__ void(parenthesised)(int*) {}
static __global__ __launch_bounds__(64, 1) void bounded() {}

struct Unique {
    int* items;
    Unique(const Unique&) = delete;
};
__global__ void takesUnique(Unique unique) { *unique.items = 2; }

__device__ void k(int* place, int value) { *place = value; }

extern __shared__ int outside[];
extern __shared__ int outside[];
__shared__ int everyones;

template <class T, int N>
struct Row {
    T items[N];
};

KERNEL {
    extern __shared__ int a[], b[];
    extern __shared__ int a[];
    extern __shared__ Row<int, 2> rows[];
    extern __shared__ __align__(16) int table[][4], *pointers[];
    __shared__ struct { int x, y; } pair;
    static __shared__ int one, many[2];
    const int t = threadIdx.x;
    k(a + t, t);
    if (t == 0) everyones = pair.x = one = many[1] = 5;
    __syncthreads();
    CHECK(b[63 - t] == 63 - t && outside[t] == t && rows[t / 2].items[t % 2] == t && table[t / 4][t % 4] == t);
    CHECK(static_cast<void*>(pointers) == outside && everyones + pair.x + one + many[1] == 20);
}
