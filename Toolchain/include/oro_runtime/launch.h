/* What a file that oroc++ compiles needs in either dialect. */
#ifndef ORO_RUNTIME_LAUNCH_H
#define ORO_RUNTIME_LAUNCH_H

#ifdef __OROCXX__
/* nvcc and hipcc bring these along, and programs count on it. */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <cstdlib>
#include <new>

#include "calls.h"

struct ihipStream_t;

/* clang turns <<<>>> into a call of this name. */
ORO_CALL(int, hipConfigureCall, ORO_STREAMED(oroRuntimeConfigure),
         (dim3 grid, dim3 block, size_t sharedMem = 0, struct ihipStream_t* stream = 0),
         (grid, block, sharedMem, stream))
#endif

#endif
