/* HIP's run-time compiler. It is the current device's: hiprtc, nvrtc or the host device's. */
#ifndef HIP_INCLUDE_HIP_HIPRTC_H
#define HIP_INCLUDE_HIP_HIPRTC_H

#include "hip_runtime_api.h"

#include "../oro_runtime/hiprtc_functions.gen.h"

#endif
