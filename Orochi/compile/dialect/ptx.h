// Inline PTX for the targets that are not NVIDIA's. device/intrinsics/ptx.h has the instructions.
#pragma once

#include "../sources/code.h"
#include "../target.h"

namespace orochi::compile {

/// C++ for the asm statement whose parenthesis is at `open`. Empty if it is not PTX, or not all in string literals.
std::string translatePtx(const Code& code, size_t open, const Target& target);

} // namespace orochi::compile
