// The software GPU's own costs.
#include "bench.h"

#include <Orochi/platform/files.h>

#include <thread>

namespace orochi::bench {
namespace {

constexpr const char* kHostSource = R"(
extern "C" __global__ void saxpy(float* y, const float* x, float a) { const unsigned i = blockIdx.x * blockDim.x + threadIdx.x; y[i] += a * x[i]; }
extern "C" __global__ void barriers(int* out, int n) { for (int i = 0; i < n; ++i) __syncthreads(); }
extern "C" __global__ void shuffles(int* out, int n) { int v = threadIdx.x; for (int i = 0; i < n; ++i) v = __shfl_xor(v, 1); *out = v; }
extern "C" __global__ void divergent(int* out, int n) {
    int v = threadIdx.x;
    for (int i = 0; i < n; ++i) { if (threadIdx.x & 4) v += __shfl_xor(v, 1); else v ^= __shfl_xor(v, 2); }
    *out = v;
}
extern "C" __global__ void tiles(int* out, int n) {
    __shared__ int tile[256];
    int v = threadIdx.x;
    for (int i = 0; i < n; ++i) {
        tile[threadIdx.x] = v;
        __syncthreads();
        for (int j = 0; j < 16; ++j) v += tile[(threadIdx.x + j * 17) % 256];
        __syncthreads();
    }
    *out = v;
})";

template <class Action>
Timed finished(Action action) {
    return
        [=] { return hostMicroseconds([&] { action(), Oro::check(oroDeviceSynchronize(), "oroDeviceSynchronize"); }); };
}

int peakKibibytes() {
    const std::string status = platform::readFile("/proc/self/status", 1U << 20U).value_or("VmHWM: 0");
    return numbersIn(status.substr(status.find("VmHWM"))).front();
}

} // namespace

void benchHostDevice(Bench& bench) {
    int serial = 0;
    bench.compare("host/compile", finished([&] { Oro::Program::fromSource(concat(kHostSource, "// ", ++serial)); }));
    const Oro::Program program = Oro::Program::fromSource(kHostSource);
    const auto cores = static_cast<unsigned>(bench.device->properties().multiProcessorCount);

    const Oro::Buffer<int> out(1);
    constexpr int kSteps = 100;
    for (const char* name : {"barriers", "shuffles", "divergent", "tiles"})
        bench.compare(concat("host/", name, "-per-thread"),
                      finished([&, kernel = program.kernel(name)] { kernel(8 * cores, 256, nullptr, out, kSteps); }),
                      "", nullptr, 8.0 * 256 * kSteps);
    if (bench.wants("host/memory")) {
        const auto peakAfter = [&](unsigned blocks) {
            return finished([&] { program.kernel("barriers")(blocks, 256, nullptr, out, 1); })(), peakKibibytes();
        };
        const int small = peakAfter(100);
        bench.addRemark("host/memory",
                        concat("the peak grows by ", peakAfter(100000) - small, " KiB from 100 blocks to 100000"));
    }

    constexpr size_t kCount = size_t{1} << 24U;
    std::vector<float> hostX(kCount, 1), hostY(kCount, 1);
    const Oro::Buffer<float> x(hostX), y(hostY);
    const auto plainLoop = [&] {
        std::vector<std::thread> threads;
        for (size_t core = 0; core < cores; ++core)
            threads.emplace_back([to = hostY.data(), from = hostX.data(), first = kCount * core / cores,
                                  end = kCount * (core + 1) / cores] {
                for (size_t i = first; i < end; ++i) to[i] += 2 * from[i];
            });
        for (std::thread& thread : threads) thread.join();
    };
    bench.compare("host/saxpy",
                  finished([&, kernel = program.kernel("saxpy")] { kernel(kCount / 256, 256, nullptr, y, x, 2.0F); }),
                  "plain loop", finished(plainLoop));
}

} // namespace orochi::bench
