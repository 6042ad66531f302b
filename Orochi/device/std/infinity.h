// The macros of <cmath> that no literal can spell.
#pragma once

#include "../intrinsics/special_values.h"

#undef INFINITY
#undef NAN
#undef HUGE_VALF
#undef HUGE_VAL
#define INFINITY __ORO_INFINITY
#define NAN __ORO_NAN
#define HUGE_VALF __ORO_INFINITY
#define HUGE_VAL static_cast<double>(__ORO_INFINITY)
