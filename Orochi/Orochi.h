/* Orochi's C API: HIP's functions under the prefix "oro", run on HIP or CUDA as found at run time.
 *
 * Call oroInitialize first. After a failure, oroGetLastErrorInfo says why. */
#ifndef OROCHI_H
#define OROCHI_H

#define ORO_VERSION_MAJOR 0
#define ORO_VERSION_MINOR 4
#define ORO_VERSION_PATCH 0

#if defined(__HIPCC_RTC__) || (defined(__HIPCC__) && defined(__CUDACC_RTC__))

/* A run-time compiler sees only the handles that kernels take. */
typedef hipTextureObject_t oroTextureObject_t;
typedef hipSurfaceObject_t oroSurfaceObject_t;
typedef struct hipMipmappedArray* oroMipmappedArray_t;

#elif defined(__CUDACC_RTC__)

typedef unsigned long long oroTextureObject_t;
typedef unsigned long long oroSurfaceObject_t;
typedef struct cudaMipmappedArray* oroMipmappedArray_t;

#else

#include "OrochiTypes.h"

/* Programs count on this, as hip_runtime.h has it. Without it, their abs of a double would be that of an int. */
#include <stdlib.h> /* NOLINT(modernize-deprecated-headers) */

#ifdef __cplusplus
#define ORO_DEFAULT(value) = value /* NOLINT(bugprone-macro-parentheses) */
extern "C" {
#else
#define ORO_DEFAULT(value)
#endif

#include "OrochiFunctions.gen.h"

#ifdef __cplusplus
}
#endif

/** As hipChooseDevice. */
#define oroChooseDevice oroChooseDeviceR0600

#endif
#endif
