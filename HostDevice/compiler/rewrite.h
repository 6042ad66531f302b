// Turns preprocessed kernel source into C++.
#pragma once

#include "tokens.h"

namespace orochi::host {

/// Registers each kernel with its launch bounds, and makes shared memory thread-local.
void rewriteDeclarations(Tokens& tokens, bool checks);

/// Whether the source has a wave operation without a mask, whose lanes depend on the control flow.
bool hasUnmaskedWaveCalls(const Tokens& tokens);

/// Numbers the barriers, and lets a loop that may be spinning give way to other threads. With `tracksLanes`, loops
/// count their iterations. With `checks`, a thread tells when it returns early.
void rewriteStatements(Tokens& tokens, bool tracksLanes, bool checks);

} // namespace orochi::host
