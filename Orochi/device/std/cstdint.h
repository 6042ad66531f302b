// <cstdint> and <cinttypes>. Each macro stands alone on one line, so that it can be added without the others.
#pragma once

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

#define INT64_MIN (-9223372036854775807LL - 1)
#define INT64_MAX 9223372036854775807LL
#define UINT64_MAX 18446744073709551615ULL
#define INT_LEAST64_MIN (-9223372036854775807LL - 1)
#define INT_LEAST64_MAX 9223372036854775807LL
#define UINT_LEAST64_MAX 18446744073709551615ULL
#define INT_FAST64_MIN (-9223372036854775807LL - 1)
#define INT_FAST64_MAX 9223372036854775807LL
#define UINT_FAST64_MAX 18446744073709551615ULL
#define INT64_C(value) value##LL
#define UINT64_C(value) value##ULL
#define PRId64 "lld"
#define PRIi64 "lli"
#define PRIu64 "llu"
#define PRIx64 "llx"
#define PRIX64 "llX"

#define INTPTR_MIN (-9223372036854775807LL - 1)
#define INTPTR_MAX 9223372036854775807LL
#define INTMAX_MIN (-9223372036854775807LL - 1)
#define INTMAX_MAX 9223372036854775807LL
#define PTRDIFF_MIN (-9223372036854775807LL - 1)
#define PTRDIFF_MAX 9223372036854775807LL
#define UINTPTR_MAX 18446744073709551615ULL
#define UINTMAX_MAX 18446744073709551615ULL
#define SIZE_MAX 18446744073709551615ULL
#define INTMAX_C(value) value##LL
#define UINTMAX_C(value) value##ULL

// The 64-bit types are long long on every system, as in hiprtc and libcu++.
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
__ORO_INTEGERS_OF(64, long long, unsigned long long)
__ORO_INTEGERS(ptr, long long, unsigned long long)
__ORO_INTEGERS(max, long long, unsigned long long)

namespace std {
using ::size_t;
} // namespace std
