// <hip/hip_cooperative_groups.h>, which has in one header what CUDA has in three.
#pragma once

#include "../cooperative_groups.h"
#include "../cooperative_groups/reduce.h"
#include "../cooperative_groups/scan.h"
