// HIP has one class of node for linear copies and another for 2D and 3D ones, and casts a node to whichever a call
// expects, unchecked. It does not tell which a node is, so each node's class is remembered here.
#include "../platform/handle_map.h"
#include "copy.h"
#include "user_objects.h"

#include <optional>

namespace orochi::hip {
namespace {

struct CopyNode {
    std::optional<oroMemcpy3DParms> linear; ///< what it copies, which HIP would tell wrongly
};

class CopyNodes {
public:
    std::optional<CopyNode> find(oroGraphNode_t node) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        const CopyNode* const found = m_nodes.find(node);
        return found ? std::optional(*found) : std::nullopt;
    }

    void set(oroGraphNode_t node, const std::optional<CopyNode>& record) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        record ? void(m_nodes[node] = *record) : void(m_nodes.erase(node));
    }

    bool isEmpty() {
        const std::lock_guard<std::mutex> lock(m_mutex);
        return m_nodes.empty();
    }

private:
    std::mutex m_mutex;
    HandleMap<oroGraphNode_t, CopyNode> m_nodes;
};

CopyNodes& copyNodes() { return immortal<CopyNodes>(); }

std::vector<oroGraphNode_t> nodesOf(oroGraph_t graph) {
    size_t count = 0;
    if (!graph || copyNodes().isEmpty() || !hipewRuntime.fnGraphGetNodes ||
        hipewRuntime.fnGraphGetNodes(graph, nullptr, &count) != hipSuccess || count == 0)
        return {};
    std::vector<oroGraphNode_t> nodes(count);
    nodes.resize(hipewRuntime.fnGraphGetNodes(graph, nodes.data(), &count) == hipSuccess ? count : 0);
    return nodes;
}

oroGraph_t childGraphOf(oroGraphNode_t node) {
    hipGraphNodeType type{};
    oroGraph_t child = nullptr;
    if (!isBefore(5, 7) && hipewRuntime.fnGraphNodeGetType && hipewRuntime.fnGraphChildGraphNodeGetGraph &&
        hipewRuntime.fnGraphNodeGetType(node, &type) == hipSuccess && type == hipGraphNodeTypeGraph)
        hipewRuntime.fnGraphChildGraphNodeGetGraph(node, &child);
    return child;
}

/// A letter for the class of each copy, in the order in which an update pairs the nodes. Other code's get a '?'.
std::string classesOfCopies(oroGraph_t graph) {
    std::string classes;
    for (oroGraphNode_t node : nodesOf(graph)) {
        hipGraphNodeType type{};
        if (hipewRuntime.fnGraphNodeGetType && hipewRuntime.fnGraphNodeGetType(node, &type) == hipSuccess &&
            type == hipGraphNodeTypeMemcpy) {
            const std::optional<CopyNode> copy = copyNodes().find(node);
            classes += !copy ? '?' : copy->linear ? 'l' : 'r';
        }
        classes += classesOfCopies(childGraphOf(node));
    }
    return classes;
}

struct InstanceCopies {
    std::mutex mutex;
    HandleMap<oroGraphExec_t, std::string> classes;
};

void forgetNode(oroGraphNode_t node) {
    copyNodes().set(node, std::nullopt);
    for (oroGraphNode_t inner : nodesOf(childGraphOf(node))) forgetNode(inner);
}

void noteClone(oroGraph_t clone, oroGraph_t original) {
    for (oroGraphNode_t node : nodesOf(original)) {
        oroGraphNode_t twin = nullptr;
        if (!clone || !hipewRuntime.fnGraphNodeFindInClone ||
            hipewRuntime.fnGraphNodeFindInClone(&twin, node, clone) != hipSuccess)
            continue;
        copyNodes().set(twin, copyNodes().find(node));
        noteClone(childGraphOf(twin), childGraphOf(node));
    }
}

std::optional<oroMemcpy3DParms> asLinear(const oroMemcpy3DParms& p) {
    if (p.srcArray || p.dstArray || p.extent.height != 1 || p.extent.depth != 1) return std::nullopt;
    const auto start = [](const oroPitchedPtr& memory, const oroPos& at) {
        return static_cast<char*>(memory.ptr) + at.x + (at.y + at.z * memory.ysize) * memory.pitch;
    };
    return describeCopy(start(p.dstPtr, p.dstPos), start(p.srcPtr, p.srcPos), p.extent.width, p.kind);
}

// A node that other code made is taken to be of the class that the caller's own call is for.
oroError_t setCopy(oroGraphExec_t graphExec, oroGraphNode_t node, oroMemcpy3DParms params, bool isCallLinear) {
    const std::optional<CopyNode> known = copyNodes().find(node);
    if (known ? !known->linear : !isCallLinear) {
        params = completed(params);
        return graphExec ? ORO_HIP(GraphExecMemcpyNodeSetParams)(graphExec, node, &params)
                         : ORO_HIP(GraphMemcpyNodeSetParams)(node, &params);
    }
    const std::optional<oroMemcpy3DParms> p = asLinear(params);
    if (!p) return refuseAsNoted("hipGraphMemcpyNodeSetParams");
    if (graphExec)
        return ORO_HIP(GraphExecMemcpyNodeSetParams1D)(graphExec, node, p->dstPtr.ptr, p->srcPtr.ptr, p->extent.width,
                                                       p->kind);
    ORO_TRY(ORO_HIP(GraphMemcpyNodeSetParams1D)(node, p->dstPtr.ptr, p->srcPtr.ptr, p->extent.width, p->kind));
    if (known) copyNodes().set(node, CopyNode{p});
    return oroSuccess;
}

} // namespace

void noteCapturedCopy(oroStream_t stream, const oroMemcpy3DParms* linear) {
    hipStreamCaptureStatus status{};
    const hipGraphNode_t* newest = nullptr;
    unsigned long long id = 0;
    hipGraph_t graph = nullptr;
    size_t count = 0;
    if (isCapturing(stream) && hipewRuntime.fnStreamGetCaptureInfo_v2 &&
        hipewRuntime.fnStreamGetCaptureInfo_v2(stream, &status, &id, &graph, &newest, &count) == hipSuccess &&
        count == 1)
        copyNodes().set(*newest, linear ? CopyNode{*linear} : CopyNode{});
}

void noteCopiesOfInstance(oroGraphExec_t graphExec, oroGraph_t graph) {
    std::string classes = classesOfCopies(graph);
    InstanceCopies& known = immortal<InstanceCopies>();
    const std::lock_guard<std::mutex> lock(known.mutex);
    known.classes.erase(graphExec);
    if (!classes.empty()) known.classes[graphExec] = std::move(classes);
}

bool hasCopiesLikeInstance(oroGraph_t graph, oroGraphExec_t graphExec) {
    const std::string classes = classesOfCopies(graph);
    InstanceCopies& known = immortal<InstanceCopies>();
    const std::lock_guard<std::mutex> lock(known.mutex);
    const std::string* const found = known.classes.find(graphExec);
    if (!found || found->size() != classes.size()) return true; // HIP itself refuses another number of copies
    for (size_t i = 0; i < classes.size(); ++i)
        if (classes[i] != (*found)[i] && classes[i] != '?' && (*found)[i] != '?') return false;
    return true;
}

oroError_t GraphAddMemcpyNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                              size_t numDependencies, const oroMemcpy3DParms* params) {
    const oroMemcpy3DParms native = completed(*params);
    ORO_TRY(ORO_HIP(GraphAddMemcpyNode)(node, graph, dependencies, numDependencies, &native));
    copyNodes().set(*node, CopyNode{});
    return oroSuccess;
}

oroError_t GraphAddMemcpyNode1D(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                                size_t numDependencies, void* dst, const void* src, size_t count, oroMemcpyKind kind) {
    ORO_TRY(ORO_HIP(GraphAddMemcpyNode1D)(node, graph, dependencies, numDependencies, dst, src, count, kind));
    copyNodes().set(*node, CopyNode{describeCopy(dst, src, count, kind)});
    return oroSuccess;
}

// HIP's own makes a third class of node, and HIP 5 does not have it. A copy needs no context there.
oroError_t DrvGraphAddMemcpyNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                                 size_t numDependencies, const ORO_MEMCPY3D* params, oroCtx_t /*ctx*/) {
    oroMemcpy3DParms copy{};
    ORO_TRY(describeCopy(copy, *params));
    return GraphAddMemcpyNode(node, graph, dependencies, numDependencies, &copy);
}

oroError_t GraphMemcpyNodeGetParams(oroGraphNode_t node, oroMemcpy3DParms* params) {
    const std::optional<CopyNode> known = copyNodes().find(node);
    if (!known) return refuseAsNoted("hipGraphMemcpyNodeGetParams");
    if (!known->linear) return ORO_HIP(GraphMemcpyNodeGetParams)(node, params);
    *params = *known->linear;
    return oroSuccess;
}

oroError_t GraphMemcpyNodeSetParams(oroGraphNode_t node, const oroMemcpy3DParms* params) {
    return setCopy(nullptr, node, *params, false);
}

oroError_t GraphMemcpyNodeSetParams1D(oroGraphNode_t node, void* dst, const void* src, size_t count,
                                      oroMemcpyKind kind) {
    return setCopy(nullptr, node, describeCopy(dst, src, count, kind), true);
}

oroError_t GraphExecMemcpyNodeSetParams(oroGraphExec_t graphExec, oroGraphNode_t node, oroMemcpy3DParms* params) {
    return setCopy(graphExec, node, *params, false);
}

oroError_t GraphExecMemcpyNodeSetParams1D(oroGraphExec_t graphExec, oroGraphNode_t node, void* dst, const void* src,
                                          size_t count, oroMemcpyKind kind) {
    return setCopy(graphExec, node, describeCopy(dst, src, count, kind), true);
}

oroError_t GraphClone(oroGraph_t* clone, oroGraph_t originalGraph) {
    ORO_TRY(ORO_HIP(GraphClone)(clone, originalGraph));
    noteClone(*clone, originalGraph);
    shareUserObjects(*clone, originalGraph);
    return oroSuccess;
}

oroError_t GraphAddChildGraphNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                                  size_t numDependencies, oroGraph_t childGraph) {
    ORO_TRY(ORO_HIP(GraphAddChildGraphNode)(node, graph, dependencies, numDependencies, childGraph));
    noteClone(childGraphOf(*node), childGraph);
    shareUserObjects(graph, childGraph);
    return oroSuccess;
}

oroError_t GraphDestroy(oroGraph_t graph) {
    for (oroGraphNode_t node : nodesOf(graph)) forgetNode(node);
    dropUserObjects(graph);
    return ORO_HIP(GraphDestroy)(graph);
}

oroError_t GraphDestroyNode(oroGraphNode_t node) {
    forgetNode(node);
    return ORO_HIP(GraphDestroyNode)(node);
}

} // namespace orochi::hip
