// Host code as it is written for HIP, with the prefix changed. Nothing here calls oroInitialize.
#include <Orochi/Graph.h>
#include <Orochi/OrochiRuntime.h>

#include "../support/support.h"

namespace orochi::test {
namespace {

class Ported : public testing::Test {
protected:
    void SetUp() override {
        int count = 0;
        ASSERT_ORO(oroGetDeviceCount(&count));
        if (count == 0) GTEST_SKIP() << "there is no GPU";
        ASSERT_ORO(oroSetDevice(0));
    }
};

TEST_F(Ported, AllocatesThroughTypedPointers) {
    float *device = nullptr, *pinned = nullptr, *managed = nullptr, *pitched = nullptr, *mapped = nullptr;
    const int* ordered = nullptr;
    void* plain = nullptr;
    size_t pitch = 0;
    ASSERT_ORO(oroMalloc(&device, 16));
    ASSERT_ORO(oroHostMalloc(&pinned, 16));
    ASSERT_ORO(oroHostMalloc(&plain, 16));
    ASSERT_ORO(oroHostGetDevicePointer(&mapped, pinned, 0));
    ASSERT_ORO(oroMallocManaged(&managed, 16));
    ASSERT_ORO(oroMallocPitch(&pitched, &pitch, 16, 2));
    ASSERT_ORO(oroMallocAsync(&ordered, 16, nullptr));
    const float values[] = {1, 2, 3, 4};
    ASSERT_ORO(oroMemcpyHtoD(device, values, sizeof values));
    ASSERT_ORO(oroMemcpyAsync(pinned, device, sizeof values, oroMemcpyDeviceToHost));
    ASSERT_ORO(oroDeviceSynchronize());
    EXPECT_EQ(pinned[3], 4);
    EXPECT_TRUE(ordered && managed && pitched && mapped && plain);
    EXPECT_EQ(oroMalloc(static_cast<float**>(nullptr), 4), oroErrorInvalidValue);
    EXPECT_TEXT(oroGetErrorString(oroGetLastError()), "not valid");
}

TEST_F(Ported, LaunchesWithVectorsAndSymbols) {
    const Oro::Program program = Oro::Program::fromSource(R"(__constant__ float factor;
        __global__ void scale(float4* out, char a, double2 b, float3 c, uchar4 d, double4 e) {
            *out = make_float4(a + b.y, c.z * factor, d.w, e.w); })");
    const Oro::Kernel scale = program.kernel("scale");
    const float two = 2;
    ASSERT_ORO(oroMemcpyToSymbol(ORO_SYMBOL(program.global<float>("factor")), &two, sizeof two));
    const Oro::Buffer<float4> out(1);
    oroLaunchKernelGGL(scale, 1, 1, 0, nullptr, out.data(), char{1}, make_double2(0, 2), float3(1, 2, 3) + 1,
                       make_uchar4(0, 0, 0, 9), double4(7));
    ASSERT_ORO(oroGetLastError());
    const float4 result = out.download()[0];
    EXPECT_EQ(concat(int(result.x), int(result.y), int(result.z), int(result.w)), "3897");
    oroLaunchKernelGGL(scale, 1, 1, 0, nullptr, out.data());
    EXPECT_EQ(oroGetLastError(), oroErrorInvalidValue);
    EXPECT_ORO(oroDeviceSynchronize());
    oroLaunchKernelGGL(scale, 1, 1, 0, nullptr, out.data());
    EXPECT_ORO(oroMemsetAsync(out.data(), 0, 1));
    out.downloadAsync(Oro::PinnedBuffer<float4>(1), nullptr); // whose end waits, and must leave the failure
    EXPECT_EQ(oroStreamSynchronize(nullptr), oroErrorInvalidValue);
    EXPECT_TEXT(lastMessage(), "launching scale");
    EXPECT_ORO(oroDeviceSynchronize());

    const Oro::Stream stream;
    const Oro::Graph graph = Oro::Graph::capture(stream, [&] {
        const Oro::Buffer<float4> dropped(1);
        void* pointers[] = {dropped.data(), out.data()};
        void* arguments[] = {&pointers[0], &pointers[1]};
        const char* const source = "__global__ void k(float* a, float* b) { *b = *a = 6; }";
        EXPECT_ORO(oroLaunchKernel(Oro::Program::fromSource(source).kernel("k"), 1, 1, arguments, 0, stream));
    });
    graph.launch(stream);
    EXPECT_EQ(out.download()[0].x, 6);

    int grid = 0, block = 0, sharedGrid = 0, sharedBlock = 0;
    ASSERT_ORO(oroOccupancyMaxPotentialBlockSize(&grid, &block, scale));
    ASSERT_ORO(oroOccupancyMaxPotentialBlockSizeVariableSMem(
        &sharedGrid, &sharedBlock, scale, [](int size) { return size * 4; }, 100));
    EXPECT_TRUE(grid > 0 && block >= 256 && sharedGrid > 0 && sharedBlock > 0 && sharedBlock <= 100);
}

TEST_F(Ported, UsesTheVendorsOwnContexts) {
    oroCtx_t first = nullptr, second = nullptr, current = nullptr;
    oroDevice device = 0;
    ASSERT_ORO(oroDeviceGet(&device, 0));
    ASSERT_ORO(oroCtxCreate(&first, 0, device));
    ASSERT_ORO(oroCtxCreate(&second, 0, device));
    ASSERT_ORO(oroCtxDestroy(second));
    ASSERT_ORO(oroCtxSetCurrent(first));
    ASSERT_ORO(oroCtxGetCurrent(&current));
    EXPECT_EQ(current, first);
    EXPECT_ORO(oroCtxDestroy(first));
}

TEST(PortedTypes, HaveHipsLayoutsAndOperators) {
    static_assert(sizeof(float3) == 12 && alignof(float4) == 16 && alignof(uchar4) == 4 && alignof(int2) == 8);
    static_assert(std::is_trivial_v<float4> && std::is_standard_layout_v<float4>);
    int3 v = {1, 2, 3};
    v *= 2;
    EXPECT_TRUE(10 - v / int3(2) == make_int3(9, 8, 7) && -v != v);
    const oroChannelFormatDesc bytes = oroCreateChannelDesc<uchar2>(), number = oroCreateChannelDesc<float>();
    EXPECT_EQ(concat(bytes.x, ' ', bytes.y, ' ', bytes.z, ' ', bytes.f),
              concat("8 8 0 ", oroChannelFormatKindUnsigned));
    EXPECT_EQ(concat(number.x, ' ', number.y, ' ', number.f), concat("32 0 ", oroChannelFormatKindFloat));
    EXPECT_EQ(oroCreateChannelDesc<double2>().f, oroChannelFormatKindNone);
    static_assert(alignof(double4_16a) == 16 && alignof(ulonglong4_32a) == 32);
    EXPECT_EQ(make_oroExtent(1, 2, 3).depth + make_oroPos(4, 5, 6).y + make_oroPitchedPtr(nullptr, 7, 8, 9).pitch, 15U);
}

} // namespace
} // namespace orochi::test
