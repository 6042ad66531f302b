/* HIP's API, on any GPU that Orochi can use. */
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H

#include <string.h>

#include "../oro_runtime/calls.h"
#include "hip_vector_types.h"
#include "hip_version.h"

/* If Orochi.h came first, HIP's names are macros for the functions of the real HIP. */
#ifdef HIPEW_H
#include "../oro_runtime/hipew_undone.gen.h"
#endif

/* This macro tells Orochi's declarations of HIP's types that there is a dim3 already. */
#ifdef __VECTOR_TYPES_H__
#include <Orochi/abi/hip_types.h>
#else
#define __VECTOR_TYPES_H__
#include <Orochi/abi/hip_types.h>
#undef __VECTOR_TYPES_H__
#endif
#include <Orochi/abi/hip_flags.h>

#include "../oro_runtime/hip_functions.gen.h"

#ifndef HIP_CB
#define HIP_CB
#endif
#ifndef HIP_SYMBOL
#define HIP_SYMBOL(name) name
#endif

#define ORO_API(name) hip##name
#include "../oro_runtime/makers.h"

#ifdef __cplusplus
extern "C++" {
#include "../oro_runtime/overloads.h"

template <class T>
static inline hipError_t hipHostMalloc(T** ptr, size_t size, unsigned flags = hipHostMallocDefault) {
    return ::hipHostMalloc((void**)ptr, size, flags);
}
}
#endif
#undef ORO_API

#endif
