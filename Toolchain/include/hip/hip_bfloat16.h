#include "hip_vector_types.h"
#define __ORO_HEADER "../device/include/hip/hip_bf16.h"
#include "../Orochi/prelude/for_host_too.h"
