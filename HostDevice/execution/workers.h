#pragma once

#include "grid.h"

namespace orochi::host {

/// Runs every block, across the cores. Launches from different streams have different workers, and run at once.
Failure run(const Launch& launch);

} // namespace orochi::host
