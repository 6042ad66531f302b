// Graphs and their nodes. As on a GPU, one graph is used by one thread at a time.
#pragma once

#include "handles.h"
#include "operation.h"

#include <list>
#include <vector>

struct hipGraphNode {
    hipGraphNode(hipGraph_t owner, orochi::host::Operation what);
    ~hipGraphNode();
    hipGraphNode(const hipGraphNode&) = delete;
    hipGraphNode& operator=(const hipGraphNode&) = delete;

    const hipGraph_t graph;
    const uint64_t id;     ///< unlike the address, it is never given out again
    uint64_t original = 0; ///< the node that this is a clone of
    orochi::host::Operation operation;
    std::shared_ptr<ihipGraph> child;
    std::vector<hipGraphNode_t> dependencies, dependents;
    std::list<hipGraphNode>::iterator place;
    hipAccessPolicyWindow accessPolicyWindow{};
    int priority = 0;
    bool isEnabled = true;
};

struct ihipGraph {
    ihipGraph();
    ~ihipGraph();
    ihipGraph(const ihipGraph&) = delete;
    ihipGraph& operator=(const ihipGraph&) = delete;

    hipGraphNode& add(orochi::host::Operation operation, const std::vector<hipGraphNode_t>& dependencies);
    std::shared_ptr<ihipGraph> clone() const;

    std::list<hipGraphNode> nodes;
    std::vector<std::shared_ptr<hipUserObject>> userObjects; ///< one entry for each reference
};

namespace orochi::host {

/// The graphs that the program owns. A child graph belongs to its node.
Handles<ihipGraph>& ownedGraphs();

hipError_t checkGraph(hipGraph_t graph);
hipError_t checkNode(hipGraphNode_t node);
hipError_t checkNode(hipGraphNode_t node, hipGraphNodeType type);

/// Fails unless the nodes are in the graph and all different.
hipError_t checkMembers(hipGraph_t graph, const std::vector<hipGraphNode_t>& nodes);

const char* nameOf(hipGraphNodeType type);

} // namespace orochi::host
