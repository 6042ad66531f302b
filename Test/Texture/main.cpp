// Magnifies four texels with the texture unit's filtering, and writes texture.png.
#include "../sample.h"
#include "png.h"

#include <fstream>

constexpr unsigned kSize = 256;

constexpr const char* kSource = R"(
#ifdef __HIPCC__
using Texture = hipTextureObject_t;
#else
using Texture = cudaTextureObject_t;
#endif
extern "C" __global__ void magnify(uchar4* out, Texture texture) {
    const float4 c = tex2D<float4>(texture, 0.5f + threadIdx.x / 255.0f, 0.5f + blockIdx.x / 255.0f);
    out[blockIdx.x * blockDim.x + threadIdx.x] = make_uchar4(c.x * 255 + 0.5f, c.y * 255 + 0.5f, c.z * 255 + 0.5f, 255);
})";

int main() {
    return runSample([] {
        const Oro::Context context;
        const uint32_t texels[] = {0x800000, 0x8000ff, 0x80ff00, 0x80ffff}; // red grows with x, green with y
        const oroChannelFormatDesc format = oroCreateChannelDesc(8, 8, 8, 8, oroChannelFormatKindUnsigned);
        oroResourceDesc resource{};
        CHECK(oroMallocArray(&resource.res.array.array, &format, 2, 2));
        CHECK(oroMemcpy2DToArray(resource.res.array.array, 0, 0, texels, 8, 8, 2, oroMemcpyHostToDevice));
        oroTextureDesc sampling{};
        sampling.addressMode[0] = sampling.addressMode[1] = oroAddressModeClamp;
        sampling.filterMode = oroFilterModeLinear;
        sampling.readMode = oroReadModeNormalizedFloat;
        oroTextureObject_t texture = nullptr;
        CHECK(oroCreateTextureObject(&texture, &resource, &sampling, nullptr));

        const Oro::Buffer<uint32_t> picture(size_t{kSize} * kSize);
        Oro::Program::fromSource(kSource).kernel("magnify")(kSize, kSize, nullptr, picture, texture);
        const std::vector<uint32_t> pixels = picture.download();
        CHECK(oroDestroyTextureObject(texture));
        CHECK(oroFreeArray(resource.res.array.array));
        if (!(std::ofstream("texture.png", std::ios::binary) << encodePng(pixels, kSize) << std::flush))
            throw std::runtime_error("cannot write texture.png");

        const auto isNear = [](unsigned a, unsigned b) { return a <= b + 1 && b <= a + 1; };
        for (unsigned i = 0; i < pixels.size(); ++i)
            if (!isNear(pixels[i] & 0xffU, i % kSize) || !isNear(pixels[i] >> 8U & 0xffU, i / kSize) ||
                pixels[i] >> 16U != 0xff80)
                return false;
        return true;
    });
}
