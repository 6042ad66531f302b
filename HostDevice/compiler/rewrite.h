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

/// Whether the source may count on lanes that run in lockstep.
bool hasVolatileSharedMemory(const Tokens& t);

/// Makes lanes meet around each store to an element of volatile memory.
void keepVolatileStoresInStep(Tokens& t);

} // namespace orochi::host
