// Built for Windows, and run against a fake of NVIDIA's driver that prints what it receives.
#include <hip/hip_runtime.h>

#include <cstdio>

static_assert(sizeof(long) == 4, "every pass has Windows's data model");

struct Pair {
    char tag;
    long number;
};

__global__ void fill(long* to, long value, size_t count, Pair pair) {
    if (threadIdx.x < count) to[threadIdx.x] = value + pair.number;
}

int main() {
    long* onDevice = nullptr;
    long first = 0;
    if (hipMalloc(&onDevice, 64 * sizeof(long)) != hipSuccess) return 1;
    fill<<<2, 64>>>(onDevice, -5, size_t{1} << 40U, {'p', 47});
    if (hipGetLastError() != hipSuccess) return 2;
    if (hipMemcpy(&first, onDevice, sizeof first, hipMemcpyDeviceToHost) != hipSuccess) return 3;
    std::printf("result %ld\n", first);
}
