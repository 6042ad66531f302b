// The primitives' kernels through the real compilers, for GPUs that are not here.
#include "real.h"

#include <ParallelPrimitives/common/algorithms.h>
#include <ParallelPrimitives/common/variant_source.h>

#include <map>
#include <random>
#include <set>

namespace orochi::test {
namespace {

// The seed of the sample: ORO_TEST_KERNEL_SEED, or else the commit. Any text will do.
std::string sampleSeed() {
    std::string seed = platform::variable("ORO_TEST_KERNEL_SEED");
    if (seed.empty()) {
        const platform::ProcessResult git =
            platform::runProcess({"git", "-C", sourceFile(""), "rev-parse", "HEAD"}, 60);
        seed = git.succeeded() ? git.output.substr(0, 8) : "0";
    }
    std::printf("ORO_TEST_KERNEL_SEED=%s repeats this sample of the kernels.\n", seed.c_str());
    return seed;
}

/// Targets that divide the algorithms among them, and the place of one of them.
struct Share {
    size_t index, count;
};

// All of them take minutes for each target, so by default one stands for its algorithm.
std::vector<primitives::Variant> sampleFor(const char* target, Share share, const std::string& seed) {
    std::vector<primitives::Variant> all = primitives::builtInVariants(target), sample;
    if (!platform::variable("ORO_TEST_ALL_KERNELS").empty()) return all;
    std::seed_seq sequence(seed.begin(), seed.end());
    std::mt19937 random(sequence); // unlike a distribution, it gives the same numbers everywhere
    size_t turn = random();
    for (const primitives::Algorithm* algorithm : primitives::kAlgorithms) {
        std::vector<primitives::Variant> choices;
        for (const primitives::Variant& variant : all)
            if (variant.algorithm == algorithm) choices.push_back(variant);
        const size_t choice = random();
        if (turn++ % share.count == share.index && !choices.empty()) sample.push_back(choices[choice % choices.size()]);
    }
    return sample;
}

// The first three have waves of 64 lanes, and the rest of 32. Each three compile every algorithm between them.
Share shareOfAmdTarget(size_t index) { return {index % 3, 3}; }

template <class Check>
void forSampleOf(const char* targetName, Share share, const std::string& seed, Check check) {
    for (const primitives::Variant& variant : sampleFor(targetName, share, seed)) {
        SCOPED_TRACE(concat(variant.name(), " for ", targetName));
        const primitives::VariantSource source(variant);
        compile::Target target;
        compile::Job job;
        compile::Image image;
        ASSERT_ORO(compile::parseTarget(target, targetName) || compile::prepareJob(job, source.desc(), target) ||
                   compile::compileImage(image, job));
        check(variant, image.code);
    }
}

// The largest value of a key in a code object's MessagePack metadata.
unsigned largestOf(const std::string& code, const std::string& key) {
    EXPECT_TRUE(contains(code, key)) << key;
    unsigned largest = 0;
    for (size_t at = code.find(key); at != std::string::npos; at = code.find(key, at + 1)) {
        const auto byte = [&](size_t i) -> unsigned {
            return static_cast<unsigned char>(code.at(at + key.size() + i));
        };
        unsigned value = byte(0) < 0x80 ? byte(0) : 0;
        for (size_t i = 0; byte(0) >= 0xcc && byte(0) <= 0xce && i < size_t{1} << (byte(0) - 0xcc); ++i)
            value = value << 8U | byte(i + 1);
        largest = std::max(largest, value);
    }
    return largest;
}

// Debian's disassembler knows only the older processors.
size_t countFlatInstructions(const std::string& code, const std::string& target) {
    const TemporaryFolder folder;
    const std::string text =
        platform::runProcess({"llvm-objdump", "-d", "--mcpu=" + target, folder.write("code", code)}, 60).output;
    EXPECT_TEXT(text, "s_endpgm");
    size_t count = 0;
    for (size_t at = text.find("\tflat_"); at != std::string::npos; at = text.find("\tflat_", at + 1)) ++count;
    return count;
}

class PrimitivesOnAmd : public RealHip, public testing::WithParamInterface<size_t> {};

TEST_P(PrimitivesOnAmd, NeitherSpillNorOverflowLds) {
    const std::string seed = sampleSeed();
    if (!isReady()) return;
    const auto check = [](const primitives::Variant& variant, const std::string& code) {
        EXPECT_EQ(largestOf(code, ".vgpr_spill_count"), 0U);
        EXPECT_LE(largestOf(code, ".vgpr_count"), 256U) << "a SIMD has registers for two such waves";
        EXPECT_EQ(largestOf(code, ".private_segment_fixed_size"), 0U);
        EXPECT_LE(largestOf(code, ".group_segment_fixed_size") + variant.sharedBytes, 65536U);
        if (const std::string target = kAmdTargets[GetParam()]; target == "gfx90a" || target == "gfx1030") {
            EXPECT_EQ(countFlatInstructions(code, target), 0U) << "global ones are faster";
        }
    };
    forSampleOf(kAmdTargets[GetParam()], shareOfAmdTarget(GetParam()), seed, check);
}

INSTANTIATE_TEST_SUITE_P(RealHip, PrimitivesOnAmd, testing::Range<size_t>(0, std::size(kAmdTargets)));

TEST(RealCuda, CompilesThePrimitives) {
    if (oroInitialize(ORO_API_CUDARTC, 0) != ORO_SUCCESS) GTEST_SKIP() << "nvrtc is not installed";
    forSampleOf("sm_75", {0, 1}, sampleSeed(), [](const primitives::Variant& variant, const std::string& /*code*/) {
        EXPECT_LE(variant.sharedBytes, 65536U - 1024U);
    });
}

TEST(KernelSample, HasEveryAlgorithmAtBothWaveSizesAndFollowsItsSeed) {
    platform::setVariable("ORO_TEST_ALL_KERNELS", "");
    const auto namesFor = [](const std::string& seed) {
        std::set<std::string> names;
        std::map<bool, std::set<const primitives::Algorithm*>> algorithms;
        for (size_t i = 0; i < std::size(kAmdTargets); ++i)
            for (const primitives::Variant& variant : sampleFor(kAmdTargets[i], shareOfAmdTarget(i), seed)) {
                names.insert(kAmdTargets[i] + variant.name());
                algorithms[startsWith(kAmdTargets[i], "gfx9")].insert(variant.algorithm);
            }
        for (const bool isWide : {false, true})
            EXPECT_EQ(algorithms[isWide].size(), std::size(primitives::kAlgorithms));
        return names;
    };
    EXPECT_EQ(namesFor("1c9f66b0"), namesFor("1c9f66b0"));
    EXPECT_NE(namesFor("1c9f66b0"), namesFor("1c9f66b1"));
}

} // namespace
} // namespace orochi::test
