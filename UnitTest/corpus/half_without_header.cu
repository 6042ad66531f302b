#include "check.h"

KERNEL {
    const half2 pair = __floats2half2_rn(1.75F + ZERO, 2);
    CHECK(__half2int_rn(__low2half(pair)) == 2 && __high2float(__hmax2(pair, pair + pair)) == 4);
}
