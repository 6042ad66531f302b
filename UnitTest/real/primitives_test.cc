// The primitives' kernels through the real compilers, for GPUs that are not here.
#include "real.h"

#include <ParallelPrimitives/algorithms.h>
#include <ParallelPrimitives/variant_source.h>

namespace orochi::test {
namespace {

// All of them take minutes for each target, so by default each target gets a different share.
template <class Check>
void forVariantsOf(const char* targetName, size_t share, Check check) {
    const size_t shares = platform::variable("ORO_TEST_ALL_KERNELS").empty() ? 37 : 1;
    const std::vector<primitives::Variant> variants = primitives::builtInVariants(targetName);
    for (size_t i = share * 6 % shares; i < variants.size(); i += shares) {
        SCOPED_TRACE(concat(variants[i].name(), " for ", targetName));
        const primitives::VariantSource source(variants[i]);
        compile::Target target;
        compile::Job job;
        compile::Image image;
        ASSERT_ORO(compile::parseTarget(target, targetName) || compile::prepareJob(job, source.desc(), target) ||
                   compile::compileImage(image, job));
        check(variants[i], image.code);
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
    if (!isReady()) return;
    forVariantsOf(kAmdTargets[GetParam()], GetParam(), [](const primitives::Variant& variant, const std::string& code) {
        EXPECT_EQ(largestOf(code, ".vgpr_spill_count"), 0U);
        EXPECT_EQ(largestOf(code, ".private_segment_fixed_size"), 0U);
        EXPECT_LE(largestOf(code, ".group_segment_fixed_size") + variant.sharedBytes, 65536U);
        if (const std::string target = kAmdTargets[GetParam()]; target == "gfx90a" || target == "gfx1030") {
            EXPECT_EQ(countFlatInstructions(code, target), 0U) << "global ones are faster";
        }
    });
}

INSTANTIATE_TEST_SUITE_P(RealHip, PrimitivesOnAmd, testing::Range<size_t>(0, std::size(kAmdTargets)));

TEST(RealCuda, CompilesThePrimitives) {
    if (oroInitialize(ORO_API_CUDARTC, 0) != ORO_SUCCESS) GTEST_SKIP() << "nvrtc is not installed";
    forVariantsOf("sm_75", 0, [](const primitives::Variant& variant, const std::string& /*code*/) {
        EXPECT_LE(variant.sharedBytes, 65536U - 1024U);
    });
}

} // namespace
} // namespace orochi::test
