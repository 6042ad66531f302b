// The texture unit on small images whose answers can be worked out by hand.
#include "simulated.h"

namespace orochi::test {
namespace {

using Floats = std::vector<float>;

class Images : public Simulated {
protected:
    void SetUp() override {
        Simulated::SetUp();
        if (m_target == "gfx942") GTEST_SKIP() << "this GPU has no texture hardware";
    }

    template <class T>
    static oroResourceDesc arrayOf(std::vector<T> texels, oroChannelFormatDesc format, oroExtent extent,
                                   unsigned flags = 0) {
        oroResourceDesc resource{};
        Oro::check(oroMalloc3DArray(&resource.res.array.array, &format, extent, flags), "oroMalloc3DArray");
        oroMemcpy3DParms copy{};
        copy.extent = {extent.width, std::max<size_t>(extent.height, 1), std::max<size_t>(extent.depth, 1)};
        const size_t row = texels.size() * sizeof(T) / copy.extent.height / copy.extent.depth;
        copy.srcPtr = {texels.data(), row, extent.width, copy.extent.height};
        copy.dstArray = resource.res.array.array;
        copy.kind = oroMemcpyHostToDevice;
        Oro::check(oroMemcpy3D(&copy), "oroMemcpy3D");
        return resource;
    }

    static oroTextureObject_t textureOf(const oroResourceDesc& resource, oroTextureAddressMode mode, bool isLinear,
                                        bool isNormalized = false, oroTextureDesc sampling = {}) {
        for (oroTextureAddressMode& axis : sampling.addressMode) axis = mode;
        sampling.filterMode = isLinear ? oroFilterModeLinear : oroFilterModePoint;
        sampling.normalizedCoords = isNormalized ? 1 : 0;
        oroTextureObject_t texture = nullptr;
        Oro::check(oroCreateTextureObject(&texture, &resource, &sampling, nullptr), "oroCreateTextureObject");
        return texture;
    }

    /// Evaluates expressions, in which `t[n]` are the textures.
    static Floats evaluate(const std::vector<std::string>& expressions,
                           const std::vector<oroTextureObject_t>& textures) {
        const Oro::Program program =
            build("extern \"C\" __global__ void k(float* out, hipTextureObject_t* t) { *out++ = " +
                  join(expressions, "; *out++ = ") + "; }");
        const Oro::Buffer<float> out(expressions.size());
        Oro::Buffer<uint64_t> handles(textures.size());
        Oro::check(
            oroMemcpy(handles.data(), textures.data(), textures.size() * sizeof(uint64_t), oroMemcpyHostToDevice),
            "oroMemcpy");
        program.kernel("k")(1, 1, nullptr, out, handles);
        return out.download();
    }

    const oroChannelFormatDesc m_float = {32, 0, 0, 0, oroChannelFormatKindFloat};
};

TEST_F(Images, EachAddressModeFindsItsTexel) {
    const oroResourceDesc line = arrayOf(Floats{1, 2, 3, 4, 5}, m_float, {5, 0, 0});
    EXPECT_EQ(evaluate({"tex1D<float>(t[0], 2.9f)", "tex1D<float>(t[0], -3)", "tex1D<float>(t[0], 8)",
                        "tex1D<float>(t[1], 5)", "tex1D<float>(t[2], 1.3f)", "tex1D<float>(t[2], -0.1f)",
                        "tex1D<float>(t[3], 1.3f)", "tex1D<float>(t[3], -0.1f)"},
                       {textureOf(line, oroAddressModeClamp, false), textureOf(line, oroAddressModeBorder, false),
                        textureOf(line, oroAddressModeWrap, false, true),
                        textureOf(line, oroAddressModeMirror, false, true)}),
              (Floats{3, 1, 5, 0, 2, 5, 4, 1}));
}

// HIP 6.3's tex2Dgather counts the channels from 1.
TEST_F(Images, AreFilteredAlongEachAxisButNotAcrossLayers) {
    const Floats texels = {0, 1, 2, 3, 4, 5, 6, 7};
    if (m_target == "gfx90a") GTEST_SKIP() << "HIP refuses to filter a volume on gfx90a";
    const oroResourceDesc plane = arrayOf(texels, m_float, {4, 2, 0});
    EXPECT_EQ(evaluate({"tex2D<float>(t[0], 1.75f, 1)", "tex2D<float>(t[1], 4, 1.5f)",
                        "tex3D<float>(t[2], 0.75f, 1, 1.25f)", "tex2DLayered<float>(t[3], 1, 1, 1)",
                        "tex2DLod<float>(t[0], 2.5f, 0.5f, 3)", "tex2DGrad<float>(t[0], 3.5f, 1.5f, {1, 0}, {0, 1})",
                        "tex2Dgather<float4>(t[0], 2, 1, 1).x", "tex2Dgather<float4>(t[0], 2, 1, 1).z"},
                       {textureOf(plane, oroAddressModeClamp, true), textureOf(plane, oroAddressModeBorder, true),
                        textureOf(arrayOf(texels, m_float, {2, 2, 2}), oroAddressModeClamp, true),
                        textureOf(arrayOf(texels, m_float, {2, 2, 2}, oroArrayLayered), oroAddressModeClamp, true)}),
              (Floats{3.25, 3.5, 4.25, 5.5, 2, 7, 5, 2}));
}

TEST_F(Images, ConvertTheirFormats) {
    oroTextureDesc asFloats{}, asColours{};
    asFloats.readMode = asColours.readMode = oroReadModeNormalizedFloat;
    asColours.sRGB = 1;
    const oroResourceDesc bytes =
        arrayOf<uint8_t>({255, 51, 0, 102}, {8, 8, 8, 8, oroChannelFormatKindUnsigned}, {1, 1, 0});
    const oroResourceDesc shorts =
        arrayOf<int16_t>({-32768, -5}, {16, 16, 0, 0, oroChannelFormatKindSigned}, {1, 1, 0});
    const oroResourceDesc halves = arrayOf<uint16_t>({0xc100}, {16, 0, 0, 0, oroChannelFormatKindFloat}, {1, 1, 0});
    const auto of = [](const oroResourceDesc& resource, const oroTextureDesc& sampling = {}) {
        return textureOf(resource, oroAddressModeClamp, false, false, sampling);
    };
    const Floats results =
        evaluate({"tex2D<uchar4>(t[0], 0, 0).w", "tex2D<float4>(t[1], 0, 0).y", "tex2D<short2>(t[2], 0, 0).y",
                  "tex2D<float2>(t[3], 0, 0).x", "tex2D<float>(t[4], 0, 0)", "tex2D<float4>(t[5], 0, 0).w",
                  "roundf(1e4f * tex2D<float4>(t[5], 0, 0).y)"},
                 {of(bytes), of(bytes, asFloats), of(shorts), of(shorts, asFloats), of(halves), of(bytes, asColours)});
    EXPECT_EQ(results, (Floats{102, 0.2F, -5, -1, -2.5, 0.4F, 331}));
}

} // namespace
} // namespace orochi::test
