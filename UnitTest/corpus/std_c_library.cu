#include "check.h"
#include <assert.h>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string.h>

__host__ __device__ inline int positive(int x) {
    assert(x > 0 && "it is positive");
    return x;
}

#define NDEBUG
#include <cassert>

KERNEL {
    assert(false);
    char text[8];
    std::strcpy(text, "abcde");
    std::memmove(text + 1, text, 3);
    CHECK(strcmp(text, "aabce") == 0 && std::strlen(text) == 5 && memcmp(text, "ab", 2) < 0 &&
          strchr(text, 'c') == text + 3);
    unsigned bits = 0;
    const float one = float(positive(ZERO + 1));
    std::memcpy(&bits, &one, sizeof bits);
    CHECK(bits == 0x3f800000);
    if (ZERO != 0) std::printf("%ld\n", long(std::clock())), std::abort();
    auto* const heap = static_cast<int*>(std::malloc(4));
    CHECK(heap != nullptr);
    std::free(heap);
}
