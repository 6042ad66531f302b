#include "check.h"
#include <bit>
#include <complex>
#include <numbers>

KERNEL {
    const std::complex<float> z(3 + ZERO, 4), i(0, 1);
    CHECK(std::abs(z) == 5 && z * std::conj(z) == 25.0F && (z * 2.0F - i).imag() == 7);
    CHECK_NEAR(std::abs(z / i + i * z) + std::abs(std::sqrt(z) - (2.0F + i)), 0, 1e-5);
    CHECK_NEAR(std::exp(i * std::numbers::pi_v<float>).real(), -1, 1e-6);
    const unsigned x = 40 + ZERO;
    CHECK(std::popcount(x) == 2 && std::countr_zero(x) == 3 && std::countl_zero((unsigned char)x) == 2);
    CHECK(std::bit_ceil(x) == 64 && std::bit_floor(x) == 32 && std::rotr(x, 4) == 0x80000002 &&
          std::countr_zero(0ULL) == 64);
    CHECK(std::bit_cast<unsigned>(-2.0F) == 0xc0000000);
}
