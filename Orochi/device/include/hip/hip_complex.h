// <hip/hip_complex.h>
#pragma once

#include "../../intrinsics/complex_functions.h"

__ORO_COMPLEX(hip)
