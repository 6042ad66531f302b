// The number of lanes in a warp, as a constant expression.
#pragma once

#include "../target/detect.h"

// nvrtc's own is a variable.
#ifdef __ORO_NVRTC
#define warpSize __oro_warpSize
#endif

#ifdef __ORO_CUDA
constexpr int warpSize = 32;
#else
constexpr int warpSize = ORO_WAVE_SIZE;
#endif
