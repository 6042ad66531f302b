// <limits>
#pragma once

#include "../intrinsics/special_values.h"
#include "cstddef.h"

namespace std {
enum float_round_style {
    round_indeterminate = -1,
    round_toward_zero,
    round_to_nearest,
    round_toward_infinity,
    round_toward_neg_infinity
};
enum float_denorm_style { denorm_indeterminate = -1, denorm_absent, denorm_present };
} // namespace std

namespace __oro {

template <class T>
struct NoLimits {
    static constexpr bool is_specialized = false, is_signed = false, is_integer = false, is_exact = false,
                          has_infinity = false, has_quiet_NaN = false, has_signaling_NaN = false,
                          has_denorm_loss = false, is_iec559 = false, is_bounded = false, is_modulo = false,
                          traps = false, tinyness_before = false;
    static constexpr int digits = 0, digits10 = 0, max_digits10 = 0, radix = 0, min_exponent = 0, min_exponent10 = 0,
                         max_exponent = 0, max_exponent10 = 0;
    static constexpr std::float_denorm_style has_denorm = std::denorm_absent;
    static constexpr std::float_round_style round_style = std::round_toward_zero;
    static __ORO_CONSTEXPR T min() noexcept { return T(); }
    static __ORO_CONSTEXPR T max() noexcept { return T(); }
    static __ORO_CONSTEXPR T lowest() noexcept { return T(); }
    static __ORO_CONSTEXPR T epsilon() noexcept { return T(); }
    static __ORO_CONSTEXPR T round_error() noexcept { return T(); }
    static __ORO_CONSTEXPR T infinity() noexcept { return T(); }
    static __ORO_CONSTEXPR T quiet_NaN() noexcept { return T(); }
    static __ORO_CONSTEXPR T signaling_NaN() noexcept { return T(); }
    static __ORO_CONSTEXPR T denorm_min() noexcept { return T(); }
};

template <class T>
struct IntegerLimits : NoLimits<T> {
    static constexpr bool is_specialized = true, is_integer = true, is_exact = true, is_bounded = true;
    static constexpr bool is_signed = T(-1) < T(1), is_modulo = !is_signed && !kIsSame<T, bool>;
    static constexpr int digits = kIsSame<T, bool> ? 1 : int(sizeof(T)) * 8 - is_signed, digits10 = digits * 301 / 1000,
                         radix = 2;
    static __ORO_CONSTEXPR T max() noexcept { return T(~0ULL >> (64 - digits)); }
    static __ORO_CONSTEXPR T min() noexcept { return T(is_signed ? -1 - static_cast<long long>(max()) : 0); }
    static __ORO_CONSTEXPR T lowest() noexcept { return min(); }
};

template <class T, bool IsWide = sizeof(T) == 8>
struct FloatLimits : NoLimits<T> {
    static constexpr bool is_specialized = true, is_signed = true, has_infinity = true, has_quiet_NaN = true,
                          is_iec559 = true, is_bounded = true;
    static constexpr int digits = IsWide ? 53 : 24, digits10 = IsWide ? 15 : 6, max_digits10 = IsWide ? 17 : 9,
                         radix = 2;
    static constexpr int min_exponent = IsWide ? -1021 : -125, min_exponent10 = IsWide ? -307 : -37;
    static constexpr int max_exponent = IsWide ? 1024 : 128, max_exponent10 = IsWide ? 308 : 38;
    static constexpr std::float_denorm_style has_denorm = std::denorm_present;
    static constexpr std::float_round_style round_style = std::round_to_nearest;
    static __ORO_CONSTEXPR T min() noexcept { return T(IsWide ? 0x1p-1022 : 0x1p-126); }
    static __ORO_CONSTEXPR T max() noexcept { return T(IsWide ? 0x1.fffffffffffffp+1023 : 0x1.fffffep+127); }
    static __ORO_CONSTEXPR T lowest() noexcept { return -max(); }
    static __ORO_CONSTEXPR T epsilon() noexcept { return T(IsWide ? 0x1p-52 : 0x1p-23); }
    static __ORO_CONSTEXPR T round_error() noexcept { return T(0.5); }
    static __ORO_CONSTEXPR T infinity() noexcept { return __ORO_INFINITY; }
    static __ORO_CONSTEXPR T quiet_NaN() noexcept { return __ORO_NAN; }
    static __ORO_CONSTEXPR T signaling_NaN() noexcept { return __ORO_NAN; }
    static __ORO_CONSTEXPR T denorm_min() noexcept { return T(IsWide ? 0x1p-1074 : 0x1p-149); }
};

} // namespace __oro

namespace std {

template <class T>
struct numeric_limits
    : __oro::Choose<__oro::kIsInteger<T>, __oro::IntegerLimits<T>,
                    __oro::Choose<__oro::kIsOneOf<T, float, double>, __oro::FloatLimits<T>, __oro::NoLimits<T>>> {};
template <class T>
struct numeric_limits<const T> : numeric_limits<T> {};
template <class T>
struct numeric_limits<volatile T> : numeric_limits<T> {};
template <class T>
struct numeric_limits<const volatile T> : numeric_limits<T> {};

} // namespace std
