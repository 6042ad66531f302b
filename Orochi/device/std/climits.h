// <climits>. Each macro stands alone on one line, so that it can be added without the others.
#pragma once

#define CHAR_BIT 8
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define CHAR_MIN (-128)
#define CHAR_MAX 127
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-2147483647 - 1)
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define LLONG_MIN (-9223372036854775807LL - 1)
#define LLONG_MAX 9223372036854775807LL
#define ULLONG_MAX 18446744073709551615ULL

#define LONG_MIN (-static_cast<long>(~0UL >> 1) - 1)
#define LONG_MAX static_cast<long>(~0UL >> 1)
#define ULONG_MAX (~0UL)

// Where the width of long is known, these work in #if too.
#ifdef __LP64__
#undef LONG_MIN
#undef LONG_MAX
#define LONG_MIN (-9223372036854775807L - 1)
#define LONG_MAX 9223372036854775807L
#endif
