// HIP's vector types, with their constructors and subscripts. vector_types.h includes this.
#pragma once

// A vector brings its base's namespace into each call that takes it, so that namespace has no functions.
namespace __oro_vectors {

template <class T, unsigned Count>
struct Elements;

#ifdef __ORO_NVRTC

// They derive from nvrtc's, which its functions take.
#define __ORO_ELEMENTS_OF(name, T, count)                                                                              \
    template <>                                                                                                        \
    struct Elements<T, count> {                                                                                        \
        using Type = name##count;                                                                                      \
    };
#define __ORO_ELEMENTS(name, T)                                                                                        \
    __ORO_ELEMENTS_OF(name, T, 1)                                                                                      \
    __ORO_ELEMENTS_OF(name, T, 2) __ORO_ELEMENTS_OF(name, T, 3) __ORO_ELEMENTS_OF(name, T, 4)
__ORO_EACH_ELEMENT(__ORO_ELEMENTS)

#else

// With `data`, a vector is passed to a function as it is in code from hipcc. MSVC's layout would align it more.
#if defined(__ORO_AMD) && !defined(_MSC_VER)
#define __ORO_FIELDS(count, alignment, ...)                                                                            \
    typedef T Native_vec_ __attribute__((ext_vector_type(count), aligned(alignment)));                                 \
    union {                                                                                                            \
        struct {                                                                                                       \
            T __VA_ARGS__;                                                                                             \
        };                                                                                                             \
        Native_vec_ data;                                                                                              \
    }
#else
#define __ORO_FIELDS(count, alignment, ...) T __VA_ARGS__
#endif

template <class T>
struct Elements<T, 1> {
    using Type = Elements;
    T x;
};
template <class T>
struct alignas(2 * sizeof(T)) Elements<T, 2> {
    using Type = Elements;
    __ORO_FIELDS(2, 2 * sizeof(T), x, y);
};
template <class T>
struct Elements<T, 3> {
    using Type = Elements;
    T x, y, z;
};
template <class T>
struct alignas(__ORO_ALIGNMENT_OF_FOUR(T)) Elements<T, 4> {
    using Type = Elements;
    __ORO_FIELDS(4, __ORO_ALIGNMENT_OF_FOUR(T), x, y, z, w);
};

#endif

} // namespace __oro_vectors

template <class T, unsigned Count>
struct HIP_vector_type : __oro_vectors::Elements<T, Count>::Type {
    using value_type = T;
    using __Plain = typename __oro_vectors::Elements<T, Count>::Type;

    HIP_vector_type() = default;
    __ORO_CONSTEXPR HIP_vector_type(const __Plain& plain) : __Plain(plain) {}
    template <class... Values, class = __oro::If<sizeof...(Values) == Count>,
              class = decltype((static_cast<T>(__oro::valueOfType<Values>()), ...))>
    __ORO_CONSTEXPR HIP_vector_type(Values... values) : __Plain{static_cast<T>(values)...} {}
    template <class Value, __oro::If<Count != 1 && __oro::kIsNumber<Value>, int> = 0>
    __ORO_CONSTEXPR explicit HIP_vector_type(Value all) : __Plain(__oro::repeated<__Plain>(T(all))) {}

    __ORO_ANYWHERE T& operator[](size_t i) { return reinterpret_cast<T*>(this)[i]; }
    __ORO_ANYWHERE const T& operator[](size_t i) const { return reinterpret_cast<const T*>(this)[i]; }
};

#ifdef __ORO_NVRTC

// nvrtc's names cannot be declared again, so those of the usual vectors become macros.
#define __ORO_HIP_VECTOR(name, T, count)                                                                               \
    using __oro_##name##count = HIP_vector_type<T, count>;                                                             \
    template <class... Values, class = __oro::If<sizeof...(Values) == count>>                                          \
    __ORO_CONSTEXPR auto __oro_make_##name##count(Values... values)                                                    \
        ->decltype(make_##name##count(values...), __oro_##name##count()) {                                             \
        return {values...};                                                                                            \
    }
#define __ORO_HIP_VECTORS(name, T)                                                                                     \
    __ORO_HIP_VECTOR(name, T, 2) __ORO_HIP_VECTOR(name, T, 3) __ORO_HIP_VECTOR(name, T, 4)
__ORO_EACH_ELEMENT(__ORO_HIP_VECTORS)

#include "../target/nvidia_vector_names.h"

#else

#define __ORO_HIP_VECTORS(name, T)                                                                                     \
    using name##1 = HIP_vector_type<T, 1>;                                                                             \
    using name##2 = HIP_vector_type<T, 2>;                                                                             \
    using name##3 = HIP_vector_type<T, 3>;                                                                             \
    using name##4 = HIP_vector_type<T, 4>;
__ORO_EACH_ELEMENT(__ORO_HIP_VECTORS)

#endif
