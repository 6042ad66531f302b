/* cuRAND's generators, which host code calls. */
#ifndef CURAND_H_
#define CURAND_H_

#include "cuda_runtime.h"

#define CURAND_VERSION 10310

#define ORO_RAND(name) curand##name
#define ORO_RAND_VALUE(name) CURAND_##name
#define ORO_RAND_TYPE(cuda, hip) cuda
#include "oro_libraries/random/functions.h"

#endif
