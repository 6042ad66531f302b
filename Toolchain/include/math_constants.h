#define __ORO_HEADER "../device/include/math_constants.h"
#include "Orochi/prelude/for_host_too.h"
