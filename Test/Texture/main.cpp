// Magnifies four texels with the texture unit's filtering, and writes texture.png.
#include "../sample.h"

#include <Orochi/Texture.h>

#include <png.h>

constexpr unsigned kSize = 256;

constexpr const char* kSource = R"(
__global__ void magnify(uchar4* out, cudaTextureObject_t texture) {
    const float4 c = tex2D<float4>(texture, 0.5f + threadIdx.x / 255.0f, 0.5f + blockIdx.x / 255.0f);
    out[blockIdx.x * blockDim.x + threadIdx.x] = make_uchar4(c.x * 255 + 0.5f, c.y * 255 + 0.5f, c.z * 255 + 0.5f, 255);
})";

int main() {
    return runSample([] {
        const Oro::Context context;
        const Oro::TextureArray<uint8_t, 4> texels(2, 2);
        texels.upload(
            {0, 0, 128, 0, 255, 0, 128, 0, 0, 255, 128, 0, 255, 255, 128, 0}); // red grows with x, green with y
        Oro::Sampling sampling;
        sampling.filter = oroFilterModeLinear;
        sampling.read = oroReadModeNormalizedFloat;
        const Oro::Texture texture(texels, sampling);

        const Oro::Buffer<uint32_t> picture(size_t{kSize} * kSize);
        Oro::Program::fromSource(kSource).kernel("magnify")(kSize, kSize, nullptr, picture, texture);
        const std::vector<uint32_t> pixels = picture.download();

        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        image.width = image.height = kSize;
        image.format = PNG_FORMAT_RGBA;
        if (png_image_write_to_file(&image, "texture.png", 0, pixels.data(), 0, nullptr) == 0)
            throw std::runtime_error(std::string("cannot write texture.png: ") + image.message);

        const auto isNear = [](unsigned a, unsigned b) { return a <= b + 1 && b <= a + 1; };
        for (unsigned i = 0; i < pixels.size(); ++i)
            if (!isNear(pixels[i] & 0xffU, i % kSize) || !isNear(pixels[i] >> 8U & 0xffU, i / kSize) ||
                pixels[i] >> 16U != 0xff80)
                return false;
        return true;
    });
}
