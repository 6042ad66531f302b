// Lanes part and come together again as in a wave that runs in lockstep.
#include "device.h"
#include "lockstep.h"

#include <deque>

namespace orochi::test {
namespace {

class Divergence : public OnDevice {
protected:
    /// ORO_TEST_KERNELS asks for more of them.
    void compareRandomKernels(const std::string& macros) {
        constexpr uint32_t kBatch = 6, kFirstSeed = 48; // 53 and 55 make a wave call as they return from nested loops
        const std::vector<int> asked = numbersIn(platform::variable("ORO_TEST_KERNELS"));
        const uint32_t end = kFirstSeed + (asked.empty() ? 2 * kBatch : asked[0]);
        for (uint32_t first = kFirstSeed; first < end && !HasFailure(); first += kBatch) {
            std::deque<LockstepKernel> kernels;
            std::string source = macros + LockstepKernel::kPrologue;
            for (uint32_t i = 0; i < kBatch; ++i)
                source += kernels.emplace_back(first + i, concat('k', first + i)).source();
            const Oro::Program program = Oro::Program::fromSource(source, inDialect("native"));
            for (uint32_t i = 0; i < kBatch; ++i) compare(kernels[i], program.kernel(concat('k', first + i)));
        }
    }

    void compare(LockstepKernel& model, const Oro::Kernel& kernel) {
        constexpr unsigned kThreads = 100;
        const std::vector<LockstepKernel::Lane> lanes =
            model.run(kThreads, static_cast<unsigned>(m_properties.warpSize));
        size_t stride = 1;
        for (const auto& lane : lanes) stride = std::max(stride, lane.masks.size());
        std::vector<uint32_t> expected;
        std::vector<uint64_t> masks;
        for (const auto& lane : lanes) {
            masks.insert(masks.end(), lane.masks.begin(), lane.masks.end());
            expected.push_back(lane.value);
            masks.resize(expected.size() * stride);
        }
        const Oro::Buffer<uint32_t> out(kThreads);
        const Oro::Buffer<uint64_t> table(masks);
        kernel(1, kThreads, nullptr, out, table, static_cast<int>(stride));
        EXPECT_EQ(out.download(), expected) << model.source();
    }

    Ints run(const std::string& source, unsigned threads) {
        const Oro::Buffer<int> out(Ints(threads, 0));
        Oro::Program::fromSource(source, inDialect("native")).kernel("k")(1, threads, nullptr, out);
        return out.download();
    }
};

TEST_P(Divergence, CallsWithoutAMaskSeeTheLanesThatAreThere) {
    if (isCuda()) GTEST_SKIP() << "NVIDIA's lanes need not be together without a mask";
    if (!isHost()) GTEST_SKIP() << "AMD's compiler may join lanes that leave a loop at different times";
    compareRandomKernels(
        "#define MASK __activemask()\n#define BALLOT(p) __ballot(p)\n#define SHUFFLE(v, lane) __shfl(v, lane)");
}

// Each lane is told the masks that the model found for it.
TEST_P(Divergence, CallsWithAMaskMeetTheLanesThatItNames) {
    compareRandomKernels(
        "#include <OrochiDevice.h>\n#define MASK oro::WaveMask(*l.masks++)\n"
        "#define BALLOT(p) (__ballot_sync(m, p) & m)\n#define SHUFFLE(v, lane) __shfl_sync(m, v, lane)");
}

TEST_P(Divergence, RecursionLambdasAndVirtualCallsHaveTheirOwnPlaces) {
    if (!isHost()) GTEST_SKIP() << "a GPU's compiler may merge these calls";
    const Ints out = run(R"(__device__ int here() { return __popcll(__ballot(1)); }
        __device__ int descend(int n) { int sum = 0; for (int i = 0; i < n && i < 1; ++i) sum = descend(n - 1); return sum + here(); }
        struct A { __device__ virtual int count() { return here(); } };
        struct B : A { __device__ int count() override { return here(); } };
        template <class F> __device__ constexpr int twice(F f) { int sum = 0; for (int i = 0; i < 2; ++i) sum += f(i); return sum; }
        static_assert(twice([](int i) { while (i < 3) ++i; return i; }) == 6, "");
        extern "C" __global__ void k(int* out) {
            const int t = threadIdx.x;
            A a; B b;
            A* const objects[] = {&a, &b, &b, &b};
            out[t] = descend(t) + 100 * objects[t]->count() + 1000 * twice([=](int i) { return (t == 0) == (i == 0) ? here() : 0; });
            switch (t) { case 0: do { case 1: out[t] += 10000 * here(); } while (false); }
        })",
                         4);
    EXPECT_EQ(out, (Ints{21104, 23307, 3309, 3310}));
}

TEST_P(Divergence, AVolatileLoopWaitsForAnotherWave) {
    const auto waveSize = static_cast<unsigned>(m_properties.warpSize);
    const Ints out = run(R"(extern "C" __global__ void k(int* out) {
            __shared__ volatile int turn;
            volatile int* const flag = out + 1;
            const int wave = threadIdx.x / warpSize;
            if (threadIdx.x == 0) turn = 3;
            __syncthreads();
            if (threadIdx.x % warpSize != 0) return;
            if (wave == 0) { again: if (*flag == 0) goto again; }
            if (wave == 1) for (; turn != 1;) {}
            while (turn != wave) continue;
            *out = *(volatile int*)out * 10 + wave;
            __threadfence();
            if (wave == 1) *flag = 1;
            turn = wave - 1;
        })",
                         4 * waveSize);
    EXPECT_EQ(out[0], 3210);
}

TEST_P(Divergence, TheHolderOfALockGetsAMaskWhileItsNeighboursSpin) {
    if (!isCuda() && !isSoftware()) GTEST_SKIP() << "on AMD's GPUs a lane cannot wait for one of its own wave";
    if (isSimulated() && platform::variable("SIMULATED_GPU_WAIT_SECONDS").empty()) { // an endless wait ends its process
        setVariable("SIMULATED_GPU_WAIT_SECONDS", "1");
        const platform::ProcessResult child = runThisTestAgain();
        EXPECT_TRUE(child.succeeded()) << child.output;
        return;
    }
    if (isCuda() && m_properties.major < 7) GTEST_SKIP() << "before Volta a lane cannot wait for one of its own warp";
    const Ints out = run(R"(extern "C" __global__ void k(int* out) {
            while (atomicCAS(out, 0, 1) != 0) {}
            atomicAdd(out + 1, __popcll(__activemask()));
            atomicExch(out, 0);
        })",
                         8);
    EXPECT_EQ(out[1], 8);
}

TEST_P(Divergence, LanesMeetInTheShufflesOfTwoBranches) {
    if (isCuda() && m_properties.major < 7) GTEST_SKIP() << "before Volta a lane cannot wait for one of its own warp";
    const Ints out = run(R"(extern "C" __global__ void k(int* out) {
            const int t = threadIdx.x;
            if (t % 2 == 0) atomicAdd(out + t, __shfl_xor_sync(0xf, t + 10, 1));
            else out[t] = -__shfl_xor_sync(0xf, t + 10, 1);
        })",
                         4);
    EXPECT_EQ(out, (Ints{11, -10, 13, -12}));
}

DEVICE_SUITE(Divergence);

} // namespace
} // namespace orochi::test
