/* CUDA's runtime API, on any GPU that Orochi can use. */
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

#define CUDART_VERSION 12090

#include <stdlib.h>

#include "driver_types.h"
#include "oro_runtime/calls.h"

#include "oro_runtime/cuda_runtime_functions.gen.h"

#define ORO_API(name) cuda##name
#include "oro_runtime/makers.h"
#undef ORO_API

#endif
