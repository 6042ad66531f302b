// hipCUB's block, warp and thread layers. Ported programs often make `cub` their own name for them.
#pragma once

#include "cub/layers.h"

#define HIPCUB_DEVICE_WARP_THREADS CUB_PTX_WARP_THREADS
#define HIPCUB_WARP_THREADS CUB_PTX_WARP_THREADS

namespace hipcub {
using namespace __oro::cub;
}
