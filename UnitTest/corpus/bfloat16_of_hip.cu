#include "check.h"
#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>

KERNEL {
    const __hip_bfloat162 pair = __float22bfloat162_rn(make_float2(1.5F + ZERO, 2));
    const __hip_bfloat16 low = __low2bfloat16(__hadd2(pair, pair));
    hip_bfloat16 old(__bfloat162float(low));
    old *= old;
    CHECK(float(old) == 9 && old.data == 0x4110 && hip_bfloat16(1.0F) < old);
}
