#include "check.h"
#include <cfloat>
#include <limits>

template <class T>
using Limits = std::numeric_limits<T>;
static_assert(Limits<int>::min() == -2147483647 - 1 && Limits<unsigned long long>::max() == ~0ULL, "");
static_assert(Limits<bool>::max() && !Limits<bool>::is_signed && Limits<const short>::lowest() == -32768, "");
static_assert(Limits<int>::digits10 == 9 && Limits<unsigned long long>::digits10 == 19, "");
static_assert(Limits<float>::digits == 24 && Limits<double>::max_exponent == 1024 && !Limits<int*>::is_specialized, "");
constexpr float kFar = Limits<float>::infinity();

KERNEL {
    CHECK(__float_as_uint(Limits<float>::max()) == 0x7f7fffff && Limits<float>::max() == FLT_MAX);
    CHECK(__float_as_uint(Limits<float>::min()) == 0x00800000 && Limits<float>::min() == FLT_MIN);
    CHECK(__float_as_uint(kFar) == 0x7f800000 && __float_as_uint(Limits<float>::denorm_min()) == 1);
    CHECK(__double_as_longlong(Limits<double>::max()) == 0x7fefffffffffffff && Limits<double>::lowest() == -DBL_MAX);
    CHECK(1 + Limits<double>::epsilon() == nextafter(1.0, 2.0) && 1 + FLT_EPSILON == nextafterf(1, 2));
    CHECK(isnan(Limits<float>::quiet_NaN()) && isinf(Limits<double>::infinity()));
}
