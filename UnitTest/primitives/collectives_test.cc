// The wave and block layers, in a user's kernel.
#include "primitives_fixture.h"

namespace orochi::test {
namespace {

constexpr const char* kCollectivesSource = R"(
#include <OrochiCollectives.h>
struct Append { // it does not commute
    __device__ uint2 operator()(uint2 a, uint2 b) const { return make_uint2(a.x * b.x, a.y * b.x + b.y); }
};
struct ByLowBits {
    __device__ bool operator()(unsigned a, unsigned b) const { return a % 8 < b % 8; }
};
extern "C" __global__ void all(const unsigned* in, unsigned* out) {
    __shared__ unsigned items[THREADS * 3];
    const unsigned t = threadIdx.y * blockDim.x + threadIdx.x;
    const uint2 own = make_uint2(3, in[t]), start = make_uint2(1, 7);
    uint2 total;
    out[t] = oro::blockInclusiveScan<THREADS>(own, Append()).y;
    out[THREADS + t] = oro::blockExclusiveScan<THREADS>(own, start, Append(), &total).y;
    out[2 * THREADS + t] = total.y;
    out[3 * THREADS + t] = oro::blockReduce<THREADS>(own, Append(), THREADS - 5).y;
    if (t < oro::kWaveSize) {
        out[4 * THREADS + t] = oro::waveExclusiveScan(own, start, Append()).y;
        out[5 * THREADS + t] = oro::waveSort(in[t], ByLowBits());
    }
    for (unsigned i = t; i < THREADS * 3; i += THREADS) items[i] = in[i];
    oro::blockSort<THREADS, 3>(items, THREADS * 3 - 7, ByLowBits());
    for (unsigned i = t; i < THREADS * 3; i += THREADS) out[6 * THREADS + i] = items[i];
})";

using Collectives = WithPrimitives;

TEST_P(Collectives, AgreeWithTheStandardLibrary) {
    const auto append = [](uint32_t a, uint32_t b) { return a * 3 + b; };
    const auto byLowBits = [](uint32_t a, uint32_t b) { return a % 8 < b % 8; };
    const auto wave = static_cast<size_t>(m_properties.warpSize);
    for (const size_t threads : {64U, 200U, 1024U}) {
        const std::vector<uint32_t> items = randomBytes<uint32_t>(3 * threads);
        const Guarded<uint32_t> in(items), out(9 * threads);
        compile(concat("#define THREADS ", threads, kCollectivesSource),
                "all")(1, dim3(8, static_cast<unsigned>(threads / 8)), nullptr, in.data(), out.data());
        std::vector expected(9 * threads, poison<uint32_t>());
        const auto row = [&](size_t index) { return expected.data() + index * threads; };
        std::partial_sum(items.data(), items.data() + threads, row(0), append);
        for (size_t t = 0; t < threads; ++t) row(1)[t] = std::accumulate(items.data(), items.data() + t, 7U, append);
        std::fill(row(2), row(3), std::accumulate(items.data(), items.data() + threads, 7U, append));
        std::fill(row(3), row(4), row(0)[threads - 6]);
        std::copy_n(row(1), wave, row(4));
        std::stable_sort(row(5), std::copy_n(items.data(), wave, row(5)), byLowBits);
        std::stable_sort(row(6), std::copy(items.begin(), items.end(), row(6)) - 7, byLowBits);
        EXPECT_EQ(out.first(expected.size()), expected) << threads;
    }
}

DEVICE_SUITE(Collectives);

} // namespace
} // namespace orochi::test
