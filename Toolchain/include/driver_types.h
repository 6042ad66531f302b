/* The types and constants of CUDA's runtime API. */
#ifndef __DRIVER_TYPES_H__
#define __DRIVER_TYPES_H__

#include <limits.h>
#include <stddef.h>

#include "oro_runtime/cuda_handles.gen.h"
#include "vector_types.h"

#include "oro_runtime/cuda_runtime_types.gen.h"

#define CUDARTAPI
#define CUDART_CB

#endif
