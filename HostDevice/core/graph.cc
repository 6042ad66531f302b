// A graph's shape.
#include "graph.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/immortal.h"
#include "module.h"

#include <algorithm>
#include <atomic>
#include <unordered_set>

using namespace orochi;
using namespace orochi::host;

namespace {

using Nodes = std::vector<hipGraphNode_t>;

template <class T>
class LiveSet {
public:
    void set(const T* object, bool isLive) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        isLive ? void(m_objects.insert(object)) : void(m_objects.erase(object));
    }

    bool has(const T* object) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        return m_objects.count(object) != 0;
    }

private:
    std::mutex m_mutex;
    std::unordered_set<const T*> m_objects;
};

std::atomic<uint64_t> nodesMade{0};

bool dependsOn(hipGraphNode_t node, hipGraphNode_t earlier) {
    const bool isShorter = node->dependencies.size() < earlier->dependents.size();
    const Nodes& list = isShorter ? node->dependencies : earlier->dependents;
    return std::count(list.begin(), list.end(), isShorter ? earlier : node) != 0;
}

void connect(hipGraphNode_t from, hipGraphNode_t to) {
    from->dependents.push_back(to);
    to->dependencies.push_back(from);
}

void disconnect(hipGraphNode_t from, hipGraphNode_t to) {
    from->dependents.erase(std::find(from->dependents.begin(), from->dependents.end(), to));
    to->dependencies.erase(std::find(to->dependencies.begin(), to->dependencies.end(), from));
}

hipError_t changeEdges(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to, size_t count,
                       bool adds) {
    ORO_TRY(checkGraph(graph));
    for (size_t i = 0; i < count; ++i) {
        ORO_TRY(checkMembers(graph, {from[i], to[i]}));
        if (dependsOn(to[i], from[i]) == adds)
            return failWith(hipErrorInvalidValue, concat("edge ", i, adds ? " exists already" : " does not exist"));
        adds ? connect(from[i], to[i]) : disconnect(from[i], to[i]);
    }
    return hipSuccess;
}

// Null asks for the count. Places that are left over become null.
hipError_t giveNodes(const Nodes& nodes, hipGraphNode_t* places, size_t* count) {
    for (size_t i = 0; places && i < *count; ++i) places[i] = i < nodes.size() ? nodes[i] : nullptr;
    *count = places ? std::min(*count, nodes.size()) : nodes.size();
    return hipSuccess;
}

hipError_t listNodes(hipGraph_t graph, bool wantsRoots, hipGraphNode_t* places, size_t* count) {
    ORO_TRY(checkGraph(graph));
    Nodes nodes;
    for (hipGraphNode& node : graph->nodes)
        if (!wantsRoots || node.dependencies.empty()) nodes.push_back(&node);
    return giveNodes(nodes, places, count);
}

std::string describeInDot(const ihipGraph& graph) {
    std::string text;
    for (const hipGraphNode& node : graph.nodes) {
        const auto* launch = std::get_if<hipKernelNodeParams>(&node.operation.parameters);
        const std::string label = launch ? nameOfKernel(launch->func) : nameOf(node.operation.type);
        text += concat('n', node.id, " [label=", quoteForJson(label), "];\n");
        for (hipGraphNode_t earlier : node.dependencies) text += concat('n', earlier->id, " -> n", node.id, ";\n");
        if (node.child) text += concat("subgraph cluster", node.id, " {\n", describeInDot(*node.child), "}\n");
    }
    return text;
}

} // namespace

hipGraphNode::hipGraphNode(hipGraph_t owner, Operation what)
    : graph(owner), id(++nodesMade), operation(std::move(what)) {
    immortal<LiveSet<hipGraphNode>>().set(this, true);
}

hipGraphNode::~hipGraphNode() { immortal<LiveSet<hipGraphNode>>().set(this, false); }

ihipGraph::ihipGraph() { immortal<LiveSet<ihipGraph>>().set(this, true); }
ihipGraph::~ihipGraph() { immortal<LiveSet<ihipGraph>>().set(this, false); }

hipGraphNode& ihipGraph::add(Operation operation, const Nodes& dependencies) {
    hipGraphNode& node = nodes.emplace_back(this, std::move(operation));
    node.place = std::prev(nodes.end());
    for (hipGraphNode_t earlier : dependencies) connect(earlier, &node);
    return node;
}

std::shared_ptr<ihipGraph> ihipGraph::clone() const {
    auto copy = std::make_shared<ihipGraph>();
    copy->userObjects = userObjects;
    std::unordered_map<const hipGraphNode*, hipGraphNode_t> twins;
    for (const hipGraphNode& node : nodes) {
        hipGraphNode& twin = copy->add(node.operation, {});
        twin.original = node.id;
        twin.child = node.child ? node.child->clone() : nullptr;
        twin.accessPolicyWindow = node.accessPolicyWindow;
        twin.priority = node.priority;
        twins[&node] = &twin;
    }
    for (const hipGraphNode& node : nodes)
        for (hipGraphNode_t earlier : node.dependencies) connect(twins[earlier], twins[&node]);
    return copy;
}

namespace orochi::host {

Handles<ihipGraph>& ownedGraphs() {
    static auto* const all = new Handles<ihipGraph>("graph");
    return *all;
}

hipError_t checkGraph(hipGraph_t graph) {
    return immortal<LiveSet<ihipGraph>>().has(graph) ? hipSuccess
                                                     : failWith(hipErrorInvalidValue, "the graph does not exist");
}

hipError_t checkNode(hipGraphNode_t node) {
    return immortal<LiveSet<hipGraphNode>>().has(node) ? hipSuccess
                                                       : failWith(hipErrorInvalidValue, "the node does not exist");
}

hipError_t checkNode(hipGraphNode_t node, hipGraphNodeType type) {
    ORO_TRY(checkNode(node));
    if (node->operation.type == type) return hipSuccess;
    return failWith(hipErrorInvalidValue,
                    concat("the node's type is ", nameOf(node->operation.type), ", not ", nameOf(type)));
}

hipError_t checkMembers(hipGraph_t graph, const Nodes& nodes) {
    std::unordered_set<hipGraphNode_t> seen;
    for (hipGraphNode_t node : nodes) {
        ORO_TRY(checkNode(node));
        if (node->graph != graph) return failWith(hipErrorInvalidValue, "the node belongs to another graph");
        if (!seen.insert(node).second) return failWith(hipErrorInvalidValue, "a node is given twice");
    }
    return hipSuccess;
}

const char* nameOf(hipGraphNodeType type) {
    constexpr const char* kNames[] = {"kernel", "copy",         "fill",   "host function", "child graph", "empty",
                                      "wait",   "event record", "signal", "semaphore",     "allocation",  "free"};
    return type == kNodeTypeBatchMemOp ? "memory operation" : kNames[type];
}

} // namespace orochi::host

hipError_t hipGraphCreate(hipGraph_t* graph, unsigned flags) {
    if (flags != 0) return failWith(hipErrorInvalidValue, "a graph has no flags");
    *graph = ownedGraphs().add(std::make_shared<ihipGraph>());
    return hipSuccess;
}

hipError_t hipGraphDestroy(hipGraph_t graph) { return ownedGraphs().remove(graph); }

hipError_t hipGraphClone(hipGraph_t* clone, hipGraph_t graph) {
    ORO_TRY(checkGraph(graph));
    *clone = ownedGraphs().add(graph->clone());
    return hipSuccess;
}

hipError_t hipGraphNodeFindInClone(hipGraphNode_t* twin, hipGraphNode_t node, hipGraph_t clone) {
    ORO_TRY(checkNode(node));
    ORO_TRY(checkGraph(clone));
    for (hipGraphNode& candidate : clone->nodes)
        if (candidate.original == node->id) return *twin = &candidate, hipSuccess;
    return failWith(hipErrorInvalidValue, "the graph has no clone of this node");
}

hipError_t hipGraphDestroyNode(hipGraphNode_t node) {
    ORO_TRY(checkNode(node));
    while (!node->dependencies.empty()) disconnect(node->dependencies.front(), node);
    while (!node->dependents.empty()) disconnect(node, node->dependents.front());
    node->graph->nodes.erase(node->place);
    return hipSuccess;
}

hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                   size_t count) {
    return changeEdges(graph, from, to, count, true);
}

hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                      size_t count) {
    return changeEdges(graph, from, to, count, false);
}

hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count) {
    return listNodes(graph, false, nodes, count);
}

hipError_t hipGraphGetRootNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count) {
    return listNodes(graph, true, nodes, count);
}

hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t* from, hipGraphNode_t* to, size_t* count) {
    ORO_TRY(checkGraph(graph));
    if (!from != !to) return failWith(hipErrorInvalidValue, "give both ends of the edges, or neither");
    Nodes starts, ends;
    for (hipGraphNode& node : graph->nodes) {
        starts.insert(starts.end(), node.dependencies.begin(), node.dependencies.end());
        ends.resize(starts.size(), &node);
    }
    size_t capacity = *count;
    giveNodes(starts, from, &capacity);
    return giveNodes(ends, to, count);
}

hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t* nodes, size_t* count) {
    ORO_TRY(checkNode(node));
    return giveNodes(node->dependencies, nodes, count);
}

hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t node, hipGraphNode_t* nodes, size_t* count) {
    ORO_TRY(checkNode(node));
    return giveNodes(node->dependents, nodes, count);
}

hipError_t hipGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType* type) {
    ORO_TRY(checkNode(node));
    *type = node->operation.type;
    return hipSuccess;
}

hipError_t hipGraphDebugDotPrint(hipGraph_t graph, const char* path, unsigned /*flags*/) {
    ORO_TRY(checkGraph(graph));
    std::string error;
    if (platform::writeFile(path, concat("digraph {\n", describeInDot(*graph), "}\n"), &error)) return hipSuccess;
    return failWith(hipErrorOperatingSystem, concat("cannot write ", path, ": ", error));
}
