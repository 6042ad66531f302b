// What nvcc and hipcc supply with no include at all.
#include "check.h"

KERNEL {
    const uint8_t a = 200;
    const uint64_t b = UINT32_MAX;
    const uint c = INT_MAX;
    const size_t four = 4 + ZERO;
    CHECK(int8_t(a) == -56 && b + 1 == 1ULL << 32 && c == 0x7fffffff && ushort(-1) == 65535 && out != NULL);
    CHECK(FLT_MAX < INFINITY && M_PI > 3.14 && M_SQRT2 < 1.42 && sqrt(ZERO + 9) == 3 && pow(2.0F, ZERO + 3.0) > 7.9);
    CHECK(std::min(1, 2) == 1 && std::is_same<int, int32_t>::value && std::numeric_limits<short>::max() == 32767);
    CHECK(std::sqrt(4.0F) == 2 && std::uint16_t(65537) == 1);
    CHECK(min(threadIdx.x, 0) == 0 && max(0.5F, 1.0) == 1 && min(four, 3) == 3 && max(2LL, ZERO) == 2);
    assert(four == 4);
    for (const int i : {1}) CHECK(i == 1);
    int* const heap = new int(3);
    CHECK(*heap == 3);
    delete heap;
}
