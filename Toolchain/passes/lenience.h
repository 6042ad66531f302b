// What nvcc accepts and clang does not, mended in a preprocessed source.
#pragma once

#include "../../HostDevice/compiler/tokens.h"

namespace orochi::toolchain {

void acceptWhatNvccDoes(host::Tokens& tokens, bool isHostPass);

} // namespace orochi::toolchain
