// <cooperative_groups.h>
#pragma once

#include "../groups/coalesced.h"
#include "../groups/tile.h"
