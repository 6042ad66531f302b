#define __ORO_HEADER "../device/include/hip/hip_math_constants.h"
#include "../Orochi/prelude/for_host_too.h"
