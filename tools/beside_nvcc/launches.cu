// With no argument, ends as soon as it has a first result. With one, prints the nanoseconds that a launch takes.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

__global__ void fill(int* out, int value, float scale) { out[threadIdx.x] = int(float(value) * scale); }

int main(int argc, char** /*argv*/) {
    int *values = nullptr, first = 0;
    cudaMalloc(&values, 32 * sizeof(int));
    fill<<<1, 32>>>(values, 21, 2);
    cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost);
    if (first != 42) return std::puts(cudaGetErrorString(cudaGetLastError())), 1;
    if (argc == 1) return std::puts("ready"), std::fflush(stdout);

    // A batch is short enough not to fill the driver's queue.
    constexpr int kBatches = 400, kLaunches = 200;
    std::vector<double> times;
    for (int batch = 0; batch < kBatches; ++batch) {
        const auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < kLaunches; ++i) fill<<<1, 32>>>(values, i, 2);
        times.push_back(std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
        if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    }
    std::sort(times.begin(), times.end());
    std::printf("%g\n", times[kBatches / 2] / kLaunches);
}
