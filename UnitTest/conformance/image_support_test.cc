// A device has textures and surfaces if its attribute says so, and otherwise tells why not.
#include "device.h"

#include <Orochi/Texture.h>

namespace orochi::test {
namespace {

class ImageSupport : public OnDevice {
protected:
    template <class Action>
    void expectAsTheAttributeSays(Action action) const {
        const bool hasImages = fetch(oroDeviceGetAttribute, oroDeviceAttributeImageSupport, m_device) != 0;
        EXPECT_TEXT(thrownBy(action), hasImages ? "nothing" : "has no texture hardware");
    }
};

TEST_P(ImageSupport, DecidesOnArraysAndTextures) {
    expectAsTheAttributeSays([] { Oro::Surface(Oro::TextureArray<float>(4, 4)); });
    expectAsTheAttributeSays([] {
        const Oro::Buffer<float> texels(64);
        oroResourceDesc resource{};
        resource.resType = oroResourceTypeLinear;
        resource.res.linear = {texels.data(), {32, 0, 0, 0, oroChannelFormatKindFloat}, 64 * sizeof(float)};
        const oroTextureDesc sampling{};
        oroTextureObject_t texture{};
        Oro::check(oroCreateTextureObject(&texture, &resource, &sampling, nullptr), "creating");
        Oro::check(oroDestroyTextureObject(texture), "destroying");
    });
}

TEST_P(ImageSupport, DecidesOnKernels) {
    for (const char* body : {"*out = tex2D<float>(texture, 0.5f, 0.5f);", "surf2Dwrite(*out, surface, 0, 0);",
                             "*out = tex1Dfetch<float>((unsigned long long)texture, 0);"})
        expectAsTheAttributeSays([&] {
            compile(concat("__global__ void k(float* out, cudaTextureObject_t texture, cudaSurfaceObject_t surface) {",
                           body, '}'),
                    "k");
        });
}

TEST_P(ImageSupport, IsToldToAKernelByAMacro) {
    const Oro::Buffer<int> out(1);
    compile(R"(__global__ void k(int* out) {
        #if __HIP_NO_IMAGE_SUPPORT
            *out = 0;
        #else
            *out = 1;
        #endif
        })",
            "k")(1, 1, nullptr, out);
    EXPECT_EQ(out.download()[0], fetch(oroDeviceGetAttribute, oroDeviceAttributeImageSupport, m_device));
}

DEVICE_SUITE(ImageSupport);

} // namespace
} // namespace orochi::test
