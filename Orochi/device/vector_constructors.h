// HIP's constructors and subscripts for the vector types. Each type's name comes to mean a class derived from it.
#pragma once

#include "base.h"

#ifdef __ORO_NVIDIA
#include "vector_operators.h"
#endif

namespace __oro {

template <class Plain>
struct HipVector : Plain {
    using Element = decltype(Plain::x);
    static constexpr unsigned kCount = sizeof(Plain) / sizeof(Element);

    HipVector() = default;
    __ORO_CONSTEXPR HipVector(const Plain& plain) : Plain(plain) {}
    template <class... Values, class = If<sizeof...(Values) == kCount>>
    __ORO_CONSTEXPR HipVector(Values... values) : Plain{Element(values)...} {}
    template <class Value, class = If<kIsNumber<Value>>>
    __ORO_CONSTEXPR explicit HipVector(Value all) : Plain(Plain() + Element(all)) {}

    __ORO_ANYWHERE Element& operator[](size_t i) { return reinterpret_cast<Element*>(this)[i]; }
    __ORO_ANYWHERE const Element& operator[](size_t i) const { return reinterpret_cast<const Element*>(this)[i]; }
};

template <class T>
constexpr bool kIsHipVector = false;
template <class Plain>
constexpr bool kIsHipVector<HipVector<Plain>> = true;

template <class T>
__ORO_CONSTEXPR const T& plainOf(const T& value) {
    return value;
}
template <class Plain>
__ORO_CONSTEXPR const Plain& plainOf(const HipVector<Plain>& vector) {
    return vector;
}

} // namespace __oro

#define __ORO_ON_PLAIN(op, Result)                                                                                     \
    template <class A, class B, class = __oro::If<__oro::kIsHipVector<A> || __oro::kIsHipVector<B>>>                   \
    __ORO_CONSTEXPR auto operator op(const A& a, const B& b)                                                           \
        ->Result<decltype(__oro::plainOf(a) op __oro::plainOf(b))> {                                                   \
        return __oro::plainOf(a) op __oro::plainOf(b);                                                                 \
    }
#define __ORO_HIP_OPERATOR(op)                                                                                         \
    __ORO_ON_PLAIN(op, __oro::HipVector)                                                                               \
    template <class Plain, class B>                                                                                    \
    __ORO_CONSTEXPR __oro::HipVector<Plain>& operator op##=(__oro::HipVector<Plain>& a, const B& b) {                  \
        return a = a op b;                                                                                             \
    }
__ORO_HIP_OPERATOR(+)
__ORO_HIP_OPERATOR(-)
__ORO_HIP_OPERATOR(*)
__ORO_HIP_OPERATOR(/)
__ORO_HIP_OPERATOR(%)
__ORO_HIP_OPERATOR(&)
__ORO_HIP_OPERATOR(|)
__ORO_HIP_OPERATOR(^)
__ORO_HIP_OPERATOR(<<)
__ORO_HIP_OPERATOR(>>)
__ORO_ON_PLAIN(==, __oro::Same)
__ORO_ON_PLAIN(!=, __oro::Same)

template <class Plain>
__ORO_CONSTEXPR __oro::HipVector<Plain> operator-(const __oro::HipVector<Plain>& a) {
    return -__oro::plainOf(a);
}

#define __ORO_HIP_VECTORS(name)                                                                                        \
    using __oro_##name##2 = __oro::HipVector<name##2>;                                                                 \
    using __oro_##name##3 = __oro::HipVector<name##3>;                                                                 \
    using __oro_##name##4 = __oro::HipVector<name##4>;
__ORO_HIP_VECTORS(uchar)
__ORO_HIP_VECTORS(int)
__ORO_HIP_VECTORS(uint)
__ORO_HIP_VECTORS(float)
__ORO_HIP_VECTORS(double)

#define uchar2 __oro_uchar2
#define uchar3 __oro_uchar3
#define uchar4 __oro_uchar4
#define int2 __oro_int2
#define int3 __oro_int3
#define int4 __oro_int4
#define uint2 __oro_uint2
#define uint3 __oro_uint3
#define uint4 __oro_uint4
#define float2 __oro_float2
#define float3 __oro_float3
#define float4 __oro_float4
#define double2 __oro_double2
#define double3 __oro_double3
#define double4 __oro_double4
