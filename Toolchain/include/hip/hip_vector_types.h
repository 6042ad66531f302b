/* HIP's vector types. */
#ifndef HIP_INCLUDE_HIP_HIP_VECTOR_TYPES_H
#define HIP_INCLUDE_HIP_HIP_VECTOR_TYPES_H

#define ORO_HIP_VECTORS
#include "../oro_runtime/vectors.h"

#endif
