// <hip/hip_complex.h>
#pragma once

#include "../../complex_functions.h"

__ORO_COMPLEX(hip)
