// Vector types, with HIP's operators. Those are templates, so that a CUDA source's own overloads win.
#pragma once
#pragma GCC system_header

namespace oro_host {

template <class V>
struct Vector {};

template <class V>
constexpr auto& element(V& v, int i) {
    constexpr int kCount = sizeof(V) / sizeof(v.x);
    if constexpr (kCount > 3)
        if (i == 3) return v.w;
    if constexpr (kCount > 2)
        if (i == 2) return v.z;
    if constexpr (kCount > 1)
        if (i == 1) return v.y;
    return v.x;
}

} // namespace oro_host

#define ORO_HOST_VECTOR(V, T)                                                                                          \
    template <>                                                                                                        \
    struct oro_host::Vector<V> {                                                                                       \
        using Type = V;                                                                                                \
        using Element = T;                                                                                             \
        static constexpr int kCount = sizeof(V) / sizeof(T);                                                           \
    };

#define ORO_HOST_VECTORS(name, T)                                                                                      \
    struct name##1 {                                                                                                   \
        T x;                                                                                                           \
    };                                                                                                                 \
    struct alignas(2 * sizeof(T)) name##2 {                                                                            \
        T x, y;                                                                                                        \
    };                                                                                                                 \
    struct name##3 {                                                                                                   \
        T x, y, z;                                                                                                     \
    };                                                                                                                 \
    struct alignas(sizeof(T) > 4 ? 16 : 4 * sizeof(T)) name##4 {                                                       \
        T x, y, z, w;                                                                                                  \
    };                                                                                                                 \
    constexpr name##1 make_##name##1(T x) { return {x}; }                                                              \
    constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }                                                      \
    constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                                              \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }                                      \
    ORO_HOST_VECTOR(name##1, T) ORO_HOST_VECTOR(name##2, T) ORO_HOST_VECTOR(name##3, T) ORO_HOST_VECTOR(name##4, T)

ORO_HOST_VECTORS(char, signed char)
ORO_HOST_VECTORS(uchar, unsigned char)
ORO_HOST_VECTORS(short, short)
ORO_HOST_VECTORS(ushort, unsigned short)
ORO_HOST_VECTORS(int, int)
ORO_HOST_VECTORS(uint, unsigned)
ORO_HOST_VECTORS(long, long)
ORO_HOST_VECTORS(ulong, unsigned long)
ORO_HOST_VECTORS(longlong, long long)
ORO_HOST_VECTORS(ulonglong, unsigned long long)
ORO_HOST_VECTORS(float, float)
ORO_HOST_VECTORS(double, double)

#define ORO_HOST_EACH(V) for (int i = 0; i < oro_host::Vector<V>::kCount; ++i)
#define ORO_HOST_OPERATOR(op)                                                                                          \
    template <class V>                                                                                                 \
    constexpr typename oro_host::Vector<V>::Type& operator op##=(V& a, const V& b) {                                   \
        ORO_HOST_EACH(V) oro_host::element(a, i) op## = oro_host::element(b, i);                                       \
        return a;                                                                                                      \
    }                                                                                                                  \
    template <class V>                                                                                                 \
    constexpr V& operator op##=(V& a, typename oro_host::Vector<V>::Element b) {                                       \
        ORO_HOST_EACH(V) oro_host::element(a, i) op## = b;                                                             \
        return a;                                                                                                      \
    }                                                                                                                  \
    template <class V>                                                                                                 \
    constexpr typename oro_host::Vector<V>::Type operator op(V a, const V& b) {                                        \
        return a op## = b;                                                                                             \
    }                                                                                                                  \
    template <class V>                                                                                                 \
    constexpr V operator op(V a, typename oro_host::Vector<V>::Element b) {                                            \
        return a op## = b;                                                                                             \
    }                                                                                                                  \
    template <class V>                                                                                                 \
    constexpr V operator op(typename oro_host::Vector<V>::Element a, V b) {                                            \
        ORO_HOST_EACH(V) oro_host::element(b, i) = a op oro_host::element(b, i);                                       \
        return b;                                                                                                      \
    }

ORO_HOST_OPERATOR(+)
ORO_HOST_OPERATOR(-)
ORO_HOST_OPERATOR(*)
ORO_HOST_OPERATOR(/)
ORO_HOST_OPERATOR(%)
ORO_HOST_OPERATOR(&)
ORO_HOST_OPERATOR(|)
ORO_HOST_OPERATOR(^)
ORO_HOST_OPERATOR(<<)
ORO_HOST_OPERATOR(>>)

template <class V>
constexpr typename oro_host::Vector<V>::Type operator-(V a) {
    ORO_HOST_EACH(V) oro_host::element(a, i) = -oro_host::element(a, i);
    return a;
}

template <class V>
constexpr typename oro_host::Vector<V>::Type operator~(V a) {
    return a ^ -1;
}

#define ORO_HOST_STEP(op)                                                                                              \
    template <class V>                                                                                                 \
    constexpr typename oro_host::Vector<V>::Type& operator op##op(V& a) {                                              \
        return a op## = 1;                                                                                             \
    }                                                                                                                  \
    template <class V>                                                                                                 \
    constexpr typename oro_host::Vector<V>::Type operator op##op(V& a, int) {                                          \
        const V old = a;                                                                                               \
        a op## = 1;                                                                                                    \
        return old;                                                                                                    \
    }

ORO_HOST_STEP(+)
ORO_HOST_STEP(-)

template <class V, class = typename oro_host::Vector<V>::Type>
constexpr bool operator==(const V& a, const V& b) {
    ORO_HOST_EACH(V) if (oro_host::element(a, i) != oro_host::element(b, i)) return false;
    return true;
}

template <class V, class = typename oro_host::Vector<V>::Type>
constexpr bool operator!=(const V& a, const V& b) {
    return !(a == b);
}

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) : x(width), y(height), z(depth) {}
    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
};
