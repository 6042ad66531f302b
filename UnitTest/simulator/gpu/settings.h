// What the SIMULATED_GPU_* variables choose.
#pragma once

#include "bits.h"
#include "targets.h"

#include <optional>

namespace simulator {

struct Settings {
    Target target;
    std::string architecture; ///< the target's name with any features, such as gfx90a:xnack-
    unsigned gpuCount;
    std::optional<u64> seed, waitSeconds;
    bool traces;
};

/// Throws std::invalid_argument, which names the variable.
Settings readSettings();

/// This process's settings. A bad one ends it.
const Settings& settings();
inline const Target& target() { return settings().target; }

} // namespace simulator
