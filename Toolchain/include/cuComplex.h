#define __ORO_HEADER "../device/include/cuComplex.h"
#include "Orochi/prelude/for_host_too.h"
