// A matrix product from one source, on the matrix cores of a GPU that has them.
#include "../sample.h"
#include "kernel.h"

int main() {
    return runSample([] {
        const Oro::Context context;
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
