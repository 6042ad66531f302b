#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>

#include <chrono>
#include <cstdio>

int main(int argc, char** argv) {
    thrust::device_vector<unsigned> keys(argc > 1 ? atoi(argv[1]) : 1000);
    const auto start = std::chrono::steady_clock::now();
    for (unsigned round = 1; round <= 100; ++round) {
        thrust::tabulate(keys.begin(), keys.end(), [=] __device__(unsigned i) { return (i + round) * 2654435761U; });
        thrust::sort(keys.begin(), keys.end());
    }
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    std::printf("%.2f ms a round, sorted: %d\n", 10 * time.count(), thrust::is_sorted(keys.begin(), keys.end()));
}
