/* NVTX's nested ranges and marks, which Nsight and rocprof both show. */
#ifndef ORO_RUNTIME_NVTX_H
#define ORO_RUNTIME_NVTX_H

#include "../oro_runtime/calls.h"

#define NVTX_VERSION 3

ORO_CALL(int, nvtxRangePushA, oroRuntimePushRange, (const char* message), (message))
ORO_CALL(int, nvtxRangePop, oroRuntimePopRange, (void), ())

ORO_STATIC void nvtxMarkA(const char* message) {
    nvtxRangePushA(message);
    nvtxRangePop();
}

#define nvtxRangePush nvtxRangePushA
#define nvtxMark nvtxMarkA

#endif
