// HIP's own disassembler, in comgr. So the encodings are LLVM's, and only the meanings are ours.
#pragma once

#include "../gpu/bits.h"

#include <string>
#include <string_view>

namespace simulator {

struct Disassembly {
    std::string text;
    unsigned size;
};

/// The first instruction in some bytes. Throws Stop if they hold none.
Disassembly disassemble(std::string_view bytes);

} // namespace simulator
