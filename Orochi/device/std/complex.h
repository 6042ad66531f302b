// <complex>
#pragma once

#include "cmath.h"

namespace std {

template <class T>
class complex {
public:
    using value_type = T;

    __ORO_CONSTEXPR complex(T re = T(), T im = T()) : m_real(re), m_imag(im) {}
    template <class Other>
    __ORO_CONSTEXPR complex(const complex<Other>& other) : m_real(T(other.real())), m_imag(T(other.imag())) {}

    __ORO_CONSTEXPR T real() const { return m_real; }
    __ORO_CONSTEXPR T imag() const { return m_imag; }
    __ORO_CONSTEXPR void real(T value) { m_real = value; }
    __ORO_CONSTEXPR void imag(T value) { m_imag = value; }

    __ORO_CONSTEXPR complex operator+() const { return *this; }
    __ORO_CONSTEXPR complex operator-() const { return {-m_real, -m_imag}; }
    template <class Other>
    __ORO_CONSTEXPR complex& operator+=(const Other& other) {
        return *this = *this + other;
    }
    template <class Other>
    __ORO_CONSTEXPR complex& operator-=(const Other& other) {
        return *this = *this - other;
    }
    template <class Other>
    __ORO_CONSTEXPR complex& operator*=(const Other& other) {
        return *this = *this * other;
    }
    template <class Other>
    __ORO_CONSTEXPR complex& operator/=(const Other& other) {
        return *this = *this / other;
    }

    friend __ORO_CONSTEXPR complex operator+(complex a, complex b) {
        return {a.m_real + b.m_real, a.m_imag + b.m_imag};
    }
    friend __ORO_CONSTEXPR complex operator-(complex a, complex b) {
        return {a.m_real - b.m_real, a.m_imag - b.m_imag};
    }
    friend __ORO_CONSTEXPR complex operator*(complex a, T b) { return {a.m_real * b, a.m_imag * b}; }
    friend __ORO_CONSTEXPR complex operator*(T a, complex b) { return b * a; }
    friend __ORO_CONSTEXPR complex operator/(complex a, T b) { return {a.m_real / b, a.m_imag / b}; }
    friend __ORO_CONSTEXPR complex operator*(complex a, complex b) {
        return {a.m_real * b.m_real - a.m_imag * b.m_imag, a.m_real * b.m_imag + a.m_imag * b.m_real};
    }
    // Scaled, so that the divisor's square does not overflow.
    friend __ORO_CONSTEXPR complex operator/(complex a, complex b) {
        const T scale = (b.m_real < 0 ? -b.m_real : b.m_real) + (b.m_imag < 0 ? -b.m_imag : b.m_imag);
        b = b / scale;
        return a / scale * complex(b.m_real, -b.m_imag) / (b.m_real * b.m_real + b.m_imag * b.m_imag);
    }
    friend __ORO_CONSTEXPR bool operator==(complex a, complex b) {
        return a.m_real == b.m_real && a.m_imag == b.m_imag;
    }
    friend __ORO_CONSTEXPR bool operator!=(complex a, complex b) { return !(a == b); }

private:
    T m_real, m_imag;
};

template <class T>
__ORO_CONSTEXPR T real(const complex<T>& z) {
    return z.real();
}
template <class T>
__ORO_CONSTEXPR T imag(const complex<T>& z) {
    return z.imag();
}
template <class T>
__ORO_CONSTEXPR T norm(const complex<T>& z) {
    return z.real() * z.real() + z.imag() * z.imag();
}
template <class T>
__ORO_CONSTEXPR complex<T> conj(const complex<T>& z) {
    return {z.real(), -z.imag()};
}
template <class T>
__ORO_ANYWHERE T abs(const complex<T>& z) {
    return hypot(z.real(), z.imag());
}
template <class T>
__ORO_ANYWHERE T arg(const complex<T>& z) {
    return atan2(z.imag(), z.real());
}
template <class T>
__ORO_ANYWHERE complex<T> polar(T radius, T angle = T()) {
    return {radius * cos(angle), radius * sin(angle)};
}
template <class T>
__ORO_ANYWHERE complex<T> exp(const complex<T>& z) {
    return std::polar<T>(exp(z.real()), z.imag());
}
template <class T>
__ORO_ANYWHERE complex<T> log(const complex<T>& z) {
    return {log(abs(z)), arg(z)};
}
template <class T>
__ORO_ANYWHERE complex<T> sinh(const complex<T>& z) {
    return {sinh(z.real()) * cos(z.imag()), cosh(z.real()) * sin(z.imag())};
}
template <class T>
__ORO_ANYWHERE complex<T> cosh(const complex<T>& z) {
    return {cosh(z.real()) * cos(z.imag()), sinh(z.real()) * sin(z.imag())};
}
template <class T>
__ORO_ANYWHERE complex<T> sin(const complex<T>& z) {
    return {sin(z.real()) * cosh(z.imag()), cos(z.real()) * sinh(z.imag())};
}
template <class T>
__ORO_ANYWHERE complex<T> cos(const complex<T>& z) {
    return cosh(complex<T>(-z.imag(), z.real()));
}
template <class T>
__ORO_ANYWHERE complex<T> tan(const complex<T>& z) {
    return sin(z) / cos(z);
}
template <class T>
__ORO_ANYWHERE complex<T> tanh(const complex<T>& z) {
    return sinh(z) / cosh(z);
}

template <class T, class Exponent>
__ORO_ANYWHERE complex<T> pow(const complex<T>& z, const Exponent& exponent) {
    return z == T() ? z : exp(log(z) * exponent);
}

template <class T>
__ORO_ANYWHERE complex<T> sqrt(const complex<T>& z) {
    const T larger = sqrt((abs(z) + fabs(z.real())) / 2);
    const T smaller = larger == 0 ? larger : fabs(z.imag()) / (2 * larger);
    return {z.real() < 0 ? smaller : larger, copysign(z.real() < 0 ? larger : smaller, z.imag())};
}

} // namespace std
