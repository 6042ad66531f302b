#pragma once

#include "bits.h"

#include <chrono>

namespace simulator {

/// The GPU's wall clock, which ticks at 1 GHz.
inline u64 nanoseconds() {
    return u64(std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count());
}

} // namespace simulator
