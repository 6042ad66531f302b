// <cstdint> and <cinttypes>.
#pragma once

// nvcc and hipcc have the system's 64-bit type. Their run-time compilers, and libcu++ under nvrtc, have long long.
#if (defined(__ORO_CUDA) || defined(__ORO_HIP)) && !defined(__ORO_TOOLKITS_INT64) && !defined(_WIN32) &&               \
    !defined(_WIN64)
#define __ORO_INT64 long
#define __ORO_INT64_C(value) value##L
#define __ORO_UINT64_C(value) value##UL
#define __ORO_PRI64 "l"
#else
#define __ORO_INT64 long long
#define __ORO_INT64_C(value) value##LL
#define __ORO_UINT64_C(value) value##ULL
#define __ORO_PRI64 "ll"
#endif

#define INT8_MIN (-127 - 1)
#define INT8_MAX 127
#define UINT8_MAX 255
#define INT_LEAST8_MIN (-127 - 1)
#define INT_LEAST8_MAX 127
#define UINT_LEAST8_MAX 255
#define INT_FAST8_MIN (-127 - 1)
#define INT_FAST8_MAX 127
#define UINT_FAST8_MAX 255
#define INT8_C(value) value
#define UINT8_C(value) value
#define PRId8 "d"
#define PRIi8 "i"
#define PRIu8 "u"
#define PRIx8 "x"
#define PRIX8 "X"

#define INT16_MIN (-32767 - 1)
#define INT16_MAX 32767
#define UINT16_MAX 65535
#define INT_LEAST16_MIN (-32767 - 1)
#define INT_LEAST16_MAX 32767
#define UINT_LEAST16_MAX 65535
#define INT_FAST16_MIN (-32767 - 1)
#define INT_FAST16_MAX 32767
#define UINT_FAST16_MAX 65535
#define INT16_C(value) value
#define UINT16_C(value) value
#define PRId16 "d"
#define PRIi16 "i"
#define PRIu16 "u"
#define PRIx16 "x"
#define PRIX16 "X"

#define INT32_MIN (-2147483647 - 1)
#define INT32_MAX 2147483647
#define UINT32_MAX 4294967295U
#define INT_LEAST32_MIN (-2147483647 - 1)
#define INT_LEAST32_MAX 2147483647
#define UINT_LEAST32_MAX 4294967295U
#define INT_FAST32_MIN (-2147483647 - 1)
#define INT_FAST32_MAX 2147483647
#define UINT_FAST32_MAX 4294967295U
#define INT32_C(value) value
#define UINT32_C(value) value##U
#define PRId32 "d"
#define PRIi32 "i"
#define PRIu32 "u"
#define PRIx32 "x"
#define PRIX32 "X"

#define INT64_MIN (-__ORO_INT64_C(9223372036854775807) - 1)
#define INT64_MAX __ORO_INT64_C(9223372036854775807)
#define UINT64_MAX __ORO_UINT64_C(18446744073709551615)
#define INT_LEAST64_MIN (-__ORO_INT64_C(9223372036854775807) - 1)
#define INT_LEAST64_MAX __ORO_INT64_C(9223372036854775807)
#define UINT_LEAST64_MAX __ORO_UINT64_C(18446744073709551615)
#define INT_FAST64_MIN (-__ORO_INT64_C(9223372036854775807) - 1)
#define INT_FAST64_MAX __ORO_INT64_C(9223372036854775807)
#define UINT_FAST64_MAX __ORO_UINT64_C(18446744073709551615)
#define INT64_C(value) __ORO_INT64_C(value)
#define UINT64_C(value) __ORO_UINT64_C(value)
#define PRId64 __ORO_PRI64 "d"
#define PRIi64 __ORO_PRI64 "i"
#define PRIu64 __ORO_PRI64 "u"
#define PRIx64 __ORO_PRI64 "x"
#define PRIX64 __ORO_PRI64 "X"

#define INTPTR_MIN (-__ORO_INT64_C(9223372036854775807) - 1)
#define INTPTR_MAX __ORO_INT64_C(9223372036854775807)
#define INTMAX_MIN (-__ORO_INT64_C(9223372036854775807) - 1)
#define INTMAX_MAX __ORO_INT64_C(9223372036854775807)
#define PTRDIFF_MIN (-__ORO_INT64_C(9223372036854775807) - 1)
#define PTRDIFF_MAX __ORO_INT64_C(9223372036854775807)
#define UINTPTR_MAX __ORO_UINT64_C(18446744073709551615)
#define UINTMAX_MAX __ORO_UINT64_C(18446744073709551615)
#define SIZE_MAX __ORO_UINT64_C(18446744073709551615)
#define INTMAX_C(value) __ORO_INT64_C(value)
#define UINTMAX_C(value) __ORO_UINT64_C(value)

#define __ORO_INTEGERS(name, Signed, Unsigned)                                                                         \
    typedef Signed int##name##_t;                                                                                      \
    typedef Unsigned uint##name##_t;                                                                                   \
    namespace std {                                                                                                    \
    using ::int##name##_t, ::uint##name##_t;                                                                           \
    }
#define __ORO_INTEGERS_OF(bits, Signed, Unsigned)                                                                      \
    __ORO_INTEGERS(bits, Signed, Unsigned)                                                                             \
    __ORO_INTEGERS(_least##bits, Signed, Unsigned) __ORO_INTEGERS(_fast##bits, Signed, Unsigned)

__ORO_INTEGERS_OF(8, signed char, unsigned char)
__ORO_INTEGERS_OF(16, short, unsigned short)
__ORO_INTEGERS_OF(32, int, unsigned)
__ORO_INTEGERS_OF(64, __ORO_INT64, unsigned __ORO_INT64)
__ORO_INTEGERS(ptr, __ORO_INT64, unsigned __ORO_INT64)
__ORO_INTEGERS(max, __ORO_INT64, unsigned __ORO_INT64)

namespace std {
using ::size_t;
} // namespace std
