// What oroc++ makes of a source, on each kind of device.
#include "compiler_fixture.h"

namespace orochi::test {
namespace {

std::string program(const std::string& name) { return sourceFile("UnitTest/toolchain/programs/" + name); }

class Language : public CompilerTest {
protected:
    std::string errorIn(const std::string& source, const std::string& options = "--targets=sm_80") const {
        write("a.cu", source);
        return errorOf("-c a.cu " + options);
    }

    std::string ptxOf(const std::string& source, const std::string& options) const {
        write("a.cu", source);
        EXPECT_TRUE(builds("-ptx -arch=sm_80 a.cu -o a.ptx " + options));
        return read("a.ptx");
    }
};

struct Place {
    const char *name, *targets, *simulated;
};

class Programs : public Language, public testing::WithParamInterface<Place> {
protected:
    void SetUp() override {
        Language::SetUp();
        if (GetParam().simulated && !platform::isFile(toolkit() + "/bin/orosim"))
            GTEST_SKIP() << "the simulated AMD GPU is not built";
    }

    void expectOutput(Arguments arguments, const std::string& expected) const {
        arguments.insert(arguments.end(), {concat("--targets=", GetParam().targets), "-o", "app"});
        ASSERT_TRUE(worked(compile(arguments)));
        if (startsWith(GetParam().targets, "sm_") && !std::filesystem::exists("/dev/nvidiactl"))
            GTEST_SKIP() << "it builds, and there is no GPU to run it";
        platform::setVariable("ORO_BACKEND", contains(GetParam().targets, "host") ? "host" : nullptr);
        platform::setVariable("ORO_HOST_CHECK", contains(GetParam().targets, "check") ? "1" : nullptr);
        Arguments command = {platform::absolutePath("app")};
        if (GetParam().simulated)
            command.insert(command.begin(), {toolkit() + "/bin/orosim", "--arch", GetParam().simulated});
        EXPECT_EQ(run(command).output, expected);
    }
};

TEST_P(Programs, UseTheWholeLanguage) { expectOutput({"-O2", program("language.cu")}, "done\n"); }

TEST_P(Programs, CompileThePrimitivesWithTheirOwnFunctors) { expectOutput({program("primitives.cu")}, "done\n"); }

TEST_P(Programs, UseTheBlocksOfCub) { expectOutput({program("cub_blocks.cu")}, "done\n"); }

TEST_P(Programs, UseTheAlgorithmsOfCub) {
    expectOutput({program("cub_device.cu")}, "orochi: the temporary storage is too small\ndone\n");
}

TEST_P(Programs, UseThrust) { expectOutput({program("thrust.cu")}, "done\n"); }

TEST_P(Programs, UseBlasAndRandomNumbers) { expectOutput({program("blas.cu"), "-lcublas", "-lcurand"}, "done\n"); }

TEST_P(Programs, MultiplyFragments) { expectOutput({program("matrices.cu")}, "done\n"); }

TEST_P(Programs, MayHaveWhatOnlyNvccAccepts) { expectOutput({program("lenient.cu")}, "1064\n"); }

TEST_P(Programs, MayStartOnAnotherThread) {
    write("a.cu", R"(#include <cstdio>
        #include <thread>
        int main() {
            void* memory;
            std::thread([&] { cudaMalloc(&memory, 4), cudaDeviceSynchronize(); }).join();
            printf("%d\n", cudaMalloc(&memory, 4));
        })");
    expectOutput({"a.cu"}, "0\n");
}

TEST_P(Programs, CaptureTheKernelOfALibraryThatIsOpenedAgain) {
    write("plugin.cu", R"(__global__ void add(int* p) { ++*p; }
        extern "C" void run(int* p, cudaStream_t stream) { add<<<1, 1, 0, stream>>>(p); })");
    write("a.cu", R"(#include <dlfcn.h>
        int main() {
            int* sum;
            cudaStream_t stream;
            cudaMallocManaged(&sum, 4), cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), *sum = 0;
            for (int round = 0; round < 3; ++round) {
                void* plugin = dlopen("./plugin.so", RTLD_NOW);
                cudaGraph_t graph;
                cudaGraphExec_t instance;
                cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal);
                ((void (*)(int*, cudaStream_t))dlsym(plugin, "run"))(sum, stream);
                if (cudaStreamEndCapture(stream, &graph) || cudaGraphInstantiate(&instance, graph)) return 1;
                cudaGraphLaunch(instance, stream), cudaStreamSynchronize(stream);
                cudaGraphExecDestroy(instance), cudaGraphDestroy(graph), dlclose(plugin);
            }
            printf("%d\n", *sum);
        })");
    ASSERT_TRUE(builds(concat("-shared plugin.cu -o plugin.so --targets=", GetParam().targets)));
    expectOutput({"a.cu"}, "3\n");
}

TEST_P(Programs, LinkFilesWhosePrivateNamesAreAlike) {
    const std::string common = "static __device__ int own = OWN;\nstatic __global__ void add(int* p) { *p += own; }\n";
    write("a.cu", "#define OWN 1\n" + common + R"(#include <cstdio>
        extern __device__ int shared;
        __device__ int twice(int);
        void addOther(int*);
        __global__ void start(int* p) { *p = twice(shared); }
        int main() {
            int *p, result = 0, three = 3;
            cudaMalloc(&p, 4), cudaMemcpyToSymbol(own, &three, 4);
            start<<<1, 1>>>(p), add<<<1, 1>>>(p), addOther(p);
            cudaMemcpy(&result, p, 4, cudaMemcpyDeviceToHost), printf("%d\n", result);
        })");
    write("b.cu", "#define OWN 20\n" + common + R"(
        __device__ int shared = 100;
        __device__ int twice(int x) { asm("add.s32 %0, %0, %0;" : "+r"(x)); return x; }
        void addOther(int* p) { add<<<1, 1>>>(p); })");
    expectOutput({"-rdc=true", "a.cu", "b.cu"}, "223\n");
}

INSTANTIATE_TEST_SUITE_P(On, Programs,
                         testing::Values(Place{"Host", "host32", nullptr}, Place{"Checked", "host32:check+", nullptr},
                                         Place{"Nvidia", "sm_80,compute_80", nullptr},
                                         Place{"Gfx1100", "gfx11-generic", "gfx1100"},
                                         Place{"Gfx942", "gfx9-4-generic", "gfx942"}),
                         [](const auto& place) { return place.param.name; });

TEST_F(Language, TheCheckingModeNamesTheKernelAndTheLineOfARace) {
    write("race.cu", R"(template <class T> __global__ void shift(T* out) {
            __shared__ T row[64];
            row[threadIdx.x] = 1;
            out[threadIdx.x] = row[63 - threadIdx.x];
        }
        int main() {
            int* out;
            cudaMalloc(&out, 256), shift<<<1, 64>>>(out);
            return cudaDeviceSynchronize() != cudaSuccess;
        })");
    ASSERT_TRUE(builds("--targets=host32:check+ race.cu -o app"));
    platform::setVariable("ORO_HOST_CHECK", "1");
    const std::string report = outputOf("app");
    EXPECT_TEXT(report, "shift<int>");
    EXPECT_TEXT(report, "race.cu:3");
    EXPECT_TEXT(report, "status 1");
}

TEST_F(Language, RefusesWhatThePassesLayOutDifferently) {
    EXPECT_TEXT(errorIn("struct S { char c; long double x; };\n__global__ void k(int, S) {}"),
                "`k(int, S)` has a parameter 2 of 32 bytes on the host, and of 16 on compute_80");
    EXPECT_TEXT(errorIn("#ifdef __CUDA_ARCH__\n#define N 2\n#else\n#define N 1\n#endif\n__device__ int table[N];"),
                "`table` has 4 bytes on the host, and 8");
}

TEST_F(Language, RefusesAFunctionsAddressForAPrimitive) {
    EXPECT_TEXT(errorIn(R"(#include <ParallelPrimitives/CompiledPrimitives.h>
        __host__ __device__ bool isOdd(int x) { return x % 2 == 1; }
        void f(int* items) { Oro::CompiledPrimitives().selectIf(items, items, 3, nullptr, isOdd); })"),
                "the address of a function would be the host's");
}

TEST_F(Language, RefusesALongDoubleWhateverItsSize) {
    for (const char* source :
         {"struct alignas(16) S { long double x; };\n__global__ void k(S) {}", "__global__ void k(long double*) {}"})
        EXPECT_TEXT(errorIn(source), "takes a long double");
}

TEST_F(Language, TheHostCompilersOptionsReachEveryPass) {
    write("a.cu", R"(#include <cstdio>
        enum Small { kOnly };
        __global__ void k(int x) { printf("%d %d %d %s\n", char(x), int(sizeof(Small)), __SSE3__, "a.static.0123456789abcdef"); }
        int main() { k << <1, 1>> >(200), cudaDeviceSynchronize(), printf("%d %d\n", char(200), int(sizeof(Small))); })");
#ifndef __x86_64__
    GTEST_SKIP() << "the test names an option of x86";
#endif
    ASSERT_TRUE(builds("--targets=host32,sm_80 -Xcompiler -funsigned-char,-fshort-enums,-msse3 a.cu -o app"));
    EXPECT_EQ(outputOf("app"), "200 1 1 a.static.0123456789abcdef\n200 1\n");
}

TEST_F(Language, LenienceChangesNoOtherFunctionOrFile) {
    write("a.cu", R"(#include <cstdio>
        namespace gpu { __device__ float halved(float); }
        struct A { __device__ int size(); };
        struct B { int size() { return 3; } };
        int halved(int x) { return x / 2; }
        double halved(double x) { return x / 2; }
        __global__ void k() {}
        int picked();
        int main() { k << <1, 1>> >(), printf("%g %d %d\n", halved(3.0), B().size(), picked()); })");
    write("b.cu", R"(int which(long) { return 1; }
        template <class T> int pick() { return which(0); }
        int which(int) { return 2; }
        int picked() { return pick<int>(); })");
    write("c.cu",
          "struct Later;\ntemplate <class T> int read(Later* later) { return later->x; }\nstruct Later { int x; };");
    const Result built = compile(words("--targets=host32 a.cu b.cu c.cu -o app"));
    ASSERT_TRUE(worked(built));
    EXPECT_TRUE(startsWith(built.output, "oroc++: warning: c.cu compiles only if its templates are parsed late"))
        << built.output;
    EXPECT_EQ(outputOf("app"), "1.5 3 1\n");
}

TEST_F(Language, AProgramAndItsLibraryLaunchEachOthersKernels) {
    write("both.h", "#include <cstdio>\ntemplate <class T> __global__ void add(T* sum, T x) { *sum += x; }\n"
                    "__global__ void twice(int* sum);\nint addSeven(int* sum);\n");
    write("library.cu", R"(#include "both.h"
        __global__ void twice(int* sum) { *sum *= 2; }
        int addSeven(int* sum) { return add<<<1, 1>>>(sum, 7), cudaGetLastError(); })");
    write("main.cu", R"(#include "both.h"
        __managed__ int sum;
        int main() {
            cudaSetDevice(1), add<<<1, 1>>>(&sum, 1), cudaDeviceSynchronize();
            addSeven(&sum), twice<<<1, 1>>>(&sum), cudaDeviceSynchronize(), printf("%d\n", sum);
            return cudaGetLastError();
        })");
    ASSERT_TRUE(builds("--targets=host32 -shared library.cu -o libadd.so"));
    ASSERT_TRUE(builds("--targets=host32 main.cu -L. -ladd -Xlinker -rpath,$ORIGIN -o app"));
    platform::setVariable("ORO_HOST_DEVICES", "2");
    EXPECT_EQ(outputOf("app"), "16\n");
}

TEST_F(Language, AManagedVariableOutlivesTheResetOfAnotherDevice) {
    write("a.cu", R"(#include <cstdio>
        __managed__ int value = 5;
        __global__ void add() { value += 1; }
        int main() {
            cudaSetDevice(1), add<<<1, 1>>>(), cudaDeviceSynchronize();
            cudaSetDevice(0), cudaDeviceReset();
            cudaSetDevice(1), value = 40, add<<<1, 1>>>(), cudaDeviceSynchronize(), printf("%d\n", value);
        })");
    ASSERT_TRUE(builds("--targets=host32 a.cu -o app"));
    platform::setVariable("ORO_HOST_DEVICES", "2");
    EXPECT_EQ(outputOf("app"), "41\n");
}

TEST_F(Language, RefusesAKernelThatOnlyTheHostInstantiates) {
    EXPECT_TEXT(
        errorIn(
            "template <int> __global__ void k() {}\nvoid f() {\n#ifndef __CUDA_ARCH__\nk<3><<<1, 1>>>();\n#endif\n}"),
        "`void k<3>()` exists on the host, and not on compute_80");
}

TEST_F(Language, NamesThePtxThatATargetLacks) {
    EXPECT_TEXT(errorIn("__global__ void k() { asm volatile(\"cp.async.wait_all;\"); }", "--targets=gfx11-generic"),
                "`cp.async.wait_all` is not available on gfx11-generic");
}

TEST_F(Language, ArithmeticIsExactUnlessAnOptionSaysOtherwise) {
    const std::string source = "__global__ void k(float* p) { p[0] = p[1] / p[2] + sqrtf(p[3]) + cosf(p[4]) * p[5]; }";
    const std::string exact = ptxOf(source, "-lineinfo"), fast = ptxOf(source, "--use_fast_math");
    for (const char* text : {"div.rn.f32", "sqrt.rn.f32", ".loc"}) EXPECT_TRUE(contains(exact, text)) << text;
    EXPECT_FALSE(contains(exact, ".approx"));
    for (const char* text : {"div.approx.ftz", "sqrt.approx.ftz", "cos.approx.ftz", "fma.rn.ftz"})
        EXPECT_TRUE(contains(fast, text)) << text;
    const std::string unfused = ptxOf("__global__ void k(float* p) { p[0] = p[1] * p[2] + p[3]; }", "-fmad=false");
    EXPECT_TRUE(contains(unfused, "mul.rn.f32") && !contains(unfused, "fma."));
}

TEST_F(Language, AVectorIsCopiedWhole) {
    const std::string ptx =
        ptxOf("__global__ void k(float4* __restrict__ a, const float4* __restrict__ b) { *a = *b; }", "");
    EXPECT_TEXT(ptx, "ld.global.nc.v4");
}

TEST_F(Language, DeviceCodeBuildsForADebugger) {
    ASSERT_TRUE(worked(compile({"-g", "-G", "--targets=sm_80,gfx90a,host32", program("language.cu"), "-o", "app"})));
    EXPECT_EQ(outputOf("app"), "done\n");
}

TEST_F(Language, TheSameSourceGivesTheSameObject) {
    write("a.cu", "static __global__ void k() {}\nvoid f() { k<<<1, 1>>>(); }");
    ASSERT_TRUE(builds("--targets=sm_80,gfx90a,host32 -c a.cu -o one.o"));
    ASSERT_TRUE(builds("--targets=sm_80,gfx90a,host32 -c a.cu -o two.o"));
    EXPECT_TRUE(read("one.o") == read("two.o"));
}

// MinGW's headers stand in for Microsoft's. The passes must agree on each kernel's name and layout.
TEST_F(Language, EveryPassFollowsTheAbiOfMsvc) {
    const std::string library = "/usr/lib/gcc/x86_64-w64-mingw32/12-posix/include/c++";
    if (!std::filesystem::exists(library)) GTEST_SKIP() << "Debian's MinGW is not installed";
    const std::string headers = concat("-isystem ", library, " -isystem ", library, "/x86_64-w64-mingw32 ",
                                       "-isystem /usr/x86_64-w64-mingw32/include -D__declspec=__declspec ",
                                       "-Xcompiler -fno-ms-compatibility,-fgnuc-version=4.2.1");
    write("a.hip", R"(struct A {}; struct B {};
        struct Both : A, B { long x; };
        struct __declspec(empty_bases) Tight : A, B { long x; };
        struct Bits { char a : 1; int b : 1; };
        static_assert(sizeof(long) == 4 && sizeof(long2) == 8 && sizeof(Both) == 8 && sizeof(Tight) == 4 && sizeof(Bits) == 8);
        template <class F> __global__ void k(F f, Both, Tight, Bits, size_t) { f(); }
        auto first = [] __device__() {};
        void launch(long n) {
            const auto unused = [] { return 1; };
            k<<<1, 1>>>(first, Both(), Tight(), Bits(), 0);
            k<<<1, 1>>>([n] __device__() {}, Both(), Tight(), Bits(), unused());
        })");
    ASSERT_TRUE(
        builds("--host-target=x86_64-pc-windows-msvc --targets=sm_80,gfx11-generic -c a.hip -o a.obj " + headers));
    EXPECT_TRUE(contains(read("a.obj"), "?launch@@YAXJ@Z"));
}

} // namespace
} // namespace orochi::test
