// <cuComplex.h>
#pragma once

#include "../intrinsics/complex_functions.h"

__ORO_COMPLEX(cu)
