// A launch refuses what the kernel would misread.
#include "device.h"

#include <ParallelPrimitives/Primitives.h>

namespace orochi::test {
namespace {

constexpr const char* kTypedKernels = R"(
struct Pair { float a, b; };
#define KERNEL(name) extern "C" __global__ void name
KERNEL(plain)(float* out, float x, int n) { *out = x + n; }
namespace inner { __global__ void mangled(float* out, double x, bool b, Pair p) { *out = x + b + p.b; } }
template <class T> __global__ void generic(float* out, T x) { *out = x; }
__global__ void none() {}
typedef unsigned short Index;
#define REAL double
KERNEL(aliased)(const REAL* __restrict__ in, Index index, float4* vectors, void* any, char* bytes, Pair* pairs) {}
template <class T> __global__ void integers(T* out, T wide, size_t count, int narrow, bool flag) {
    *out = wide + count + narrow + flag;
})";

class Arguments : public OnDevice {
protected:
    static void expectRefusals(const Oro::Program& program) {
        const Oro::Buffer<float> out(1);
        const auto thrown = [&](const char* name, auto... arguments) {
            return thrownBy([&] { program.kernel(name)(1, 1, nullptr, arguments...); });
        };
        EXPECT_TEXT(thrown("plain", out.data(), 2, 3), "argument 2 is an int, and the kernel takes a float");
        EXPECT_TEXT(thrown("plain", out.data(), 2.0, 3), "argument 2 is a double, and the kernel takes a float");
        EXPECT_TEXT(thrown("plain", out.data(), 2.0F, 3.0F), "argument 3 is a float, and the kernel takes an int");
        EXPECT_TEXT(thrown("plain", 0.0, 2.0F, 3), "argument 1 is a double, and the kernel takes a pointer");
        EXPECT_TEXT(thrown("plain", out.data(), 2.0F, size_t{1} << 40U), "argument 3 is a size_t");
        EXPECT_TEXT(thrown("plain", out.data(), 2.0F), "it takes 3 arguments, not 2");
        EXPECT_TEXT(thrown("mangled", out.data(), out.data(), true, 0.0),
                    "argument 2 is a pointer to float, and the kernel takes a double");
        EXPECT_TEXT(thrown("mangled", out.data(), 1.0, true, 1.0F),
                    "argument 4 is a float, and the kernel takes a value of 8 bytes");
        EXPECT_TEXT(thrown("generic<float>", out.data(), 1U), "an unsigned int, and the kernel takes a float");
        EXPECT_TEXT(thrown("none", 1), "it takes 0 arguments, not 1");
        const Oro::Buffer<double> doubles(1);
        const Oro::Buffer<int> ints(4);
        EXPECT_TEXT(thrown("plain", doubles.view(0, 1), 2.0F, 3),
                    "is a pointer to double, and the kernel takes a pointer to float");
        EXPECT_TEXT(thrown("generic<float>", ints.data(), 2.0F), "is a pointer to integers of 32 bits");
        EXPECT_TEXT(thrown("plain", 8, 2.0F, 3), "argument 1 is an int, and the kernel takes a pointer");
        const auto aliased = [&](auto in, int index, auto vectors) {
            return thrown("aliased", in, index, vectors, doubles.data(), doubles.data(), doubles.data());
        };
        EXPECT_EQ(aliased(doubles.data(), 65535, out.data()), "nothing");
        EXPECT_TEXT(aliased(out.data(), 0, out.data()), "the kernel takes a pointer to double");
        EXPECT_TEXT(aliased(doubles.data(), -1, out.data()), "is an int of -1, and the kernel takes an unsigned short");
        EXPECT_TEXT(aliased(doubles.data(), 0, ints.data()), "argument 3");
        const Oro::Buffer<long long> sum(1);
        const auto integers = [&](auto... numbers) { return thrown("integers<long long>", sum.data(), numbers...); };
        EXPECT_EQ(integers(-5, 1000, int64_t{-300}, 1), "nothing");
        EXPECT_EQ(sum.download()[0], 696);
        EXPECT_TEXT(integers(0, -1, 0, true), "argument 3 is an int of -1");
        EXPECT_TEXT(integers(0, 0, size_t{3000000000}, true), "argument 4");
        EXPECT_TEXT(integers(0, 0, 0, 2), "argument 5");
    }

    static Oro::Program fromSource() {
        Oro::CompileOptions options;
        options.nameExpressions = {"generic<float>", "integers<long long>"};
        return Oro::Program::fromSource(kTypedKernels, options);
    }
};

TEST_P(Arguments, OfTheWrongKindAreRefused) { expectRefusals(fromSource()); }

TEST_P(Arguments, OfTheWrongKindAreRefusedByABundleToo) {
    const TemporaryFolder folder;
    const platform::ProcessResult made =
        runTool("orocc", {folder.write("k.cu", kTypedKernels), "--name", "generic<float>", "--name",
                          "integers<long long>", "--arch", Oro::Device(GetParam()).target(), "-o", folder / "k.orob"});
    ASSERT_TRUE(made.succeeded()) << made.output;
    expectRefusals(Oro::Program::loadFile(platform::toPath(folder / "k.orob")));
}

TEST_P(Arguments, ThatGiveTheRightResultArePassed) {
    const Oro::Kernel plain = fromSource().kernel("plain");
    const Oro::Buffer<float> out(3);
    const struct { float value; } wrapped = {0.5F};
    plain(1, 1, nullptr, reinterpret_cast<uint64_t>(out.data()), 2.0F, 3U);
    plain(1, 1, nullptr, out.view(1, 1), 0.0F, oroErrorInvalidValue);
    plain(1, 1, nullptr, out.data() + 2, wrapped, -1);
    EXPECT_EQ(out.download(), (std::vector<float>{5, 1, -0.5F}));
}

TEST_P(Arguments, ARefusedLaunchNamesItsLimit) {
    const Oro::Kernel kernel = compile("__global__ __launch_bounds__(64) void k() {}", "k");
    EXPECT_TEXT(thrownBy([&] { kernel(0, 1, nullptr); }), "the grid is 0 x 1 x 1, and its x must be from 1 to");
    EXPECT_TEXT(thrownBy([&] { kernel(1, {1, 1, 2000}, nullptr); }), "its z must be from 1 to");
    EXPECT_TEXT(thrownBy([&] { kernel(1, {64, 64}, nullptr); }), "4096 threads, and the device allows 1024");
    EXPECT_TEXT(thrownBy([&] { kernel(1, 65, nullptr); }), "__launch_bounds__ or registers allow 64");
    EXPECT_TEXT(thrownBy([&] { kernel.withSharedMemory(1U << 20U); }), "1048576 bytes of dynamic shared memory");
}

TEST_P(Arguments, NumbersOfALaunchAreNotCutShort) {
    const Oro::Kernel k = compile("__global__ void k(bool) {}", "k");
    const size_t large = (size_t{1} << 32U) + 1;
    EXPECT_TEXT(thrownBy([&] { k(large, 1, nullptr, true); }), "the grid is");
    EXPECT_TEXT(thrownBy([&] { k(1, {1, large}, nullptr, true); }), "the block is");
    EXPECT_TEXT(thrownBy([&] { k.withSharedMemory(large); }), "4294967297 bytes");
    EXPECT_TEXT(thrownBy([&] { k(1, 1, nullptr, char{2}); }), "the kernel takes a bool");
}

TEST_P(Arguments, HalvesAreNotBfloats) {
    const Oro::Kernel k = compile("#include <cuda_bf16.h>\n__global__ void k(__nv_bfloat16*) {}", "k");
    EXPECT_TEXT(thrownBy([&] { k(1, 1, nullptr, Oro::Buffer<Oro::Half>(1)); }), "takes a pointer to bfloat16");
    EXPECT_EQ(thrownBy([&] { k(1, 1, nullptr, Oro::Buffer<Oro::Bfloat16>(1)); }), "nothing");
    EXPECT_EQ(thrownBy([&] { k(1, 1, nullptr, Oro::Buffer<uint16_t>(1)); }), "nothing");
}

DEVICE_SUITE(Arguments);

} // namespace
} // namespace orochi::test
