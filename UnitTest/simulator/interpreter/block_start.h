// What a block's waves find in their registers at the start.
#pragma once

#include "../instructions/wave.h"
#include "dispatch.h"

namespace simulator {

/// A block that has ended may be given again, which saves allocating its registers.
void startBlock(Block& block, const Dim3& id, const Dispatch& dispatch, Grid& grid);

} // namespace simulator
