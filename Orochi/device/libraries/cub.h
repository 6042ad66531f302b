// CUB's block, warp and thread layers.
#pragma once

#include "cub/layers.h"

namespace cub {
using namespace __oro::cub;
}
