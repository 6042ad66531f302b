#pragma once

#include <cstddef>
#include <vector>

namespace orochi::host {

/// Each basic block's successors. Block 0 is the entry.
using ControlFlow = std::vector<std::vector<size_t>>;

/// Orders the blocks as a wave runs them: each comes after all that lead to it, except by a loop's jump back, and the
/// blocks of a loop stand together. This is Bourdoncle's weak topological order.
std::vector<size_t> orderBlocks(const ControlFlow& flow);

} // namespace orochi::host
