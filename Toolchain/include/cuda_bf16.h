#define __ORO_HEADER "../device/include/cuda_bf16.h"
#include "Orochi/prelude/for_host_too.h"
