// The corpus, and what goes wrong with it, on the vendors' real compilers.
#include "real.h"

#include <Orochi/compile/program/program.h>

namespace orochi::test {
namespace {

void compileCorpus(const char* target, const char* vendor, bool hasToolkit = false) {
    const std::vector<std::string> names = corpusNames();
    EXPECT_GE(names.size(), 40U);
    for (const std::string& name : names) {
        if (!corpusKernelIsFor(name, vendor) || startsWith(name, "toolkit_") != hasToolkit) continue;
        const std::string path = corpusFile(name);
        oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
        desc.path = path.c_str();
        desc.flags = oroCompileNoDiskCache;
        const std::string code = codeOrError(target, desc);
        EXPECT_TRUE(startsWith(code, "\177ELF")) << code;
    }
}

TEST_F(RealHip, TheBuiltInHeadersRedefineNoMacro) {
    if (!isReady()) return;
    const char* const option = "-Werror";
    oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
    desc.source = "#include <algorithm>\n__global__ void k(int* v) { *v = std::min(v[1], min(v[2], v[3])); }";
    desc.options = &option;
    desc.optionCount = 1;
    const std::string code = codeOrError("gfx1100", desc);
    EXPECT_TRUE(startsWith(code, "\177ELF")) << code;
}

TEST_F(RealHip, TheCorpusCompilesForWavesOf32) {
    if (isReady()) compileCorpus("gfx1100", "amd");
}

TEST_F(RealHip, TheCorpusCompilesForWavesOf64) {
    if (isReady()) compileCorpus("gfx90a", "amd");
}

TEST(RealCuda, TheCorpusCompilesWithNvrtc12AndNoHeaders) {
    if (!useNvrtc12()) GTEST_SKIP() << kNeedsNvrtc12;
    compileCorpus("sm_75", "nvidia");
    const std::string code = codeOrError("sm_75", "#include <cuda/std/complex>\n#include <cuda/std/tuple>");
    EXPECT_TRUE(startsWith(code, "\177ELF") || contains(code, "Install the toolkit")) << code;
}

TEST(RealCuda, TheCorpusCompilesWithTheInstalledToolkit) {
    if (oroInitialize(ORO_API_CUDARTC, 0) != ORO_SUCCESS) GTEST_SKIP() << "nvrtc is not installed";
    if (const std::string code = codeOrError("sm_90", "#include <cuda/std/version>");
        contains(code, "Install the toolkit"))
        GTEST_SKIP() << code;
    for (const bool hasToolkit : {false, true}) compileCorpus("sm_90", "nvidia", hasToolkit);
}

TEST(RealCuda, HalfUsesTheHardwaresInstructions) {
    if (!useNvrtc12()) GTEST_SKIP() << kNeedsNvrtc12;
    const std::string source = R"(#include <cuda_bf16.h>
        __global__ void k(half2* h, nv_bfloat16* b) { h[0] = __hmax2(h[1] * h[2], h[3]); b[0] = b[1] + b[2]; })";
    const std::string hopper = compileFor("compute_90", source);
    for (const char* instruction : {"mul.f16x2", "max.f16x2", "add.bf16"}) EXPECT_TEXT(hopper, instruction);
    EXPECT_TEXT(compileFor("compute_80", source), "fma.rn.bf16x2");
    EXPECT_TEXT(compileFor("compute_50", source), "cvt.rn.f16.f32");
}

TEST(RealCuda, ErrorsSayWhatIsNeeded) {
    if (!useNvrtc12()) GTEST_SKIP() << kNeedsNvrtc12;
    EXPECT_TEXT(codeOrError("sm_80", "#include <cub/block/block_radix_rank.cuh>"), "cuda-cccl from conda");
    EXPECT_TEXT(codeOrError("sm_80", "#include <rocprim/rocprim.hpp>"), "rocprim/rocprim.hpp is AMD's own");
    EXPECT_TEXT(codeOrError("sm_80", "__global__ void k() { __builtin_amdgcn_s_barrier(); }"), "AMD's own");
    EXPECT_TEXT(codeOrError("sm_80", "#include <cstdint>\n\n__global__ void k(half* h) { *h = typo; }"),
                "kernel.cu(3)");
    EXPECT_TEXT(codeOrError("sm_80", "#include <cstdint>", {}, oroCompileNoAdditions), "cstdint");
    EXPECT_TEXT(codeOrError("sm_30", "__global__ void k() {}"), "install nvrtc 11");
}

TEST(RealCuda, TheToolkitIsFoundInEachLayout) {
    const std::string libraries = dependency("nvrtc12") + "/lib/";
    const std::pair<const char*, const char*> layouts[] = {{"lib64", "include"},
                                                           {"lib", "targets/x86_64-linux/include"},
                                                           {"nvidia/cuda_nvrtc/lib", "nvidia/cuda_cccl/include"},
                                                           {"nvidia/cu13/lib", "nvidia/cu13/include/cccl"}};
    if (dependency("nvrtc12").empty()) GTEST_SKIP() << kNeedsNvrtc12;
    clearVariables();
    setVariable("ORO_CACHE", "off");
    for (const auto& [libraryFolder, headerFolder] : layouts) {
        const TemporaryFolder root;
        root.copy(libraries + "libnvrtc-builtins.so.12.0", concat(libraryFolder, "/libnvrtc-builtins.so.12.0"));
        setVariable("ORO_NVRTC_LIBRARY",
                    root.copy(libraries + "libnvrtc.so.12", concat(libraryFolder, "/libnvrtc.so.12")));
        root.write(concat(headerFolder, "/cuda/std/version"), "#error this one");
        const std::string source = root.write("k.cu", "#include <cuda/std/version>");
        EXPECT_TEXT(runTool("orocc", {source, "--arch", "sm_80", "-o", root / "k.orob"}).output,
                    "#error directive: this one");
    }
}

TEST(RealCuda, OroccStoresNoCodeUnderAnotherTarget) {
    if (!useNvrtc12()) GTEST_SKIP() << kNeedsNvrtc12;
    const TemporaryFolder folder;
    const std::string source = folder.write("k.cu", "__global__ void k() {}");
    const auto build = [&](const char* option) {
        return runTool("orocc", {source, "--arch", "sm_90", "-o", folder / "k.orob", "--cuda-option", option});
    };
    EXPECT_TEXT(build("-arch=sm_80").output, "give code for sm_80");
    EXPECT_TEXT(build("-dlto").output, "leave out -dlto");
    EXPECT_FALSE(platform::exists(folder / "k.orob"));
}

TEST(RealCuda, AGpuTooOldForTheNewestNvrtcGetsAnOlderOne) {
    const std::string newest = platform::variable("CUDA_HOME") + "/lib64";
    if (dependency("nvrtc12").empty() || !platform::exists(newest + "/libnvrtc.so.13"))
        GTEST_SKIP() << "needs nvrtc 12.0, and CUDA 13 in CUDA_HOME";
    const std::string path = concat(newest, ':', dependency("nvrtc12"), "/lib");
    clearVariables();
    setVariable("LD_LIBRARY_PATH", path);
    setVariable("ORO_CACHE", "off");
    setVariable("ORO_CUDA_LIBRARY", builtLibrary("FakeCuda"));
    setVariable("FAKE_CUDA_VERSION", "13000");
    setVariable("FAKE_CUDA_CAPABILITY", "61");
    Oro::Device(0).select();
    EXPECT_EQ(thrownBy([] { Oro::Program::fromSource("__global__ void k() {}"); }), "nothing");
    EXPECT_TEXT(loadReport(), "version 12.0");
}

TEST_F(RealHip, WhatOnlyNvidiaHasIsNamed) {
    if (!isReady()) return;
    EXPECT_TEXT(
        codeOrError("gfx1100", R"(__global__ void k(int* p) { asm("ldu.global.u32 %0, [%1];" : "=r"(*p) : "l"(p)); })"),
        "the PTX instruction `ldu.global.u32 %0, [%1]` is not available on gfx1100");
    EXPECT_TEXT(codeOrError("gfx1100", "#include <optix.h>"), "optix.h is NVIDIA's own");
    EXPECT_TEXT(codeOrError("gfx1100", "__global__ void c() {}\n__global__ void k() { c<<<1, 1>>>(); }"),
                "launch it from the host");
    EXPECT_TEXT(codeOrError("gfx1100", "#include <cstdint>\n\n__global__ void k(int8_t* p) { *p = typo; }"),
                "kernel.cu:3");
}

TEST_F(RealHip, NothingThatIsPassedEndsTheProcess) {
    if (!isReady()) return;
    const auto compile = [](std::vector<const char*> options, const char* source = "__global__ void k() {}") {
        orortcProgram program = nullptr;
        EXPECT_ORO(orortcCreateProgramFor(ORO_API_HIP, &program, source, nullptr, 0, nullptr, nullptr));
        const orortcResult result = orortcCompileProgram(program, static_cast<int>(options.size()), options.data());
        std::string message = result == ORORTC_SUCCESS ? "compiled" : lastMessage();
        EXPECT_ORO(orortcDestroyProgram(&program));
        return message;
    };
    const std::pair<std::string, const char*> targets[] = {
        {"gfx1100:xnack-", "has no xnack"},    {"gfx900:sramecc+", "has no sramecc"},
        {"gfx11-generic", "need hiprtc 7"},    {"gfx90a:bogus+", "is not one of"},
        {"gfx90a:xnack", "is not one of"},     {"gfx90a:", "is not one of"},
        {"gfx90a:xnack+:xnack-", "twice"},     {"gfx90a,gfx1100", "does not know"},
        {"amdgcnspirv", "does not know"},      {"", "does not know"},
        {"host32", "ORO_BACKEND=host"},        {"gfx1010:xnack-", "compiled"},
        {"gfx90a:xnack-:sramecc+", "compiled"}};
    for (const auto& [target, outcome] : targets) EXPECT_TEXT(compile({("--offload-arch=" + target).c_str()}), outcome);
    const char* const target = "--offload-arch=gfx1100";
    EXPECT_TEXT(compile({"-DX=--offload-arch=y", target}), "does not know");
    EXPECT_TEXT(compile({target, "-mllvm", "-bogus"}), "Unknown command line argument '-bogus'");
    EXPECT_TEXT(compile({target, "-mllvm", "--help"}), "would end the process");
    EXPECT_TEXT(compile({target, "-mllvm", "-amdgpu-early-inline-all=true"}), "compiled");
    EXPECT_TEXT(compile({target}, "#pragma clang __debug crash"), "would end the process on this source");
}

TEST(RealConda, WithoutItsLibraryPathItWorksOrSaysWhatToSet) {
    if (dependency("hip").empty()) GTEST_SKIP() << "needs HIP 6.3.3, which .ci/install puts under ORO_DEPS";
    clearVariables();
    setVariable("CONDA_PREFIX", dependency("hip"));
    const platform::ProcessResult result = runTool("DeviceEnum");
    EXPECT_EQ(result.end, platform::ProcessResult::End::Exited) << result.output;
    EXPECT_TRUE(contains(result.output, "put that folder on LD_LIBRARY_PATH") || contains(result.output, "/dev/kfd"))
        << result.output;
}

TEST_F(RealHip, AMissingTemporaryFolderIsNamed) {
    if (!isReady()) return;
    setVariable("TMPDIR", "/an/ended/job");
    EXPECT_TEXT(codeOrError("gfx1100", "__global__ void k(int* out) { *out = __TIME__[0]; }"),
                "no file can be written in /an/ended/job, which TMPDIR names");
}

TEST(RealCuda, OroccGivesANameToTheSourcesThatHaveIt) {
    if (!useNvrtc12()) GTEST_SKIP() << kNeedsNvrtc12;
    const TemporaryFolder folder;
    const auto bundleWith = [&](const char* name) {
        return runTool("orocc", {folder.write("a.cu", "template <int N> __global__ void k(int* out) { *out = N; }"),
                                 folder.write("b.cu", "__global__ void plain() {}"), "--name", name, "--arch", "sm_80",
                                 "-o", folder / "k.orob"});
    };
    const platform::ProcessResult made = bundleWith("k<3>");
    EXPECT_TRUE(made.succeeded()) << made.output;
    EXPECT_TEXT(platform::readFile(folder / "k.orob", 1U << 20U).value_or(""), "_Z1kILi3EEvPi");
    EXPECT_TEXT(bundleWith("absent<3>").output, "no source has absent<3>");
}

// hiprtc asks the runtime for the target when it links, which the fake answers.
TEST_F(RealHip, SeveralSourcesAreLinked) {
    setVariable("ORO_HIP_LIBRARY", builtLibrary("FakeHipForLinker"));
    setVariable("ORO_HIPRTC_LIBRARY", dependency("hip") + "/lib/libhiprtc.so.6");
    setVariable("ORO_CACHE", "off");
    if (!isReady()) return;
    const auto main =
        Oro::ProgramPart::fromSource("__device__ int scale(int);\n__global__ void k(int* p) { *p = scale(*p); }");
    const auto library =
        Oro::ProgramPart::fromSource("#include <cstdint>\n__device__ int scale(int16_t x, int y) { return x * y; "
                                     "}\n__device__ int scale(int x) { return scale(3, x); }");
    const Oro::Program program = Oro::Program::link({main, library});
    EXPECT_TEXT(program.handle()->image->code, "_Z1kPi.kd");
    EXPECT_TEXT(thrownBy([&] { Oro::Program::link({main}); }), "needs one definition");
}

} // namespace
} // namespace orochi::test
