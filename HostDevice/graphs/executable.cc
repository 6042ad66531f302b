// An executable graph is a copy, whose nodes a launch puts into the stream one after another.
#include "executable.h"

#include "../core/allocations.h"
#include "../core/capture.h"
#include "../core/queues.h"
#include "../random.h"
#include "../settings.h"

#include <algorithm>

using namespace orochi;
using namespace orochi::host;

struct hipGraphExec {
    std::shared_ptr<ihipGraph> graph;
    std::unordered_map<uint64_t, hipGraphNode_t> twins;
    bool freesOnLaunch = false;
    std::mutex launching;
    uint64_t launchCount = 0;
    Ticket last;
};

namespace {

using Nodes = std::vector<hipGraphNode_t>;

Handles<hipGraphExec>& executables() {
    static auto* const all = new Handles<hipGraphExec>("executable graph");
    return *all;
}

// Appends the nodes of a graph and of its children. Hostile mode takes any order that the edges allow, which shows a
// missing one.
hipError_t schedule(Nodes& order, ihipGraph& graph, Random* random) {
    std::unordered_map<hipGraphNode_t, size_t> satisfied;
    Nodes ready;
    for (hipGraphNode& node : graph.nodes)
        if (node.dependencies.empty()) ready.push_back(&node);
    for (size_t next = 0; next < ready.size(); ++next) {
        if (random) std::swap(ready[next], ready[next + (*random)() % (ready.size() - next)]);
        hipGraphNode_t node = ready[next];
        order.push_back(node);
        if (node->child) ORO_TRY(schedule(order, *node->child, random));
        for (hipGraphNode_t later : node->dependents)
            if (++satisfied[later] == later->dependencies.size()) ready.push_back(later);
    }
    return ready.size() == graph.nodes.size() ? hipSuccess : failWith(hipErrorInvalidValue, "the graph has a cycle");
}

// Nodes correspond by the order in which they were added.
hipGraphExecUpdateResult compare(ihipGraph& target, ihipGraph& source, hipGraphNode_t& culprit) {
    if (target.nodes.size() != source.nodes.size()) return hipGraphExecUpdateErrorTopologyChanged;
    std::unordered_map<hipGraphNode_t, hipGraphNode_t> twins;
    auto next = target.nodes.begin();
    for (hipGraphNode& node : source.nodes) twins[&node] = &*next++;
    for (hipGraphNode& node : source.nodes) {
        const hipGraphNode& twin = *twins[&node];
        culprit = &node;
        if (node.operation.type != twin.operation.type) return hipGraphExecUpdateErrorNodeTypeChanged;
        if (!std::equal(node.dependencies.begin(), node.dependencies.end(), twin.dependencies.begin(),
                        twin.dependencies.end(), [&](hipGraphNode_t a, hipGraphNode_t b) { return twins[a] == b; }))
            return hipGraphExecUpdateErrorTopologyChanged;
        if (node.child) ORO_TRY(compare(*twin.child, *node.child, culprit));
    }
    culprit = nullptr;
    return hipGraphExecUpdateSuccess;
}

void assign(ihipGraph& target, const ihipGraph& source) {
    target.userObjects = source.userObjects;
    auto twin = target.nodes.begin();
    for (const hipGraphNode& node : source.nodes) {
        if (node.child) assign(*twin->child, *node.child);
        twin++->operation = node.operation;
    }
}

void noteTwins(hipGraphExec& executable, ihipGraph& graph) {
    for (hipGraphNode& node : graph.nodes) {
        executable.twins[node.original] = &node;
        if (node.child) noteTwins(executable, *node.child);
    }
}

hipError_t prepareAllocations(const Nodes& order, bool mayFree) {
    for (hipGraphNode_t node : order) {
        const auto* allocation = std::get_if<hipMemAllocNodeParams>(&node->operation.parameters);
        if (allocation && !mayFree && findAllocation(allocation->dptr)->awaitsFree)
            return failWith(hipErrorInvalidValue, "memory that the graph allocated in its last launch is not freed");
    }
    return hipSuccess;
}

} // namespace

hipError_t orochi::host::findTwin(hipGraphNode_t& twin, hipGraphExec_t handle, hipGraphNode_t node) {
    std::shared_ptr<hipGraphExec> executable;
    ORO_TRY(executables().get(executable, handle));
    ORO_TRY(checkNode(node));
    const auto found = executable->twins.find(node->id);
    if (found == executable->twins.end())
        return failWith(hipErrorInvalidValue, "the node was not in the graph when that was instantiated");
    twin = found->second;
    return hipSuccess;
}

hipGraphExecUpdateResult orochi::host::update(ihipGraph& target, ihipGraph& source, hipGraphNode_t& culprit) {
    ORO_TRY(compare(target, source, culprit));
    assign(target, source);
    return hipGraphExecUpdateSuccess;
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* handle, hipGraph_t graph, unsigned long long flags) {
    ORO_TRY(checkGraph(graph));
    if (flags > hipGraphInstantiateFlagAutoFreeOnLaunch)
        return failWith(hipErrorInvalidValue, concat("a graph cannot be instantiated with the flags ", flags));
    Nodes order;
    ORO_TRY(schedule(order, *graph, nullptr));
    const auto executable = std::make_shared<hipGraphExec>();
    executable->graph = graph->clone();
    executable->freesOnLaunch = flags != 0;
    noteTwins(*executable, *executable->graph);
    *handle = executables().add(executable);
    return hipSuccess;
}

hipError_t hipGraphInstantiate(hipGraphExec_t* handle, hipGraph_t graph, hipGraphNode_t* culprit, char* log,
                               size_t capacity) {
    const hipError_t error = hipGraphInstantiateWithFlags(handle, graph, 0);
    if (culprit) *culprit = nullptr;
    if (log) copyText(error == hipSuccess ? "" : hipGetErrorString(error), log, capacity);
    return error;
}

hipError_t hipGraphExecDestroy(hipGraphExec_t handle) { return executables().remove(handle); }

hipError_t hipGraphUpload(hipGraphExec_t handle, hipStream_t stream) {
    std::shared_ptr<hipGraphExec> executable;
    ORO_TRY(executables().get(executable, handle));
    return refuseInCapture(stream, "a graph's upload");
}

hipError_t hipGraphLaunch(hipGraphExec_t handle, hipStream_t stream) {
    std::shared_ptr<hipGraphExec> executable;
    ORO_TRY(executables().get(executable, handle));
    ORO_TRY(refuseInCapture(stream, "a graph's launch, unlike a child graph node,"));
    const std::lock_guard<std::mutex> lock(executable->launching);
    Random random{settings().hostileSeed.value_or(0) + executable->launchCount++};
    Nodes order;
    ORO_TRY(schedule(order, *executable->graph, settings().hostileSeed ? &random : nullptr));
    ORO_TRY(prepareAllocations(order, executable->freesOnLaunch));
    // Launches of one graph never overlap, and its user objects outlive them.
    ORO_TRY(enqueue(stream, nullptr, executable->last));
    std::vector<std::shared_ptr<hipUserObject>> objects = executable->graph->userObjects;
    for (hipGraphNode_t node : order) {
        if (node->child)
            objects.insert(objects.end(), node->child->userObjects.begin(), node->child->userObjects.end());
        if (node->isEnabled && node->operation.enqueue) ORO_TRY(node->operation.enqueue(stream));
    }
    return enqueue(
        stream, [objects = std::move(objects)] { return Failure(); }, nullptr, &executable->last);
}

hipError_t hipGraphExecUpdate(hipGraphExec_t handle, hipGraph_t graph, hipGraphNode_t* culprit,
                              hipGraphExecUpdateResult* result) {
    std::shared_ptr<hipGraphExec> executable;
    ORO_TRY(executables().get(executable, handle));
    ORO_TRY(checkGraph(graph));
    *culprit = nullptr;
    *result = update(*executable->graph, *graph, *culprit);
    if (*result == hipGraphExecUpdateSuccess) return hipSuccess;
    return failWith(hipErrorGraphExecUpdateFailure, "the graph has other nodes or edges than the executable one");
}

hipError_t hipGraphNodeSetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned isEnabled) {
    ORO_TRY(findTwin(node, executable, node));
    if (node->operation.type > hipGraphNodeTypeMemset)
        return failWith(hipErrorInvalidValue, "only kernel, copy and fill nodes can be disabled");
    node->isEnabled = isEnabled != 0;
    return hipSuccess;
}

hipError_t hipGraphNodeGetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned* isEnabled) {
    ORO_TRY(findTwin(node, executable, node));
    *isEnabled = node->isEnabled ? 1 : 0;
    return hipSuccess;
}
