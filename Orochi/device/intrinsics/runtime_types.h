// The runtime's types that kernels take as arguments, or that headers shared with host code mention.
#pragma once

#include "../target/base.h"

#ifdef __ORO_NVIDIA
#define __ORO_OTHER_NAME(name) typedef cuda##name hip##name;
#else
#define __ORO_OTHER_NAME(name) typedef hip##name cuda##name;
typedef int hipError_t;
typedef struct ihipStream_t* hipStream_t;
typedef struct ihipEvent_t* hipEvent_t;
#endif

#ifndef __ORO_NVIDIA
typedef struct hipArray* hipArray_t;
typedef struct hipMipmappedArray* hipMipmappedArray_t;
enum hipResourceType : int;
enum hipChannelFormatKind : int;
struct hipChannelFormatDesc {
    int x, y, z, w;
    hipChannelFormatKind f;
};
struct hipExtent {
    size_t width, height, depth;
};
struct hipPos {
    size_t x, y, z;
};
struct hipPitchedPtr {
    void* ptr;
    size_t pitch, xsize, ysize;
};
#endif

__ORO_OTHER_NAME(Error_t)
__ORO_OTHER_NAME(Stream_t)
__ORO_OTHER_NAME(Event_t)
__ORO_OTHER_NAME(Array)
__ORO_OTHER_NAME(Array_t)
__ORO_OTHER_NAME(MipmappedArray_t)
__ORO_OTHER_NAME(ResourceType)
__ORO_OTHER_NAME(ChannelFormatKind)
__ORO_OTHER_NAME(ChannelFormatDesc)
__ORO_OTHER_NAME(Extent)
__ORO_OTHER_NAME(Pos)
__ORO_OTHER_NAME(PitchedPtr)
