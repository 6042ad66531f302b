// Arrays, textures and surfaces.
#include "device.h"

namespace orochi::test {
namespace {

class Textures : public OnDevice {
protected:
    void SetUp() override {
        OnDevice::SetUp();
        if (!IsSkipped()) {
            REQUIRE_ATTRIBUTE(ImageSupport);
        }
    }
};

const oroChannelFormatDesc kInt = {32, 0, 0, 0, oroChannelFormatKindSigned};

constexpr const char* kTextureSource = R"(
#ifdef __HIPCC__
using Texture = hipTextureObject_t; using Surface = hipSurfaceObject_t;
#else
using Texture = cudaTextureObject_t; using Surface = cudaSurfaceObject_t;
#endif
extern "C" __global__ void read2D(int* out, Texture t, float x, float y) { *out = tex2D<int>(t, x, y); }
extern "C" __global__ void readLevel(int* out, Texture t, float level) { *out = tex2DLod<int>(t, 0.1f, 0.1f, level); }
extern "C" __global__ void write2D(Surface s, int value) { surf2Dwrite(value, s, 4, 1); })";

TEST_P(Textures, ArrayCopiesFormAChain) {
    const oroChannelFormatDesc pair = oroCreateChannelDesc(32, 32, 0, 0, oroChannelFormatKindSigned);
    oroArray_t array = fetch(oroMallocArray, &pair, size_t{2}, size_t{3}, 0U);
    oroExtent extent{};
    EXPECT_EQ(fetch(oroArrayGetInfo, &extent, nullptr, array).y, 32);
    EXPECT_EQ(std::tie(extent.width, extent.height, extent.depth), std::tuple(2U, 3U, 0U));
    EXPECT_EQ(fetch(oroGetChannelDesc, array).f, oroChannelFormatKindSigned);
    EXPECT_EQ(fetch(oroArrayGetDescriptor, array).NumChannels, 2U);

    Ints in = counting(12), out(12);
    ASSERT_ORO(oroMemcpy2DToArrayAsync(array, 0, 0, in.data(), 16, 16, 3, oroMemcpyHostToDevice));
    ASSERT_ORO(oroMemcpyToArray(array, 8, 0, counting(8, 50).data(), 32, oroMemcpyHostToDevice));
    ASSERT_ORO(oroMemcpy2DFromArrayAsync(out.data(), 16, array, 0, 0, 16, 3, oroMemcpyDeviceToHost));
    ASSERT_ORO(oroDeviceSynchronize());
    EXPECT_EQ(out, (Ints{0, 1, 50, 51, 52, 53, 54, 55, 56, 57, 10, 11}));
    ASSERT_ORO(oroMemcpyFromArray(out.data(), array, 8, 1, 24, oroMemcpyDeviceToHost));
    EXPECT_EQ(Ints(out.begin(), out.begin() + 6), (Ints{54, 55, 56, 57, 10, 11}));

    const Oro::Buffer<int> linear(12);
    const oro_Memcpy2D up = {0,  0, oroMemoryTypeHost,  in.data(), nullptr, nullptr, 16,
                             0,  0, oroMemoryTypeArray, nullptr,   nullptr, array,   0,
                             16, 3};
    const oro_Memcpy2D across = {0,  0, oroMemoryTypeArray,  nullptr, nullptr,       array,   0,
                                 0,  0, oroMemoryTypeDevice, nullptr, linear.data(), nullptr, 16,
                                 16, 3};
    const oro_Memcpy2D down = {0,  0, oroMemoryTypeUnified, nullptr,    linear.data(), nullptr, 16,
                               0,  0, oroMemoryTypeHost,    out.data(), nullptr,       nullptr, 16,
                               16, 3};
    ASSERT_ORO(oroMemcpyParam2D(&up));
    ASSERT_ORO(oroMemcpyParam2DAsync(&across));
    ASSERT_ORO(oroDrvMemcpy2DUnaligned(&down));
    EXPECT_EQ(out, in);
    EXPECT_ORO(oroFreeArray(array));

    const ORO_ARRAY_DESCRIPTOR row = {12, 0, ORO_AD_FORMAT_SIGNED_INT32, 1};
    array = fetch(oroArrayCreate, &row);
    ASSERT_ORO(oroMemcpyHtoA(array, 0, in.data(), 48));
    ASSERT_ORO(oroMemcpyAtoH(out.data(), array, 20, 4));
    EXPECT_EQ(out[0], 5);
    EXPECT_ORO(oroArrayDestroy(array));
}

TEST_P(Textures, VolumesCountElementsInArraysAndBytesElsewhere) {
    oroArray_t array = fetch(oroMalloc3DArray, &kInt, oroExtent{3, 2, 2}, 0U);
    EXPECT_EQ(fetch(oroArray3DGetDescriptor, array).Depth, 2U);
    Ints in = counting(12), out(4);
    ORO_MEMCPY3D up = {0,  0, 0, 0, oroMemoryTypeHost,  in.data(), nullptr, nullptr, 12, 2,
                       0,  0, 0, 0, oroMemoryTypeArray, nullptr,   nullptr, array,   0,  0,
                       12, 2, 1};
    ASSERT_ORO(oroDrvMemcpy3D(&up));
    up.srcZ = up.dstZ = 1;
    ASSERT_ORO(oroDrvMemcpy3DAsync(&up, nullptr));
    const oroMemcpy3DParms down = {
        array, {1, 1, 0}, {}, nullptr, {}, {out.data(), 8, 8, 1}, {2, 1, 2}, oroMemcpyDeviceToHost};
    ASSERT_ORO(oroMemcpy3D(&down));
    EXPECT_EQ(out, (Ints{4, 5, 10, 11}));
    EXPECT_ORO(oroFreeArray(array));
}

TEST_P(Textures, CopiesWithArraysAreCaptured) {
    oroArray_t array = fetch(oroMallocArray, &kInt, size_t{4}, size_t{2}, 0U);
    const Oro::Buffer<int> in(counting(8, 1)), out(Ints(8, 0));
    const Oro::Stream stream;
    const oro_Memcpy2D corner = {12, 1, oroMemoryTypeArray,  nullptr, nullptr,    array,   0,
                                 16, 0, oroMemoryTypeDevice, nullptr, out.data(), nullptr, 32,
                                 4,  1};
    const ORO_MEMCPY3D start = {4,  0, 0, 0, oroMemoryTypeArray,  nullptr, nullptr,    array,   0,  0,
                                20, 0, 0, 0, oroMemoryTypeDevice, nullptr, out.data(), nullptr, 32, 1,
                                4,  1, 1};
    ASSERT_ORO(oroStreamBeginCapture(stream, oroStreamCaptureModeGlobal));
    EXPECT_ORO(oroMemcpy2DToArrayAsync(array, 4, 0, in.data(), 16, 12, 2, oroMemcpyDeviceToDevice, stream));
    EXPECT_ORO(oroMemcpy2DFromArrayAsync(out.data(), 8, array, 8, 0, 8, 2, oroMemcpyDeviceToDevice, stream));
    EXPECT_ORO(oroMemcpyParam2DAsync(&corner, stream));
    EXPECT_ORO(oroDrvMemcpy3DAsync(&start, stream));
    oroGraph_t graph = fetchFrom(oroStreamEndCapture, oroStream_t(stream));
    EXPECT_EQ(out.download(), Ints(8, 0));
    ASSERT_ORO(oroGraphLaunch(fetch(oroGraphInstantiateWithFlags, graph, 0ULL), stream));
    EXPECT_EQ(readInts(out.data(), 8), (Ints{2, 3, 6, 7, 7, 1, 0, 0}));
}

TEST_P(Textures, AKernelWritesASurfaceAndReadsItAsATexture) {
    const Oro::Program program = Oro::Program::fromSource(kTextureSource);
    const Oro::Buffer<int> out(1);
    oroResourceDesc resource{};
    resource.res.array.array = fetch(oroMallocArray, &kInt, size_t{2}, size_t{2}, unsigned{oroArraySurfaceLoadStore});
    oroSurfaceObject_t surface = fetch(oroCreateSurfaceObject, &resource);
    program.kernel("write2D")(1, 1, nullptr, surface, 99);
    oroTextureDesc sampling{};
    sampling.addressMode[0] = sampling.addressMode[1] = oroAddressModeClamp;
    sampling.maxAnisotropy = 1;
    sampling.mipmapLevelBias = 1;
    const oroResourceViewDesc view = {oroResViewFormatSignedInt1, 2, 2, 0, 0, 0, 0, 0};
    oroTextureObject_t texture = fetch(oroCreateTextureObject, &resource, &sampling, &view);
    program.kernel("read2D")(1, 1, nullptr, out, texture, 7.5F, 1.5F);
    const Ints clamped = out.download();
    EXPECT_EQ(fetch(oroGetTextureObjectResourceDesc, texture).res.array.array, resource.res.array.array);
    EXPECT_EQ(fetch(oroGetTextureObjectResourceViewDesc, texture).format, view.format);
    EXPECT_EQ(fetch(oroGetTextureObjectTextureDesc, texture).addressMode[1], oroAddressModeClamp);

    const ORO_RESOURCE_DESC nativeResource = fetch(oroTexObjectGetResourceDesc, texture);
    const ORO_TEXTURE_DESC nativeSampling = fetch(oroTexObjectGetTextureDesc, texture);
    const ORO_RESOURCE_VIEW_DESC nativeView = fetch(oroTexObjectGetResourceViewDesc, texture);
    oroTextureObject_t copy = fetch(oroTexObjectCreate, &nativeResource, &nativeSampling, &nativeView);
    program.kernel("write2D")(1, 1, nullptr, surface, 98);
    program.kernel("read2D")(1, 1, nullptr, out, copy, 1.5F, 1.5F);
    const Ints copied = out.download();
    EXPECT_ORO(oroTexObjectDestroy(copy));
    EXPECT_ORO(oroDestroyTextureObject(texture));
    EXPECT_ORO(oroDestroySurfaceObject(surface));
    EXPECT_ORO(oroFreeArray(resource.res.array.array));
    EXPECT_EQ(clamped, Ints{99});
    EXPECT_EQ(copied, Ints{98});
}

TEST_P(Textures, AVolumesSurfaceClampsEachAxisOrGivesZero) {
    oroResourceDesc resource{};
    resource.res.array.array = fetch(oroMalloc3DArray, &kInt, oroExtent{4, 3, 2}, unsigned{oroArraySurfaceLoadStore});
    oroSurfaceObject_t surface = fetch(oroCreateSurfaceObject, &resource);
    const oroTextureDesc sampling{};
    oroTextureObject_t texture = fetch(oroCreateTextureObject, &resource, &sampling, nullptr);
    const Oro::Program program = Oro::Program::fromSource(R"(
        __global__ void write(cudaSurfaceObject_t s) {
            for (int i = 0; i < 24; ++i) surf3Dwrite(i + 1, s, i % 4 * 4, i / 4 % 3, i / 12);
            surf3Dwrite(50, s, 16, 0, 0, cudaBoundaryModeZero);
            surf3Dwrite(60, s, -4, 7, 1, cudaBoundaryModeClamp);
        }
        __global__ void read(int* out, cudaSurfaceObject_t s, unsigned long long texture) {
            out[0] = surf3Dread<int>(s, 40, 1, 0, cudaBoundaryModeClamp);
            out[1] = surf3Dread<int>(s, 4, -1, 9, cudaBoundaryModeClamp);
            out[2] = surf3Dread<int>(s, 0, 3, 0, cudaBoundaryModeZero);
            out[3] = surf3Dread<int>(s, 0, 1, 0);
            out[4] = tex3D<int>(texture, 0.5f, 2.5f, 1.5f);
        })");
    const Oro::Buffer<int> out(5);
    program.kernel("write")(1, 1, nullptr, surface);
    program.kernel("read")(1, 1, nullptr, out, surface, texture);
    EXPECT_EQ(out.download(), (Ints{8, 14, 0, 5, 60}));
    EXPECT_ORO(oroDestroyTextureObject(texture));
    EXPECT_ORO(oroDestroySurfaceObject(surface));
    EXPECT_ORO(oroFreeArray(resource.res.array.array));
}

// What a kernel's expression gives for a texture `t`.
int sampled(const oroResourceDesc& resource, const std::string& expression) {
    oroTextureDesc sampling{};
    for (oroTextureAddressMode& mode : sampling.addressMode) mode = oroAddressModeClamp;
    oroTextureObject_t texture = fetch(oroCreateTextureObject, &resource, &sampling, nullptr);
    const Oro::Buffer<int> out(1);
    Oro::Program::fromSource("__global__ void k(int* out, cudaTextureObject_t t) { *out = " + expression + "; }")
        .kernel("k")(1, 1, nullptr, out, texture);
    const int value = out.download()[0];
    EXPECT_ORO(oroDestroyTextureObject(texture));
    return value;
}

// The same for 2 x 2 texels that are all {10, 11}.
int sampledInPairs(const std::string& expression) {
    const oroChannelFormatDesc pair = {32, 32, 0, 0, oroChannelFormatKindSigned};
    oroResourceDesc resource{};
    oroArray_t array = fetch(oroMallocArray, &pair, size_t{2}, size_t{2}, unsigned{oroArrayTextureGather});
    resource.res.array.array = array;
    const Ints texels = {10, 11, 10, 11, 10, 11, 10, 11};
    EXPECT_ORO(oroMemcpy2DToArray(array, 0, 0, texels.data(), 16, 16, 2, oroMemcpyHostToDevice));
    const int value = sampled(resource, expression);
    EXPECT_ORO(oroFreeArray(array));
    return value;
}

TEST_P(Textures, AGatherReadsTheChannelThatItNames) {
    EXPECT_EQ(sampledInPairs("tex2Dgather<int4>(t, 1, 1, 0).x"), 10);
}

TEST_P(Textures, AMissingChannelIsZero) { EXPECT_EQ(sampledInPairs("tex2D<int4>(t, 1, 1).w"), 0); }

TEST_P(Textures, AFetchPastTheEndIsZero) {
    const Oro::Buffer<int> texels(counting(64, 1));
    oroResourceDesc resource{};
    resource.resType = oroResourceTypeLinear;
    resource.res.linear = {texels.data(), kInt, 3 * sizeof(int)};
    EXPECT_EQ(sampled(resource, "tex1Dfetch<int>(t, 3)"), 0);
}

TEST_P(Textures, SurfacesHaveLayersAndBoundaryModes) {
    oroResourceDesc resource{};
    oroArray_t& array = resource.res.array.array;
    array = fetch(oroMalloc3DArray, &kInt, oroExtent{2, 2, 2}, unsigned{oroArraySurfaceLoadStore | oroArrayLayered});
    oroSurfaceObject_t surface = fetch(oroCreateSurfaceObject, &resource);
    const Oro::Program program = Oro::Program::fromSource(R"(
        __global__ void write(cudaSurfaceObject_t s) {
            for (int i = 0; i < 8; ++i) surf2DLayeredwrite(i + 1, s, i % 2 * 4, i / 2 % 2, i / 4);
            surf2DLayeredwrite(50, s, 8, 0, 0, cudaBoundaryModeZero);
            surf2DLayeredwrite(60, s, -4, 7, 1, cudaBoundaryModeClamp);
        }
        __global__ void read(int* out, cudaSurfaceObject_t s) {
            out[0] = surf2DLayeredread<int>(s, 40, 1, 0, cudaBoundaryModeClamp);
            out[1] = surf2DLayeredread<int>(s, 0, 2, 0, cudaBoundaryModeZero);
            surf2DLayeredread(out + 2, s, 4, 0, 1);
        })");
    const Oro::Buffer<int> out(3);
    program.kernel("write")(1, 1, nullptr, surface);
    program.kernel("read")(1, 1, nullptr, out, surface);
    EXPECT_EQ(out.download(), (Ints{4, 0, 6}));
    Ints texels(8);
    const oroMemcpy3DParms down = {
        array, {}, {}, nullptr, {}, {texels.data(), 8, 8, 2}, {2, 2, 2}, oroMemcpyDeviceToHost};
    ASSERT_ORO(oroMemcpy3D(&down));
    EXPECT_EQ(texels, (Ints{1, 2, 3, 4, 5, 6, 60, 8}));
    EXPECT_ORO(oroDestroySurfaceObject(surface));
    EXPECT_ORO(oroFreeArray(array));
}

TEST_P(Textures, EachDimensionHasItsAddressModeAndTheBorderItsColour) {
    const oroChannelFormatDesc single = {32, 0, 0, 0, oroChannelFormatKindFloat};
    const float texels[] = {1, 2, 3, 4};
    oroResourceDesc resource{};
    resource.res.array.array = fetch(oroMallocArray, &single, size_t{2}, size_t{2}, 0U);
    ASSERT_ORO(oroMemcpy2DToArray(resource.res.array.array, 0, 0, texels, 8, 8, 2, oroMemcpyHostToDevice));
    oroTextureDesc sampling{};
    sampling.addressMode[0] = oroAddressModeClamp;
    sampling.addressMode[1] = oroAddressModeBorder;
    sampling.borderColor[0] = 9;
    oroTextureObject_t texture = nullptr;
    REQUIRE_ORO(oroCreateTextureObject(&texture, &resource, &sampling, nullptr));
    const Oro::Buffer<float> out(2);
    compile("__global__ void k(float* out, cudaTextureObject_t t) { out[0] = tex2D<float>(t, 5, 0.5f); out[1] = "
            "tex2D<float>(t, 0.5f, 5); }",
            "k")(1, 1, nullptr, out, texture);
    EXPECT_EQ(out.download(), (std::vector<float>{2, 9}));
    EXPECT_ORO(oroDestroyTextureObject(texture));
}

// HIP takes both of these settings and ignores them.
TEST_P(Textures, ASettingIsObeyedOrRefused) {
    const oroChannelFormatDesc byte = {8, 0, 0, 0, oroChannelFormatKindUnsigned};
    const uint8_t texels[] = {0, 0, 255, 255, 51, 51, 0, 0};
    oroResourceDesc resource{};
    resource.res.array.array = fetch(oroMallocArray, &byte, size_t{2}, size_t{4}, 0U);
    ASSERT_ORO(oroMemcpy2DToArray(resource.res.array.array, 0, 0, texels, 2, 2, 4, oroMemcpyHostToDevice));
    const Oro::Kernel read = compile(
        "__global__ void k(float* out, cudaTextureObject_t t, float y) { *out = tex2D<float>(t, 0.25f, y); }", "k");
    const auto expect = [&](const oroTextureDesc& sampling, float y, float wanted, const char* refusal) {
        oroTextureObject_t texture = nullptr;
        if (oroCreateTextureObject(&texture, &resource, &sampling, nullptr) != oroSuccess) {
            EXPECT_FALSE(isHost() || isCuda());
            EXPECT_TEXT(lastMessage(), refusal);
            return;
        }
        const Oro::Buffer<float> out(1);
        read(1, 1, nullptr, out, texture, y);
        EXPECT_NEAR(out.download()[0], wanted, 0.002);
        EXPECT_ORO(oroDestroyTextureObject(texture));
    };
    oroTextureDesc sampling{};
    sampling.readMode = oroReadModeNormalizedFloat;
    sampling.normalizedCoords = 1;
    sampling.addressMode[0] = oroAddressModeClamp; // the others are left at zero, which wraps
    expect(sampling, 1.375F, 1, "set addressMode[1]");
    sampling.addressMode[1] = oroAddressModeClamp;
    sampling.sRGB = 1;
    expect(sampling, 0.625F, 0.0331F, "sRGB only with four channels");
    EXPECT_ORO(oroFreeArray(resource.res.array.array));
}

TEST_P(Textures, MipmapLevelsAreSampled) {
    oroResourceDesc resource{};
    resource.resType = oroResourceTypeMipmappedArray;
    REQUIRE_ORO(oroMallocMipmappedArray(&resource.res.mipmap.mipmap, &kInt, {4, 4, 0}, 2, 0));
    oroMipmappedArray_t mipmap = resource.res.mipmap.mipmap;
    EXPECT_EQ(fetch(oroMipmappedArrayGetLevel, mipmap, 1U), fetch(oroGetMipmappedArrayLevel, mipmap, 1U));
    ASSERT_ORO(oroMemcpy2DToArray(fetch(oroGetMipmappedArrayLevel, mipmap, 1U), 0, 0, counting(4, 70).data(), 8, 8, 2,
                                  oroMemcpyHostToDevice));
    oroTextureDesc sampling{};
    sampling.normalizedCoords = 1;
    sampling.maxMipmapLevelClamp = 1;
    oroTextureObject_t texture = fetch(oroCreateTextureObject, &resource, &sampling, nullptr);
    const Oro::Buffer<int> out(1);
    compile(kTextureSource, "readLevel")(1, 1, nullptr, out, texture, 1.0F);
    EXPECT_EQ(out.download(), Ints{70});
    EXPECT_ORO(oroDestroyTextureObject(texture));
    EXPECT_ORO(oroFreeMipmappedArray(mipmap));
}

// CUDA 12's compiler has no texture references any more, but its driver still loads them.
constexpr std::string_view kReferencePtx = R"(.version 6.0
.target sm_52
.address_size 64
.global .texref reference;
.visible .entry fetch(.param .u64 out) {
    .reg .s32 r<5>;
    .reg .u64 address;
    ld.param.u64 address, [out];
    mov.s32 r4, 2;
    tex.1d.v4.s32.s32 {r0, r1, r2, r3}, [reference, {r4}];
    st.s32 [address], r0;
    ret;
})";

TEST_P(Textures, ReferencesKeepTheirSettings) {
    if (!isCuda() && fetchFrom(oroGetCompilerInfo, ORO_API_HIP)->versionMajor == 5)
        GTEST_SKIP() << "hiprtc 5 cannot compile a texture reference";
    const Oro::Program program =
        isCuda()
            ? Oro::Program::load(kReferencePtx.data(), kReferencePtx.size())
            : Oro::Program::fromSource("texture<int, 1, hipReadModeElementType> reference; extern \"C\" __global__ "
                                       "void fetch(int* out) { *out = tex1Dfetch(reference, 2); }");
    textureReference* const t = fetch(oroModuleGetTexRef, fetch(oroProgramGetModule, program.handle()), "reference");
    const Oro::Buffer<int> texels(counting(1024, 30)), out(1);
    ASSERT_ORO(oroTexRefSetFormat(t, ORO_AD_FORMAT_SIGNED_INT32, 1));
    ASSERT_ORO(oroTexRefSetFlags(t, ORO_TRSF_READ_AS_INTEGER));
    EXPECT_EQ(fetch(oroTexRefSetAddress, t, texels.data(), size_t{4096}), 0U);
    program.kernel("fetch")(1, 1, nullptr, out);
    const Ints fetched = out.download();
    EXPECT_EQ(fetch(oroTexRefGetAddress, t), texels.data());
    EXPECT_EQ(fetch(oroTexRefGetFlags, t), unsigned{ORO_TRSF_READ_AS_INTEGER});

    float border[4] = {1, 2, 3, 4}, highest = 0;
    int channels = 0;
    ASSERT_ORO(oroTexRefSetAddressMode(t, 2, oroAddressModeMirror));
    EXPECT_EQ(fetch(oroTexRefGetAddressMode, t, 2), oroAddressModeMirror);
    ASSERT_ORO(oroTexRefSetFilterMode(t, oroFilterModeLinear));
    EXPECT_EQ(fetch(oroTexRefGetFilterMode, t), oroFilterModeLinear);
    ASSERT_ORO(oroTexRefSetMipmapFilterMode(t, oroFilterModeLinear));
    EXPECT_EQ(fetch(oroTexRefGetMipmapFilterMode, t), oroFilterModeLinear);
    ASSERT_ORO(oroTexRefSetMaxAnisotropy(t, 1));
    EXPECT_EQ(fetch(oroTexRefGetMaxAnisotropy, t), 1);
    ASSERT_ORO(oroTexRefSetMipmapLevelBias(t, 0.5F));
    EXPECT_EQ(fetch(oroTexRefGetMipmapLevelBias, t), 0.5F);
    ASSERT_ORO(oroTexRefSetMipmapLevelClamp(t, 1, 3));
    EXPECT_EQ(fetch(oroTexRefGetMipmapLevelClamp, &highest, t), 1);
    EXPECT_EQ(highest, 3);

    const ORO_ARRAY_DESCRIPTOR plane = {16, 4, ORO_AD_FORMAT_HALF, 2};
    ORO_ARRAY3D_DESCRIPTOR levels = {8, 8, 0, ORO_AD_FORMAT_FLOAT, 4, 0};
    ASSERT_ORO(oroTexRefSetMipmapLevelBias(t, 0));
    ASSERT_ORO(oroTexRefSetAddress2D(t, &plane, texels.data(), 512));
    oroArray_t array = fetch(oroArrayCreate, &plane);
    ASSERT_ORO(oroTexRefSetArray(t, array, ORO_TRSA_OVERRIDE_FORMAT));
    EXPECT_EQ(fetch(oroTexRefGetFormat, &channels, t), ORO_AD_FORMAT_HALF);
    EXPECT_EQ(fetched, Ints{32});
    REQUIRE_ORO(oroTexRefSetBorderColor(t, border));
    REQUIRE_ORO(oroTexRefSetMaxAnisotropy(t, 4));
    EXPECT_EQ(fetch(oroTexRefGetMaxAnisotropy, t), 4);
    oroMipmappedArray_t mipmap = nullptr;
    REQUIRE_ORO(oroMipmappedArrayCreate(&mipmap, &levels, 2));
    ASSERT_ORO(oroTexRefSetMipmappedArray(t, mipmap, ORO_TRSA_OVERRIDE_FORMAT));
    EXPECT_EQ(fetch(oroTexRefGetFormat, &channels, t), ORO_AD_FORMAT_FLOAT);
    EXPECT_ORO(oroMipmappedArrayDestroy(mipmap));
    EXPECT_ORO(oroArrayDestroy(array));
}

DEVICE_SUITE(Textures);

} // namespace
} // namespace orochi::test
