/* hipRAND's generators, which host code calls. They give cuRAND's numbers. */
#ifndef HIPRAND_H_
#define HIPRAND_H_

#include "../hip/hip_runtime_api.h"

#define ORO_RAND(name) hiprand##name
#define ORO_RAND_VALUE(name) HIPRAND_##name
#define ORO_RAND_TYPE(cuda, hip) hip
#include "../oro_libraries/random/functions.h"

#endif
