// What a source means is decided by its name, its options and its runtime header, and by nothing else.
#include "device.h"

#include <random>

namespace orochi::test {
namespace {

class Dialects : public WithSources {
protected:
    /// "cuda", "hip", or "native" where the macros and the warp are the target's own.
    static std::string dialectOf(const char* name, const std::string& source, Oro::CompileOptions options = {}) {
        options.name = name;
        options.headers["common.h"] = "#ifndef COMMON\n#define COMMON\n#include <hip/hip_runtime.h>\n#endif\n";
        const std::string message = thrownBy([&] { Oro::Program::fromSource(source + "\n#error stop", options); });
        const size_t start = message.find("in the dialect ");
        return start == std::string::npos ? message : split(message.substr(start), " :")[3];
    }

    static int valueIn(const char* dialect, const std::string& expression, const std::string& before = "") {
        return answerOf(Oro::Program::fromSource(before + answering(expression), inDialect(dialect)));
    }
};

TEST_P(Dialects, FollowTheRule) {
    const std::string cuda = "#include <cuda_runtime.h>\n", hip = "#include <hip/hip_runtime.h>\n";
    EXPECT_EQ(dialectOf("k.hip", hip, inDialect("cuda")), "cuda");
    EXPECT_EQ(dialectOf("k.hip", cuda), "hip");
    EXPECT_EQ(dialectOf("k.cu", concat("#ifdef __HIPCC__\n", hip, "#else\n", cuda, "#endif")), "native");
    EXPECT_EQ(dialectOf("k.cu", "#include \"common.h\""), "hip");
    EXPECT_EQ(dialectOf("k.h", cuda), "cuda");
    EXPECT_EQ(dialectOf("k.cu", concat("#ifdef __HIPCC__\n", hip, "#endif")), "cuda");
    EXPECT_EQ(dialectOf("k.h", "#include <cuda_fp16.h>"), "native");
    EXPECT_EQ(dialectOf("", ""), "cuda");
    EXPECT_EQ(dialectOf("", "#include <OrochiDevice.h>"), "native");
    EXPECT_TEXT(dialectOf("", "", inDialect("opencl")), "takes cuda, hip or native, and not opencl");
}

TEST_P(Dialects, FixTheMacrosTheWarpAndTheVectors) {
    const std::string macros = R"(#if defined(__CUDACC__) && __CUDA_ARCH__ >= 500 && !defined(__HIPCC__)
        #define MACROS 1
        #elif defined(__HIPCC__) && __HIP_DEVICE_COMPILE__ && !defined(__CUDACC__) && !defined(__CUDA_ARCH__)
        #define MACROS 2
        #endif)";
    const std::string digits = "MACROS * 1000 + int(float2{1}.y) * 100 + warpSize";
    EXPECT_EQ(valueIn("cuda", digits, macros), 1032);
    EXPECT_EQ(valueIn("hip", digits, macros), 2100 + m_properties.warpSize);
    EXPECT_EQ(valueIn("native", digits, macros), (isCuda() ? 1000 : 2100) + m_properties.warpSize);
    for (const char* dialect : {"cuda", "hip", "native"})
        EXPECT_EQ(valueIn(dialect, "alignof(double4) * 100 + sizeof(float3) + alignof(short3)"), 1614) << dialect;
}

TEST_P(Dialects, InCudasEveryWarpFunctionSees32Lanes) {
    const Oro::Buffer<int> failures(Ints(1));
    compile(R"(#include <cooperative_groups.h>
        __global__ void k(int* failures) {
            const unsigned t = threadIdx.x, lane = t % 32;
            const bool holds[] = {warpSize == 32, __activemask() == ~0U, __lane_id() == lane,
                __ballot_sync(~0U, t < 35) == (t < 32 ? ~0U : t < 64 ? 7 : 0), __ballot(lane == 1) == 2,
                __any(t == 40) == (t / 32 == 1), __all_sync(~0U, t >= 32) == (t >= 32), __shfl(t, 0) == t - lane,
                __shfl_down_sync(~0U, t, 1) == t + (lane < 31), __match_any_sync(~0U, t / 64) == ~0U,
                cooperative_groups::coalesced_threads().size() == 32, __lanemask_lt() == (1U << lane) - 1};
            for (int i = 0; i < 12; ++i) atomicOr(failures, !holds[i] << i);
        })",
            "k")(1, 128, nullptr, failures);
    EXPECT_EQ(failures.download()[0], 0);
}

TEST_P(Dialects, ANameExpressionMayHaveBuiltInNames) {
    Oro::CompileOptions options;
    options.nameExpressions = {"size<float4, uint16_t>"};
    const Oro::Buffer<int> out(1);
    Oro::Program::fromSource("template <class... T> __global__ void size(int* out) { *out = (sizeof(T) + ...); }",
                             options)
        .kernel("size<float4, uint16_t>")(1, 1, nullptr, out);
    EXPECT_EQ(out.download()[0], 18);
}

TEST_P(Dialects, HarmlessEditsToTheCorpusChangeNothing) {
    const std::vector<std::string> includes = {"<cstdint>", "<cmath>", "<cuda_fp16.h>", "<algorithm>", "<cfloat>"};
    const std::vector<std::string> additions = {
        "// 0xffffffff __popcll ORO_WAVE_SIZE __HIPCC__ #include <hip/hip_runtime.h>\n",
        "__device__ inline int unusedLanes(int laneIndex, int WaveMask) { return __ballot(laneIndex) + WaveMask; }\n",
        "inline float2 unusedCorner() { return make_float2(0, 1) * 2; }\n",
        "struct UnusedLimits { int warpSize, texture; __half scale; };\n"};
    const std::vector<std::string> kernels = {"wave_size_with_narrow_masks",
                                              "wave_size_with_wide_masks",
                                              "wave_unmasked",
                                              "guarded_by_architecture",
                                              "guarded_for_hip",
                                              "vector_constructors",
                                              "vector_own_operators",
                                              "inline_ptx"};
    std::mt19937 random(23); // NOLINT(cert-msc32-c,cert-msc51-cpp): the same edits in each run
    for (const std::string& name : kernels) {
        std::string source = platform::readFile(corpusFile(name), 1U << 20U).value_or("");
        for (int i = 0; i < 2; ++i) source.insert(0, concat("#include ", includes[random() % includes.size()], '\n'));
        const size_t first = random() % additions.size();
        source = concat(additions[first], source, additions[(first + 1) % additions.size()]);
        Oro::CompileOptions options;
        options.name = corpusFile(name);
        const Oro::Buffer<int> out(Ints(4096));
        Oro::Program::fromSource(source, options).kernel("k")(1, 64, nullptr, out);
        EXPECT_EQ(out.download()[0], 0) << source;
        EXPECT_GE(out.download()[1], 64) << name;
    }
}

DEVICE_SUITE(Dialects);

} // namespace
} // namespace orochi::test
