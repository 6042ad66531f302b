// <numbers>
#pragma once

#define __ORO_NUMBER(name, value)                                                                                      \
    template <class T>                                                                                                 \
    constexpr T name##_v = static_cast<T>(value);                                                                      \
    constexpr double name = value;

namespace std::numbers {
__ORO_NUMBER(e, 2.71828182845904523536)
__ORO_NUMBER(log2e, 1.44269504088896340736)
__ORO_NUMBER(log10e, 0.434294481903251827651)
__ORO_NUMBER(pi, 3.14159265358979323846)
__ORO_NUMBER(inv_pi, 0.318309886183790671538)
__ORO_NUMBER(inv_sqrtpi, 0.564189583547756286948)
__ORO_NUMBER(ln2, 0.693147180559945309417)
__ORO_NUMBER(ln10, 2.30258509299404568402)
__ORO_NUMBER(sqrt2, 1.41421356237309504880)
__ORO_NUMBER(sqrt3, 1.73205080756887729353)
__ORO_NUMBER(inv_sqrt3, 0.577350269189625764509)
__ORO_NUMBER(egamma, 0.577215664901532860607)
__ORO_NUMBER(phi, 1.61803398874989484820)
} // namespace std::numbers
