// Kernels as people write them, each of which checks its own results.
#include "device.h"

namespace orochi::test {
namespace {

class Corpus : public testing::TestWithParam<std::string> {
protected:
    static void run() {
        const Oro::Buffer<int> out(Ints(4096));
        const Oro::Program program = Oro::Program::fromFile(platform::toPath(corpusFile(GetParam())));
        program.kernel("k").withSharedMemory(4096)(1, 64, nullptr, out);
        const Ints results = out.download();
        EXPECT_EQ(results[0], 0) << "the check on this line failed, in the kernel or in a header that it includes";
        EXPECT_GE(results[1], 64) << "each thread checks something";
    }

    /// Selects the device.
    static bool suits(const Oro::Device& device) {
        device.select();
        const bool isHost = startsWith(device.target(), "host"), isAmd = startsWith(device.target(), "gfx");
        return corpusKernelIsFor(GetParam(), isHost ? "host" : isAmd ? "amd" : "nvidia");
    }
};

TEST_P(Corpus, RunsWithNoOption) {
    int devices = 0;
    for (const Oro::Device& device : Oro::Device::all()) {
        if (!suits(device)) continue;
        ++devices;
        run();
    }
    if (devices == 0) GTEST_SKIP() << "there is no device that this kernel is for";
}

INSTANTIATE_TEST_SUITE_P(Kernel, Corpus, testing::ValuesIn(corpusNames()),
                         [](const auto& kernel) { return kernel.param; });

class Groups : public WithSources {};

TEST_P(Groups, TheGridAndWideTilesSynchronise) {
    const Oro::Kernel kernel = compile(R"(#include <cooperative_groups.h>
        #include <cooperative_groups/reduce.h>
        namespace cg = cooperative_groups;
        __global__ void k(int* sums) {
            const cg::grid_group grid = cg::this_grid();
            const auto tile = cg::tiled_partition<128>(cg::this_thread_block());
            for (int round = 0; round < 8; ++round) {
                const int sum = cg::reduce(tile, round == 0 ? 1 : sums[round - 1] / 1024 + 1, cg::plus<int>());
                if (tile.thread_rank() == 0) atomicAdd(sums + round, sum);
                grid.sync();
            }
        })",
                                       "k");
    const Oro::Buffer<int> sums(Ints(8));
    int* pointer = sums.data();
    void* arguments[] = {&pointer};
    const unsigned blocks = isHost() ? 1 : 4;
    ASSERT_ORO(
        oroModuleLaunchCooperativeKernel(kernel.handle(), blocks, 1, 1, 1024 / blocks, 1, 1, 0, nullptr, arguments));
    EXPECT_EQ(sums.download(), (Ints{1024, 2048, 3072, 4096, 5120, 6144, 7168, 8192}));
}

DEVICE_SUITE(Groups);

} // namespace
} // namespace orochi::test
