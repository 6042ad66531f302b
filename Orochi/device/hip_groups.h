// <hip/hip_cooperative_groups.h>, which has in one header what CUDA has in three.
#pragma once

#include "groups.h"
#include "groups/reduce.h"
#include "groups/scan.h"
