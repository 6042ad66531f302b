// Kernels whose name something else has too.
#include "device.h"

#include <array>

namespace orochi::test {
namespace {

class Overloads : public OnDevice {
protected:
    static void expectToScale(const Oro::Kernel& scale) {
        const Oro::Buffer<float> values(std::vector<float>{1, 2});
        scale(1, 2, nullptr, values, 3.0F);
        EXPECT_EQ(values.download(), (std::vector<float>{3, 6}));
        EXPECT_TEXT(thrownBy([&] { scale(1, 2, nullptr, values); }), "it takes 2 arguments, not 1");
        EXPECT_TEXT(thrownBy([&] { scale(1, 2, nullptr, values, 3.0); }), "argument 2 is a double");
    }

    static constexpr const char* kKernel =
        "__global__ void scale(float* values, float factor) { scale(values[threadIdx.x], factor); }";
    static constexpr const char* kTwoKernels = R"(
        __global__ void scale(int* values, int factor) { values[threadIdx.x] *= factor; }
        __global__ void scale(float* values, float factor) { values[threadIdx.x] *= factor; })";
};

TEST_P(Overloads, AKernelSharesItsNameWithADeviceFunction) {
    for (const char* linkage : {"", "extern \"C\" "}) {
        const Oro::Kernel scale = compile(
            concat("__device__ void scale(float& value, float factor) { value *= factor; }\n", linkage, kKernel),
            "scale");
        expectToScale(scale);
        const Oro::Buffer<float> values(1);
        EXPECT_TEXT(thrownBy([&] { scale(1, 1, nullptr, values, 3); }), "argument 2 is an int");
    }
}

TEST_P(Overloads, AKernelSharesItsNameWithATemplate) {
    const Oro::Program program = Oro::Program::fromSource(concat(R"(
        struct Wide { int items[100]; };
        template <class T> __device__ void scale(T& value, T factor) { value *= factor; }
        template <class T> __device__ void other(T*, T*, T*) {}
        template <class T> __device__ void zero(T) {}
        __global__ void other(char c, Wide wide, int* out) { *out = c + wide.items[99] + gridDim.x; }
        __global__ void zero() {})",
                                                                 kKernel));
    expectToScale(program.kernel("scale"));
    std::array<int, 100> wide{};
    wide[99] = 20;
    const Oro::Buffer<int> out(1);
    program.kernel("other")(1, 1, nullptr, char{3}, wide, out);
    program.kernel("zero")(1, 1, nullptr);
    EXPECT_EQ(out.download(), Ints{24});
    EXPECT_TEXT(thrownBy([&] { program.kernel("zero")(1, 1, nullptr, 1); }), "it takes 0 arguments, not 1");
}

TEST_P(Overloads, ACastPicksOneOfTwoKernels) {
    Oro::CompileOptions options;
    options.nameExpressions = {"(void (*)(float*, float))scale", "static_cast<void (*)(int*, int)>(&scale)"};
    const Oro::Program program = Oro::Program::fromSource(kTwoKernels, options);
    expectToScale(program.kernel(options.nameExpressions[0]));
    const Oro::Buffer<int> values(Ints{1, 2});
    program.kernel(options.nameExpressions[1])(1, 2, nullptr, values, 5);
    EXPECT_EQ(values.download(), (Ints{5, 10}));
}

TEST_P(Overloads, ACastPicksOneInARawCompile) {
    constexpr const char* kExpressions[] = {"(void (*)(float*, float))scale", "(void (*)(int*, int))scale"};
    orortcProgram program = nullptr;
    ASSERT_ORO(orortcCreateProgram(&program, kTwoKernels, "scale.cu", 0, nullptr, nullptr));
    for (const char* expression : kExpressions) ASSERT_ORO(orortcAddNameExpression(program, expression));
    ASSERT_ORO(orortcCompileProgram(program, 0, nullptr));
    const char* lowered[2] = {};
    for (int i = 0; i < 2; ++i) ASSERT_ORO(orortcGetLoweredName(program, kExpressions[i], &lowered[i]));
    EXPECT_STRNE(lowered[0], lowered[1]);
    EXPECT_TEXT(lowered[0], isHost() ? "scale" : "_Z5scalePff");
    EXPECT_ORO(orortcDestroyProgram(&program));
}

DEVICE_SUITE(Overloads);

} // namespace
} // namespace orochi::test
