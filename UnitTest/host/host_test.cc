// What the host device does beyond the conformance suite.
#include "host.h"

#include <numeric>
#include <set>

namespace orochi::test {
namespace {

TEST_F(Host, IsNeverChosenByItself) {
    platform::setVariable("ORO_BACKEND", nullptr);
    EXPECT_FALSE(contains(runTool("DeviceEnum").output, "CPU"));
    EXPECT_TEXT(runTool("test64", {"host"}).output, "Every step held");
    setVariable("ORO_HIP_LIBRARY", builtLibrary("OrochiHost"));
    setVariable("ORO_HOST_DEVICES", "3");
    setVariable("ORO_HOST_WAVE_SIZE", "64");
    EXPECT_TEXT(runTool("DeviceEnum").output, "Device 2: Orochi host device (CPU");
    setVariable("ORO_HOST_WAVE_SIZE", "48");
    EXPECT_TEXT(runTool("DeviceEnum", {"--json"}).output, "it must be 32 or 64");
}

TEST_F(Host, DevicesHaveTheirOwnModules) {
    setVariable("ORO_HOST_DEVICES", "2");
    std::vector<Oro::Program> programs;
    for (const Oro::Device& device : Oro::Device::all()) {
        device.select();
        programs.push_back(Oro::Program::fromSource(kAddSource));
    }
    EXPECT_NE(programs.at(0).global<int>("table"), programs.at(1).global<int>("table"));
}

TEST_F(Host, WhatCanNeverCompleteIsReportedAndTheDeviceLivesOn) {
    const std::string barrier = failureOf("if (blockIdx.x == 2 && t < 9) __syncthreads(); else __syncthreads();");
    EXPECT_TEXT(barrier, "kernel k, block (2, 0, 0): a barrier can never complete");
    EXPECT_TEXT(failureOf("if (t == 3) __syncthreads(); else out[t] = __shfl_sync(~0U, t, 0);"),
                "a wave operation can never complete");
    EXPECT_TEXT(failureOf("assert(t != 5);"), "assertion failed: t != 5, at kernel.cu:3");
    EXPECT_TEXT(failureOf("*(volatile int*)64 = 1;"), "accessed the address 0x40");
    EXPECT_TEXT(failureOf("volatile char big[1 << 20]; big[t] = 1; out[t] = big[out[0]];"), "past its stack");
    EXPECT_EQ(run("if (t == 0) return; __syncthreads(); out[t] = t;", 1, 4), counting(4));
}

// After the barrier every thread has a stack, so a frame that steps over the guard lands in another thread's.
TEST_F(Host, AnOverflowNeverReachesANeighboursStack) {
    EXPECT_TEXT(failureOf(R"(struct Deep {
                                 __device__ __noinline__ static int use(int i) { volatile char big[700 << 10]; big[i] = 1; return big[i]; }
                             };
                             volatile char offset[20 << 10]; // or the probes would meet the guard by luck
                             offset[t] = 1;
                             __syncthreads();
                             if (t == 20) out[t] = Deep::use(t) + offset[t];)"),
                "past its stack");
}

TEST_F(Host, HipsSpellingsFollowDivergence) {
    setVariable("ORO_HOST_WAVE_SIZE", "64");
    const Ints out = run(R"(for (int i = 0; i < 2; ++i) {
            out[t] += __popcll(__ballot(1));
            if (t >= 60) out[t] += 1000 * __popcll(__activemask());
        }
        for (int i = 0; i < t % 3; ++i) __any(1);
        out[t] += 10000 * (__shfl(t, 63) + __shfl_down(t, 1, 8) + __all(t < 64) + __popc(__ballot_sync(0xffffffff, t < 40)));)",
                         1, 64, "#include <hip/hip_runtime.h>");
    EXPECT_EQ(out[0], 128 + 10000 * (63 + 1 + 1 + 32));
    EXPECT_EQ(out[63], 128 + 8000 + 10000 * (63 + 63 + 1 + 8));
}

TEST_F(Host, ThreadsMaySpinOnEachOther) {
    EXPECT_EQ(run("while (atomicAdd(out, 0) != 3 - t) {} atomicAdd(out, 1);", 1, 4)[0], 4);
}

TEST_F(Host, EveryBlockOfALargeGridRunsOnceAndMayWaitForTheOneBefore) {
    setVariable("ORO_HOST_THREADS", "3");
    constexpr unsigned kBlocks = 2003;
    Ints expected(kBlocks);
    std::iota(expected.begin(), expected.end(), 1);
    EXPECT_EQ(run(R"(const int b = blockIdx.x;
                     while (b != 0 && atomicAdd(out + b - 1, 0) == 0) {}
                     atomicAdd(out + b, b == 0 ? 1 : out[b - 1] + 1);)",
                  kBlocks, 1),
              expected);
}

TEST_F(Host, ACooperativeGridSynchronises) {
    Oro::Device().select();
    const Oro::Kernel kernel =
        kernelOf("atomicAdd(out, 1); cooperative_groups::this_grid().sync(); out[1 + blockIdx.x] = out[0];",
                 "#include <cooperative_groups.h>");
    const Oro::Buffer<int> out(Ints(3, 0));
    int* pointer = out.data();
    void* arguments[] = {&pointer};
    ASSERT_ORO(oroLaunchCooperativeKernel(kernel.handle(), 2, 50, arguments, 0, nullptr));
    EXPECT_EQ(out.download(), Ints(3, 100));
    EXPECT_EQ(oroLaunchCooperativeKernel(kernel.handle(), 100000, 1, arguments, 0, nullptr),
              oroErrorCooperativeLaunchTooLarge);
    kernel(2, 50, nullptr, out);
    EXPECT_EQ(oroDeviceSynchronize(), oroErrorLaunchFailure);
}

TEST_F(Host, HostileModeShufflesAndPoisonsByItsSeed) {
    const auto orders = [] {
        return run("__shared__ int next; next = 0; __syncthreads(); out[atomicAdd(&started, 1)] = blockIdx.x * 64 + t;",
                   8, 64, "__device__ int started;");
    };
    if (!platform::variable("ORO_TEST_SEED").empty()) {
        setVariable("ORO_HOST_HOSTILE", platform::variable("ORO_TEST_SEED"));
        for (const int value : orders()) std::printf("%d,", value);
        return;
    }
    setVariable("ORO_HOST_THREADS", "1");
    std::set<std::string> outputs;
    for (const char* seed : {"1", "1", "2"}) {
        setVariable("ORO_TEST_SEED", seed);
        const std::string output = runThisTestAgain().output;
        outputs.insert(output.substr(0, output.rfind(',')));
    }
    EXPECT_EQ(outputs.size(), 2U);
    setVariable("ORO_HOST_HOSTILE", "1");
    EXPECT_NE(orders(), counting(512));
    const auto poison = static_cast<int>(0xa5a5a5a5);
    EXPECT_EQ(Oro::Buffer<int>(2).download(), Ints(2, poison));
    EXPECT_EQ(run("__shared__ volatile int s; out[blockIdx.x] = s; s = 1;", 4, 1), Ints(4, poison));
}

TEST_F(Host, TakesSourcesAsTheyAreWrittenForGpus) {
    const std::string prelude = R"x(#include <hip/hip_runtime.h>
        #include <cmath>
        typedef unsigned long long uint64_t;
        #define KERNEL(name) extern "C" __global__ void __launch_bounds__(64) name
        KERNEL(other)(float4 v, char c = 0);
        KERNEL(other)(float4 v, char c) { const char* s = R"(__global__ } ")"; }
        namespace n { __global__ void twin(int) {} __global__ void twin(float) {} static __global__ void hidden() {} }
        template <class T = int> __global__ void unused(T) {}
        extern __shared__ float outside[];
        template <class T> __device__ T* dynamic() { extern __shared__ __align__(16) T inside[]; return inside; })x";
    EXPECT_EQ(run("*out = (make_int2(1, 2) * 3 + make_int2(1, 1)).y + int(std::sqrt(4.0f)) + ((void*)dynamic<int>() == "
                  "outside);",
                  1, 1, prelude),
              Ints{10});
}

TEST_F(Host, OptionsAreTextAndNeverReachAShell) {
    const TemporaryFolder folder;
    setVariable("TMPDIR", folder.path());
    Oro::Device().select();
    Oro::CompileOptions options;
    options.name = "a \"name\"; $(touch x).cu";
    options.options = {"-DTEXT=\"$(touch x); `id`\"",
                       "--use_fast_math",
                       "-munsafe-fp-atomics",
                       "--maxrregcount=32",
                       "-mllvm",
                       "-amdgpu-x",
                       "-fplugin=x"};
    EXPECT_TEXT(thrownBy([&] { Oro::Program::fromSource("static_assert(sizeof(TEXT) == 17, \"\");\nwrong", options); }),
                "$(touch x).cu:2:");
    options.options = {"--frobnicate"};
    EXPECT_TEXT(thrownBy([&] { Oro::Program::fromSource("", options); }), "does not know the option --frobnicate");
    EXPECT_TRUE(platform::listFolder(folder.path()).empty());
}

TEST_F(Host, ItsCompilerHasHiprtcsBuiltInsAndOptions) {
    Oro::Device().select();
    const char* options[] = {"-x",      "hip", "-nostdinc", "--save-temps", "-Rpass-analysis=kernel-resource-usage",
                             "-iquote", "."};
    orortcProgram program = nullptr;
    ASSERT_ORO(orortcCreateProgram(&program, R"(static_assert(std::is_same<int, int>::value && HIP_VERSION_MAJOR >= 5);
        __global__ void k(float* out, hipTextureObject_t texture) {
            cooperative_groups::this_thread_block().sync();
            atomicAddNoRet(out, __half2float(__float2half(normcdff(tex2D<float>(texture, float2(0, 1).x, 0)))));
        })",
                                   "k.cu", 0, nullptr, nullptr));
    EXPECT_ORO(orortcCompileProgram(program, static_cast<int>(std::size(options)), options));
    EXPECT_ORO(orortcDestroyProgram(&program));
}

TEST_F(Host, WithoutACompilerSaysWhatToInstall) {
    setVariable("PATH", "");
    EXPECT_TEXT(failureOf(""), "install g++ or clang++");
}

TEST_F(Host, ClangServesToo) {
    if (!platform::runProcess({"clang++", "--version"}, 60).succeeded()) GTEST_SKIP() << "clang++ is not installed";
    setVariable("ORO_HOST_CXX", "clang++");
    EXPECT_EQ(run("__shared__ int s[4]; s[t] = t; __syncthreads(); out[t] = s[__shfl_xor(t, 1) ^ 1];", 1, 4),
              counting(4));
}

TEST_F(Host, GdbStepsThroughAKernel) {
    if (!platform::runProcess({"gdb", "--version"}, 60).succeeded()) GTEST_SKIP() << "gdb is not installed";
    setVariable("ORO_HOST_DEBUG", "1");
    setVariable("ORO_HOST_THREADS", "1");
    const TemporaryFolder folder;
    setVariable("TMPDIR", folder.path());
    const std::string output =
        platform::runProcess({"gdb", "-q", "-nx", "-batch", "-ex", "set breakpoint pending on", "-ex", "break squares",
                              "-ex", "run", "-ex", "next", "-ex", "print count", "--args",
                              platform::folderOf(platform::executablePath()) + "/test64", "host"},
                             120)
            .output;
    EXPECT_TEXT(output, "if (i < count)");
    EXPECT_TEXT(output, "$1 = 100000");
}

TEST_F(Host, WhatItLacksIsNotSupported) {
    Oro::Device().select();
    const Oro::Buffer<int> buffer(2);
    oroIpcMemHandle_t handle{};
    EXPECT_EQ(oroIpcGetMemHandle(&handle, buffer.data()), oroErrorNotSupported);
    EXPECT_EQ(oroMemset(buffer.data(), 0, 9), oroErrorInvalidValue);
    EXPECT_TEXT(lastMessage(), "9 bytes do not fit");
}

TEST_F(Host, StaleHandlesAreErrors) {
    Oro::Device().select();
    oroGraph_t graph = fetch(oroGraphCreate, 0U);
    const Oro::Buffer<int> out(1);
    int* pointer = out.data();
    void* arguments[] = {&pointer};
    std::optional<Oro::Kernel> kernel = kernelOf("*out = 1;");
    const oroKernelNodeParams launch = {1, nullptr, kernel->handle(), 1, arguments, 0};
    oroGraphNode_t node = fetch(oroGraphAddKernelNode, graph, nullptr, size_t{0}, &launch);
    oroGraphExec_t executable = fetch(oroGraphInstantiateWithFlags, graph, 0ULL);
    kernel.reset();
    EXPECT_EQ(oroGraphLaunch(executable, nullptr), oroErrorInvalidHandle);
    EXPECT_TEXT(lastMessage(), "module was unloaded");
    ASSERT_ORO(oroGraphDestroy(graph));
    ASSERT_ORO(oroGraphExecDestroy(executable));
    EXPECT_NE(oroGraphDestroyNode(node), oroSuccess);
    EXPECT_NE(oroGraphDestroy(graph), oroSuccess);
    EXPECT_NE(oroGraphLaunch(executable, nullptr), oroSuccess);
    EXPECT_TEXT(failureOf("out[t] = tex2D<int>(cudaTextureObject_t(8), 0, 0);"), "object that does not exist");
}

TEST_F(Host, HostileModeShowsAGraphsMissingEdge) {
    setVariable("ORO_HOST_HOSTILE", "1");
    Oro::Device().select();
    const Oro::Buffer<int> out(1);
    oroGraph_t graph = fetch(oroGraphCreate, 0U);
    for (const unsigned value : {1U, 2U}) {
        const oroMemsetParams fill = {out.data(), 4, 1, 0, value, 1};
        fetch(oroGraphAddMemsetNode, graph, nullptr, size_t{0}, &fill);
    }
    oroGraphExec_t executable = fetch(oroGraphInstantiateWithFlags, graph, 0ULL);
    std::set<int> results;
    for (int launch = 0; launch < 20; ++launch) {
        ASSERT_ORO(oroGraphLaunch(executable, nullptr));
        results.insert(out.download()[0]);
    }
    EXPECT_EQ(results, (std::set{1, 2}));
}

} // namespace
} // namespace orochi::test
