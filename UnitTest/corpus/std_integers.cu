#include "check.h"
#include <cinttypes>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#if UINT_MAX != 0xffffffff || SIZE_MAX != UINT64_MAX || INT64_MIN >= 0
#error "the limits must work in the preprocessor"
#endif

struct Record {
    std::uint8_t tag;
    int64_t values[3];
};
static_assert(offsetof(Record, values) == 8 && sizeof(Record) == 32 && alignof(std::max_align_t) == 16, "");

KERNEL {
    const std::uintptr_t address = reinterpret_cast<uintptr_t>(out);
    const std::ptrdiff_t distance = (out + 3) - out;
    CHECK(address % 4 == 0 && distance == 3 && out != NULL);
    CHECK(std::int8_t(INT8_MAX + 1) == INT8_MIN && uint16_t(-1) == UINT16_MAX && sizeof(uint_least32_t) == 4);
    CHECK(UINT64_C(1) << 63 == uint64_t(INT64_MIN) && LLONG_MAX == INT64_MAX && CHAR_BIT == 8 && LONG_MIN < 0);
    CHECK(std::to_integer<int>((std::byte{6} | std::byte{1}) << 1) == 14);
    CHECK(sizeof(PRIu64) >= 3);
}
