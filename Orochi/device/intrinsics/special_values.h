// Infinity and NaN as constant expressions of type float.
#pragma once

#include "../target/base.h"

#ifdef __ORO_NVRTC
#define __ORO_INFINITY __INFINITY__
#define __ORO_NAN __NAN__
#else
#define __ORO_INFINITY __builtin_inff()
#define __ORO_NAN __builtin_nanf("")
#endif
