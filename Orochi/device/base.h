// What all built-in headers share. Functions are templates wherever they can be, so that a kernel's own function of
// the same name, or the compiler's, wins.
#pragma once

#if defined(__ORO_HOST_DEVICE__)
#define __ORO_HOST 1
#define __ORO_INLINE inline
#elif defined(__CUDACC_RTC__)
#define __ORO_NVIDIA 1
#define __ORO_INLINE __forceinline__
#else
#define __ORO_AMD 1
#define __ORO_INLINE inline __attribute__((always_inline))
#endif

#define __ORO_DEVICE __device__ __ORO_INLINE
#define __ORO_ANYWHERE __host__ __device__ __ORO_INLINE
#define __ORO_CONSTEXPR __host__ __device__ constexpr
#define __ORO_FALLBACK                                                                                                 \
    template <class = void>                                                                                            \
    __ORO_DEVICE

// A kernel's own __CUDA_ARCH__ may be one that Orochi made up for another vendor.
#ifdef __ORO_NVIDIA
#define __ORO_SM (__CUDA_ARCH__ / 10)
#else
#define __ORO_SM 0
#endif

// Before HIP 7, hiprtc declares a part of namespace std by itself.
#if defined(__ORO_AMD) && HIP_VERSION_MAJOR < 7
#define __ORO_HAS_BASIC_TRAITS 1
#endif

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
#ifdef __ORO_NVIDIA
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
