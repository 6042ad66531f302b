// Everything for the 16-bit type that half.h or bfloat16.h has described in macros, which end here.

#ifndef __ORO_IS_BUILT_IN
#include "types.h"
#endif

#include "conversions.h"

#include "arithmetic.h"
#include "comparisons.h"
#include "memory.h"

#ifndef __ORO_IS_BUILT_IN
#include "operators.h"
#endif

#undef __ORO_ONE
#undef __ORO_TWO
#undef __ORO_RAW
#undef __ORO_NAME
#undef __ORO_FRACTION
#undef __ORO_PTX
#undef __ORO_FUSES_FROM_SM
#undef __ORO_COMPUTES_FROM_SM
#undef __ORO_IS_BUILT_IN
#undef __ORO_CONVERSION
#undef __ORO_HAS_OPERATORS
#undef __ORO_HAS_PAIR_OPERATORS
