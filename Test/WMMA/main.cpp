// A matrix product on either vendor's matrix cores, from one source.
#include "../sample.h"
#include "kernel.h"

int main() {
    return runSample([] {
        const Oro::Context context;
        const std::string target = Oro::Device().target();
        const bool isRecentNvidia = target.rfind("sm_", 0) == 0 && Oro::Device().properties().major >= 8;
        if (!isRecentNvidia && target.rfind("gfx11", 0) != 0)
            throw CannotRun("it needs gfx11 or sm_80 and later, not " + target);

        constexpr unsigned short kHalves[] = {0x0000, 0x3c00, 0x4000, 0x4200, 0x4400}; // 0 to 4
        const auto left = [](size_t i) { return i * i / 3 % 5; };
        const auto right = [](size_t i) { return i * 7 / 4 % 5; };
        std::vector<unsigned short> a(256), b(256);
        std::vector<float> expected(256);
        for (size_t i = 0; i < 256; ++i) {
            a[i] = kHalves[left(i)];
            b[i] = kHalves[right(i)];
            for (size_t k = 0; k < 16; ++k)
                expected[i] += static_cast<float>(left(i / 16 * 16 + k) * right(i % 16 * 16 + k));
        }
        const Oro::Buffer<unsigned short> deviceA(a), deviceB(b);
        const Oro::Buffer<float> product(256);
        Oro::Program::fromSource(kMatrixSource).kernel("multiply")(1, 32, nullptr, deviceA, deviceB, product);
        return product.download() == expected;
    });
}
