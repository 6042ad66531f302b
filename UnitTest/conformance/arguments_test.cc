// A launch refuses what the kernel would misread.
#include "device.h"

namespace orochi::test {
namespace {

constexpr const char* kTypedKernels = R"(
struct Pair { float a, b; };
#define KERNEL(name) extern "C" __global__ void name
KERNEL(plain)(float* out, float x, int n) { *out = x + n; }
namespace inner { __global__ void mangled(float* out, double x, bool b, Pair p) { *out = x + b + p.b; } }
template <class T> __global__ void generic(float* out, T x) { *out = x; }
__global__ void none() {})";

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
                    "argument 2 is a pointer, and the kernel takes a double");
        EXPECT_TEXT(thrown("mangled", out.data(), 1.0, true, 1.0F),
                    "argument 4 is a float, and the kernel takes a value of 8 bytes");
        EXPECT_TEXT(thrown("generic<float>", out.data(), 1U), "an unsigned int, and the kernel takes a float");
        EXPECT_TEXT(thrown("none", 1), "it takes 0 arguments, not 1");
    }

    static Oro::Program fromSource() {
        Oro::CompileOptions options;
        options.nameExpressions = {"generic<float>"};
        return Oro::Program::fromSource(kTypedKernels, options);
    }
};

TEST_P(Arguments, OfTheWrongKindAreRefused) { expectRefusals(fromSource()); }

TEST_P(Arguments, OfTheWrongKindAreRefusedByABundleToo) {
    const TemporaryFolder folder;
    const platform::ProcessResult made =
        runTool("orocc", {folder.write("k.cu", kTypedKernels), "--name", "generic<float>", "--arch",
                          Oro::Device(GetParam()).target(), "-o", folder / "k.orob"});
    ASSERT_TRUE(made.succeeded()) << made.output;
    expectRefusals(Oro::Program::loadFile(platform::toPath(folder / "k.orob")));
}

TEST_P(Arguments, ThatGiveTheRightResultArePassed) {
    const Oro::Kernel plain = fromSource().kernel("plain");
    const Oro::Buffer<float> out(3);
    const struct { float value; } wrapped = {0.5F};
    plain(1, 1, nullptr, reinterpret_cast<uint64_t>(out.data()), 2.0F, 3U);
    plain(1, 1, nullptr, out.view(1, 1), 0, oroErrorInvalidValue);
    plain(1, 1, nullptr, out.data() + 2, wrapped, -1);
    EXPECT_EQ(out.download(), (std::vector<float>{5, 1, -0.5F}));
}

DEVICE_SUITE(Arguments);

} // namespace
} // namespace orochi::test
