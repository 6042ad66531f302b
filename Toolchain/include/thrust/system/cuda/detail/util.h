// Thrust's own, with our stand-ins for what it takes from CUB.
#pragma once

#include "../../../../oro_libraries/thrust/config.h"

#define __ORO_IN_THRUST
#include_next <thrust/system/cuda/detail/util.h>
#undef __ORO_IN_THRUST

#ifdef __OROCXX__
#include <thrust/system/cuda/detail/core/triple_chevron_launch.h>
#endif
