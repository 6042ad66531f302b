// Seeded operands of every size, also ones that cancel, overflow and vanish.
#include "include/digests.h"

#define DIRECTIONS(name, ...)                                                                                          \
    digests.addNumber(name##_rz(__VA_ARGS__)), digests.addNumber(name##_ru(__VA_ARGS__)),                              \
        digests.addNumber(name##_rd(__VA_ARGS__))
#define ARITHMETIC(prefix, fused)                                                                                      \
    DIRECTIONS(prefix##add, a, b), DIRECTIONS(prefix##sub, a, b), DIRECTIONS(prefix##mul, a, b),                       \
        DIRECTIONS(prefix##div, a, b), DIRECTIONS(prefix##rcp, a), DIRECTIONS(prefix##sqrt, a),                        \
        DIRECTIONS(fused, a, b, c), DIRECTIONS(fused, a, b, -prefix##mul_rn(a, b))
#define PARTS(name) digests.add(name##2(x, y)), digests.add(name##4(x, y))

// Some have few bits set, and some a size near 1.
__device__ unsigned long long operand(unsigned long long seed) {
    const unsigned long long bits = scramble(seed), kind = scramble(bits);
    const unsigned long long thinned = kind % 4 == 0 ? bits & ~0ULL << kind / 4 % 64 : bits;
    return kind / 256 % 2 == 0 ? thinned : thinned | 0x3e00000000000000;
}

KERNEL {
    for (unsigned i = threadIdx.x; i < 65536; i += 64) {
        Digests digests(out, i);
        const unsigned long long p = operand(3 * i + 1), q = i % 64 == 0 ? p : operand(3 * i + 2),
                                 r = operand(3 * i + 3);
        {
            const float a = __uint_as_float(p >> 32), b = __uint_as_float(q >> 32), c = __uint_as_float(r >> 32);
            ARITHMETIC(__f, __fmaf);
        }
        const double a = __longlong_as_double(p), b = __longlong_as_double(q), c = __longlong_as_double(r);
        ARITHMETIC(__d, __fma);
        DIRECTIONS(__double2float, a), DIRECTIONS(__int2float, int(p >> 32)), DIRECTIONS(__ull2float, p),
            DIRECTIONS(__ll2double, q);
        const unsigned x = p >> 32, y = q >> 32;
        PARTS(__vavgs), PARTS(__vhaddu), PARTS(__vsubss), PARTS(__vsads), PARTS(__vabsdiffs), PARTS(__vcmples),
            PARTS(__vsetgeu);
    }
    CHECK(digestOfAll(out) == 0x383cfd50);
}
