// Everything for the 16-bit type that cuda_fp16.h or cuda_bf16.h has described in macros, which end here.

#include "types.h"

#include "conversions.h"

#include "arithmetic.h"
#include "comparisons.h"
#ifndef __ORO_PLAIN
#include "memory.h"
#endif

#include "operators.h"

#undef __ORO_ONE
#undef __ORO_TWO
#undef __ORO_RAW
#undef __ORO_NAME
#undef __ORO_FRACTION
#undef __ORO_PTX
#undef __ORO_FUSES_FROM_SM
#undef __ORO_COMPUTES_FROM_SM
#undef __ORO_CONVERSION
#undef __ORO_HAS_OPERATORS
#undef __ORO_HAS_PAIR_OPERATORS
