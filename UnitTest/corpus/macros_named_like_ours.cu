#define T float
#define N 4
#define A 1
#define B 2
#define Size 3
#define value 9
#define x0 bits
#define mask 0xff
#define Mode 2
#define min(a, b) ((a) < (b) ? (a) : (b))
#include "check.h"
#include <OrochiDevice.h>
#include <algorithm>
#include <array>
#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include <limits>

KERNEL {
    const std::array<T, N> items = {A, B, Size, value};
    CHECK(min(items[3], mask) == 9 && std::max(Mode, 1) == 2 && __half2float(__float2half(items[2])) == 3);
}
