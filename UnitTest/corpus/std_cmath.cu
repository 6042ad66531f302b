#include "check.h"
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <math.h>

using namespace std;

KERNEL {
    const float x = 0.25F + ZERO;
    const int four = 4 + ZERO;
    static_assert(sizeof(std::sqrt(x)) == 4 && sizeof(std::sqrt(four)) == 8 && sizeof(std::pow(x, 2.0)) == 8);
    static_assert(sizeof(std::abs(x)) == 4 && sizeof(std::fma(x, x, x)) == 4 && sizeof(std::atan2(x, x)) == 4);
    CHECK(std::sqrt(x) == 0.5F && sqrt(four) == 2 && std::abs(-x) == x && std::abs(-four) == 4 && abs(-0.5) == 0.5);
    CHECK_NEAR(std::pow(four, 2) + pow(x, 2) + std::pow(2, x * 4) + std::log2(four), 20.0625, 1e-5);
    CHECK_NEAR(std::sin(M_PI / 6) + std::atan2(four, four) + std::hypot(3.0F, 4.0F, 12.0F), 13.5 + M_PI_4, 1e-5);
    CHECK(std::fmax(x, 1.0) == 1 && fmin(four, x) == x && std::floor(-x) == -1 && std::lround(2.5F) == 3);
    CHECK(std::isnan(NAN) && std::isinf(INFINITY) && std::isfinite(x) && !std::isfinite(HUGE_VAL) && std::signbit(-x));
    CHECK(std::fpclassify(x) == FP_NORMAL && std::fpclassify(1e-40F) == FP_SUBNORMAL && std::isnormal(x));
    CHECK(std::isless(x, 1.0F) && std::isunordered(x, NAN) && std::copysign(2.0F, -x) == -2);
    int exponent = 0;
    float whole = 0;
    CHECK(std::frexp(x, &exponent) == 0.5F && exponent == -1 && std::modf(x + 2, &whole) == x &&
          std::ldexp(x, 3) == whole);
    CHECK(min(four, 3) == 3 && max(x, 1.0F) == 1 && std::div(7, four).rem == 3 && std::expf(0) == 1);
}
