// The order in which waves and blocks run.
#include "simulated.h"

#include <numeric>

namespace orochi::test {
namespace {

class Order : public Simulated {
protected:
    /// What this test prints between brackets in a child process with a seed.
    static std::string printedWithSeed(const char* seed) {
        platform::setVariable("SIMULATED_GPU_SEED", seed);
        setVariable("ORO_TEST_CHILD", "1");
        const platform::ProcessResult child = runThisTestAgain();
        platform::setVariable("ORO_TEST_CHILD", nullptr);
        EXPECT_TRUE(child.succeeded()) << child.output;
        const size_t start = child.output.find('<');
        return child.output.substr(start + 1, child.output.find('>') - start - 1);
    }

    static bool isChild() { return !platform::variable("ORO_TEST_CHILD").empty(); }

    static void print(const Words& words) {
        std::string text;
        for (const uint32_t word : words) text += concat(word, ' ');
        std::printf("<%s>\n", text.c_str());
    }

    void expectSeedsToDecide(const std::string& body, unsigned threads, unsigned blocks,
                             const std::string& unseeded) const {
        if (isChild()) {
            const Words words = run(kernelWith(body), threads, blocks);
            return print(Words(words.begin() + 1, words.begin() + 9));
        }
        EXPECT_EQ(printedWithSeed(nullptr), unseeded);
        const std::string first = printedWithSeed("1");
        EXPECT_NE(first, unseeded);
        EXPECT_EQ(printedWithSeed("1"), first);
        EXPECT_NE(printedWithSeed("2"), first);
    }
};

TEST_F(Order, OfWavesFollowsTheSeed) {
    expectSeedsToDecide("if (t % warpSize == 0) out[1 + atomicAdd(out, 1)] = t / warpSize;", 8 * m_lanes, 1,
                        "0 1 2 3 4 5 6 7 ");
}

TEST_F(Order, OfBlocksFollowsTheSeed) {
    expectSeedsToDecide("if (t == 0) out[1 + atomicAdd(out, 1)] = blockIdx.x;", 2, 8, "0 1 2 3 4 5 6 7 ");
}

TEST_F(Order, ASeedShowsAMissingBarrier) {
    const auto reverse = [](const char* barrier) {
        return run(kernelWith(concat("__shared__ unsigned s[256]; s[t] = t;", barrier, "out[t] = s[255 - t];")), 256);
    };
    Words expected(256);
    std::iota(expected.rbegin(), expected.rend(), 0U);
    EXPECT_EQ(reverse("__syncthreads();"), expected);
    EXPECT_NE(reverse(""), expected);
}

// There are more blocks than can run at once.
TEST_F(Order, ABlockMayWaitForTheOneBeforeIt) {
    const Words results = run(kernelWith(R"(volatile unsigned* v = out;
        if (t == 0 && blockIdx.x != 0) while (v[blockIdx.x - 1] == 0) {}
        __syncthreads();
        if (t == 0) v[blockIdx.x] = blockIdx.x == 0 ? 1 : v[blockIdx.x - 1] + 1;)"),
                              1024, 150);
    EXPECT_EQ(results[149], 150U);
}

TEST_F(Order, ABarrierDoesNotWaitForAWaveThatHasEnded) {
    const Words results =
        run(kernelWith("if (t >= 128) return; out[t] = 1; __syncthreads(); out[128 + t] = out[127 - t];"), 256);
    EXPECT_EQ(results, Words(256, 1));
}

} // namespace
} // namespace orochi::test
