/* CUDA's vector types. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "oro_runtime/vectors.h"

#endif
