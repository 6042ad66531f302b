#define __ORO_HEADER "../device/include/cuda_fp8.h"
#include "Orochi/prelude/for_host_too.h"
