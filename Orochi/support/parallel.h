// Work on several threads that ends before the call returns.
#pragma once

#include "../platform/function_ref.h"

#include <cstddef>

namespace orochi {

unsigned coreCount();

/// Calls `run(i)` for each i below the count, on this thread and others. After an exception it starts no more, and
/// passes that one on.
void runInParallel(size_t count, FunctionRef<void(size_t)> run, size_t mostThreads = coreCount());

/// Calls a function on a thread of its own, and passes its exception on.
void runOnNewThread(FunctionRef<void()> run);

} // namespace orochi
