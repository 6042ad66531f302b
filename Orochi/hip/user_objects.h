#pragma once

#include "backend.h"

namespace orochi::hip {

/// Gives a graph or an instance references to the user objects of a graph.
void shareUserObjects(const void* holder, oroGraph_t graph);

/// Gives them up. For an instance, this first waits for its launches.
void dropUserObjects(const void* holder);

} // namespace orochi::hip
