// <cstddef>
#pragma once

#include "../target/base.h"

#ifndef NULL
#define NULL __null
#endif

#ifndef offsetof
#ifdef __ORO_NVIDIA
#define offsetof(Type, member) ((size_t)__INTADDR__(&((Type*)0)->member))
#else
#define offsetof(Type, member) __builtin_offsetof(Type, member)
#endif
#endif

#ifdef __ORO_AMD
typedef __PTRDIFF_TYPE__ ptrdiff_t;
#endif

namespace std {

using ::ptrdiff_t, ::size_t;
using nullptr_t = decltype(nullptr);
struct alignas(16) max_align_t {
    char bytes[16];
};

enum class byte : unsigned char {};

#define __ORO_BYTE_OPERATOR(op, Right)                                                                                 \
    __ORO_CONSTEXPR byte operator op(byte a, Right b) { return byte(unsigned(a) op unsigned(b)); }                     \
    __ORO_CONSTEXPR byte& operator op##=(byte& a, Right b) { return a = a op b; }
__ORO_BYTE_OPERATOR(|, byte)
__ORO_BYTE_OPERATOR(&, byte)
__ORO_BYTE_OPERATOR(^, byte)
__ORO_BYTE_OPERATOR(<<, unsigned)
__ORO_BYTE_OPERATOR(>>, unsigned)
__ORO_CONSTEXPR byte operator~(byte a) { return byte(~unsigned(a)); }

template <class Integer>
__ORO_CONSTEXPR Integer to_integer(byte b) {
    return Integer(b);
}

} // namespace std
