#pragma once

#include "../core/graph.h"

namespace orochi::host {

/// Finds an executable graph's own copy of a node.
hipError_t findTwin(hipGraphNode_t& twin, hipGraphExec_t executable, hipGraphNode_t node);

/// Gives one graph the parameters of another of the same shape, or changes nothing and tells which node differs.
hipGraphExecUpdateResult update(ihipGraph& target, ihipGraph& source, hipGraphNode_t& culprit);

} // namespace orochi::host
