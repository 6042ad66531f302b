/* The version of HIP whose API these headers have. */
#ifndef HIP_VERSION_H
#define HIP_VERSION_H

/* Orochi.h gives the version of its own declarations. */
#undef HIP_VERSION_MAJOR
#undef HIP_VERSION_MINOR
#undef HIP_VERSION_PATCH
#undef HIP_VERSION

#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 4
#define HIP_VERSION_PATCH 0
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH)

#endif
