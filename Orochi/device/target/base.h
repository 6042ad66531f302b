// What all built-in headers share. Functions are templates wherever they can be, so that a kernel's own function of
// the same name wins.
#pragma once

#include "detect.h"

#define __ORO_DEVICE __device__ __ORO_INLINE
#define __ORO_ANYWHERE __host__ __device__ __ORO_INLINE
#define __ORO_CONSTEXPR __host__ __device__ constexpr
#define __ORO_FALLBACK                                                                                                 \
    template <class = void>                                                                                            \
    __ORO_DEVICE

// hiprtc's declaration of each name that these headers define is moved aside, to this name.
#define __ORO_OF_HIPRTC(name) __oro_hiprtc_##name

// An overload of one of nvrtc's functions is declared only for a source that can name it, which saves time.
#if defined(__ORO_NVRTC) && !defined(__ORO_INDEXING)
#define __ORO_THIRD(first, second, third, ...) third
#define __ORO_EXPANDED_THIRD(...) __ORO_THIRD(__VA_ARGS__)
#define __ORO_NOTHING(...)
#define __ORO_IF_USED(name, X) __ORO_EXPANDED_THIRD(__ORO_USES_##name, X, __ORO_NOTHING, )
#else
#define __ORO_IF_USED(name, X) X
#endif

/// Calls a macro with each suffix of the intrinsics, and the rounding that it stands for.
#define __ORO_EACH_ROUNDING(X, ...)                                                                                    \
    X(rn, Nearest, __VA_ARGS__) X(rz, TowardZero, __VA_ARGS__) X(ru, Up, __VA_ARGS__) X(rd, Down, __VA_ARGS__)

namespace __oro {

template <bool, class T = void>
struct Enabled {};
template <class T>
struct Enabled<true, T> {
    using Type = T;
};
template <bool Condition, class T = void>
using If = typename Enabled<Condition, T>::Type;

/// Keeps a parameter out of deduction.
template <class T>
using Same = If<true, T>;

template <class A, class B>
constexpr bool kIsSame = false;
template <class T>
constexpr bool kIsSame<T, T> = true;
template <class T, class... Choices>
constexpr bool kIsOneOf = (kIsSame<T, Choices> || ...);

template <class T>
constexpr bool kIsInteger = kIsOneOf<T, bool, char, signed char, unsigned char, wchar_t, char16_t, char32_t, short,
                                     unsigned short, int, unsigned, long, unsigned long, long long, unsigned long long>;
template <class T>
constexpr bool kIsNumber = kIsInteger<T> || kIsOneOf<T, float, double>;

template <bool, class A, class B>
struct Choice {
    using Type = A;
};
template <class A, class B>
struct Choice<false, A, B> {
    using Type = B;
};
template <bool Condition, class A, class B>
using Choose = typename Choice<Condition, A, B>::Type;

/// The unsigned integer of T's size.
template <class T>
using Bits = Choose<sizeof(T) == 1, unsigned char,
                    Choose<sizeof(T) == 2, unsigned short, Choose<sizeof(T) == 4, unsigned, unsigned long long>>>;

template <class To, class From>
__ORO_ANYWHERE To bitCast(const From& from) {
    static_assert(sizeof(To) == sizeof(From), "the sizes differ");
#ifdef __ORO_NVRTC
    // nvrtc makes better code of this than of memcpy.
    alignas(To) alignas(From) const From aligned = from;
    return *reinterpret_cast<const To*>(&aligned);
#else
    union Result {
        __ORO_ANYWHERE Result() {} // To may have no default constructor
        To value;
    } result;
    __builtin_memcpy(static_cast<void*>(&result.value), &from, sizeof(To));
    return result.value;
#endif
}

template <class T>
__ORO_ANYWHERE Bits<T> bitsOf(const T& value) {
    return bitCast<Bits<T>>(value);
}

template <class T>
__ORO_ANYWHERE T valueOfType();

/// A parameter that needs a conversion, so that any function of the kernel's own that fits is chosen first.
template <class T>
struct LastResort {
    T value;

    template <class From, class = decltype(valueOfType<void (*)(T)>()(valueOfType<From>()))>
    __ORO_CONSTEXPR LastResort(From from) : value(from) {}
};

/// A vector of copies.
template <class V, class T>
__ORO_CONSTEXPR V repeated(T all) {
    if constexpr (sizeof(V) == sizeof(T)) return {all};
    if constexpr (sizeof(V) == 2 * sizeof(T)) return {all, all};
    if constexpr (sizeof(V) == 3 * sizeof(T)) return {all, all, all};
    if constexpr (sizeof(V) == 4 * sizeof(T)) return {all, all, all, all};
}

/// Ends the launch with a message, as a failed assertion does.
template <class = void>
__ORO_ANYWHERE void stop(const char* message, const char* file = "", int line = 0, const char* function = "") {
#if defined(__ORO_NVIDIA)
    __assertfail(message, file, line, function, 1);
#elif defined(__ORO_AMD)
    __assert_fail(message, file, line, function);
#else
    static_cast<void>(function);
    oro_host::stop(message, file, line);
#endif
}

} // namespace __oro
