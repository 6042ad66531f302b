// The kernel language. Each expected value is worked out on the host, so all devices give the same integers.
#include "device.h"

namespace orochi::test {
namespace {

class Language : public OnDevice {
protected:
    // Runs a kernel body in which `t` is the thread's number in the grid, and checks `out[t]`.
    template <class Expected>
    void check(const std::string& body, dim3 grid, dim3 block, Expected expected, unsigned sharedBytes = 0) {
        const std::string source = R"(#include <OrochiDevice.h>
            __constant__ int primes[3] = {2, 3, 5};
            __device__ unsigned ticket;
            extern "C" __global__ void k(int* out) {
                const int local = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
                const int t = local + blockDim.x * blockDim.y * blockDim.z * (blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z));
            )" + body + "\n}";
        Ints wanted(size_t{grid.x} * grid.y * grid.z * block.x * block.y * block.z, 0);
        const Oro::Buffer<int> out(wanted);
        for (size_t t = 0; t < wanted.size(); ++t) wanted[t] = expected(static_cast<int>(t));
        compile(source, "k").withSharedMemory(sharedBytes)(grid, block, nullptr, out);
        EXPECT_EQ(out.download(), wanted);
    }

    int wave() const { return m_properties.warpSize; }
};

TEST_P(Language, GridsHaveThreeDimensions) {
    check("out[t] = t * primes[threadIdx.z] + (warpSize == oro::kWaveSize);", {2, 3, 2}, {5, 2, 3}, [](int t) {
        return t * Ints{2, 3, 5}[static_cast<size_t>(t % 30 / 10)] + 1;
    });
}

TEST_P(Language, SharedMemoryAndBarriers) {
    check(R"(__shared__ int fixed[200];
             extern __shared__ int sized[];
             fixed[local] = t; sized[local] = 2 * t;
             __syncthreads();
             const int sum = fixed[199 - local] + sized[(local + 1) % 200];
             const int count = __syncthreads_count(local % 3 == 0);
             const int all = __syncthreads_and(local < 200), none = __syncthreads_and(local != 7), any = __syncthreads_or(local == 199);
             out[t] = sum + count * 10000 + (all != 0) + 2 * (none != 0) + 4 * (any != 0);)",
          3, 200, [](int t) { return t / 200 * 600 + 199 - t % 200 + 2 * ((t + 1) % 200) + 670005; }, 800);
}

TEST_P(Language, WaveOperations) {
    const int w = wave();
    check(R"(struct Pair { long long wide; char narrow; };
             const Pair got = oro::shuffle(Pair{(long long)t << 33, char(t)}, 3);
             out[t] = int(got.wide >> 33) + (got.narrow == char(got.wide >> 33)) + oro::shuffleUp(t, 2) + oro::shuffleDown(t, 1) + oro::shuffleXor(t, 5);
             out[t] += 1000 * oro::popCount(oro::WaveMask(oro::ballot(t % 2 == 1) & oro::lanesBelow()));
             out[t] += 100000 * (oro::anyLane(oro::laneIndex() == oro::kWaveSize - 1) + 2 * oro::allLanes(oro::laneIndex() != 9));)",
          2, 128, [w](int t) {
              return t / w * w + 4 + (t % w >= 2 ? t - 2 : t) + (t % w + 1 < w ? t + 1 : t) + (t ^ 5) +
                     1000 * (t % w / 2) + 100000;
          });
}

TEST_P(Language, Atomics) {
    check(R"(__shared__ int s[6]; __shared__ unsigned u; __shared__ float f; __shared__ unsigned long long wide;
             if (local == 0) { s[0] = s[2] = s[3] = s[5] = 0; s[1] = 999; s[4] = -1; u = 0; f = 0; wide = 0; }
             __syncthreads();
             atomicAdd(s, local); atomicMin(s + 1, local + 5); atomicMax(s + 2, local); atomicOr(s + 3, 1 << local % 8);
             atomicAnd(s + 4, ~(1 << local % 4)); atomicInc(&u, 9); atomicAdd(&f, 0.5f); atomicAdd(&wide, 1ULL << 32);
             for (int seen = 0, old; (old = atomicCAS(s + 5, seen, seen + 2)) != seen;) seen = old;
             __syncthreads();
             out[t] = local < 6 ? s[local] : local == 6 ? u : local == 7 ? int(f) : int(wide >> 32);)",
          1, 96, [](int t) { return t < 8 ? Ints{4560, 5, 95, 255, -16, 192, 6, 48}[static_cast<size_t>(t)] : 96; });
}

TEST_P(Language, BitsMathsAndVectors) {
    const Ints expected = {8, 20, 5, 0x0ff00000, 0x04030605, 0x23456789, 1, 0x3f800000, 2, -3, 12, 8, 3, 1000, 7, 16};
    check(R"(const unsigned x = 0xff0 + out[t];
             const float one = 1 + out[t];
             const float4 v = make_float4(one, 2, 3, 4);
             const int results[] = {int(__popc(x)), int(__clz(x)), int(__ffs(x)), int(__brev(x)), int(__byte_perm(0x04030201, 0x08070605, 0x3254)),
                 int(__funnelshift_l(0x9abcdef0, 0x12345678, 4)), int(__umulhi(x << 20, 2)), __float_as_int(one), __float2int_rn(one * 2.5f),
                 int(floorf(-2.5f * one)), int(sqrtf(144 * one)), int(exp2f(3 * one) + 0.5f), min(max(3, 1), 7), int(1000 * fabs(cos(one - 1.0))),
                 int(v.z + v.w), int(alignof(float4))};
             out[t] = results[t];)",
          1, 16, [&](int t) { return expected[static_cast<size_t>(t)]; });
}

// hiprtc 6.3.3 miscompiles these two.

TEST_P(Language, TheComplementOfAWidenedWordHasItsHighBits) {
    const Oro::Buffer<uint64_t> wide(std::vector<uint64_t>{1});
    const Oro::Buffer<uint32_t> narrow(std::vector<uint32_t>{3});
    compile("__global__ void k(size_t* a, unsigned* b) { a[threadIdx.x] |= ~size_t(b[threadIdx.x]); }",
            "k")(1, 1, nullptr, wide, narrow);
    EXPECT_EQ(wide.download()[0] >> 32U, 0xffffffffU);
}

TEST_P(Language, AWidenedByteIsDividedAsUnsigned) {
    check("out[t] = unsigned((signed char)(out[t] - 2)) / (unsigned char)(out[t] * 3 + 2);", 1, 2,
          [](int) { return 0x7fffffff; });
}

TEST_P(Language, BlocksLookBackAtEarlierOnes) {
    check(R"(const unsigned mine = atomicAdd(&ticket, 1);
             int before = 0;
             while (mine != 0 && (before = oro::loadAcquire(out + mine - 1)) == 0) {}
             oro::storeRelease(out + mine, before + 3);)",
          500, 1, [](int t) { return 3 * (t + 1); });
}

TEST_P(Language, PrintfReachesStandardOutput) {
    const Oro::Kernel kernel =
        compile(R"(extern "C" __global__ void k() { printf("%s %d %.1f\n", "lane", 7, 2.5); })", "k");
    testing::internal::CaptureStdout();
    kernel(1, 2, nullptr);
    EXPECT_ORO(oroDeviceSynchronize());
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "lane 7 2.5\nlane 7 2.5\n");
}

DEVICE_SUITE(Language);

} // namespace
} // namespace orochi::test
