// Adding each kind of node, and reading and changing its parameters.
#include "../memory/copy.h"
#include "executable.h"

using namespace orochi;
using namespace orochi::host;

namespace {

using Make = std::function<hipError_t(Operation&)>;

template <class Maker, class Parameters>
Make with(Maker maker, const Parameters& parameters) {
    return [=](Operation& operation) { return maker(operation, parameters); };
}

Make launching(const hipKernelNodeParams& parameters, bool isCooperative = false) {
    return [=](Operation& operation) { return makeLaunch(operation, parameters, isCooperative); };
}

hipError_t addNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                   const Make& make) {
    const std::vector<hipGraphNode_t> dependencies(after, after + count);
    Operation operation;
    ORO_TRY(checkGraph(graph));
    ORO_TRY(checkMembers(graph, dependencies));
    if (make) ORO_TRY(make(operation));
    *node = &graph->add(std::move(operation), dependencies);
    return hipSuccess;
}

hipError_t setNode(hipGraphNode_t node, const Make& make) {
    Operation operation;
    ORO_TRY(make(operation));
    ORO_TRY(checkNode(node, operation.type));
    node->operation = std::move(operation);
    return hipSuccess;
}

hipError_t setTwin(hipGraphExec_t executable, hipGraphNode_t node, const Make& make) {
    ORO_TRY(findTwin(node, executable, node));
    return setNode(node, make);
}

template <class Parameters>
hipError_t getNode(hipGraphNode_t node, hipGraphNodeType type, Parameters* parameters) {
    ORO_TRY(checkNode(node, type));
    *parameters = std::get<Parameters>(node->operation.parameters);
    return hipSuccess;
}

hipError_t refuseAttribute(hipKernelNodeAttrID attribute) {
    return failWith(hipErrorInvalidValue, concat("a kernel node has no attribute ", attribute));
}

} // namespace

hipError_t hipGraphAddEmptyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count) {
    return addNode(node, graph, after, count, nullptr);
}

hipError_t hipGraphAddKernelNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                 const hipKernelNodeParams* parameters) {
    return addNode(node, graph, after, count, launching(*parameters));
}
hipError_t hipGraphKernelNodeGetParams(hipGraphNode_t node, hipKernelNodeParams* parameters) {
    return getNode(node, hipGraphNodeTypeKernel, parameters);
}
hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t node, const hipKernelNodeParams* parameters) {
    ORO_TRY(checkNode(node));
    return setNode(node, launching(*parameters, node->operation.isCooperative));
}
hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipKernelNodeParams* parameters) {
    ORO_TRY(findTwin(node, executable, node));
    return hipGraphKernelNodeSetParams(node, parameters);
}

hipError_t hipGraphKernelNodeGetAttribute(hipGraphNode_t node, hipKernelNodeAttrID attribute,
                                          hipKernelNodeAttrValue* value) {
    ORO_TRY(checkNode(node, hipGraphNodeTypeKernel));
    switch (attribute) {
    case hipKernelNodeAttributeAccessPolicyWindow: value->accessPolicyWindow = node->accessPolicyWindow; break;
    case hipKernelNodeAttributeCooperative: value->cooperative = node->operation.isCooperative ? 1 : 0; break;
    case hipKernelNodeAttributePriority: value->priority = node->priority; break;
    default: return refuseAttribute(attribute);
    }
    return hipSuccess;
}

hipError_t hipGraphKernelNodeSetAttribute(hipGraphNode_t node, hipKernelNodeAttrID attribute,
                                          const hipKernelNodeAttrValue* value) {
    ORO_TRY(checkNode(node, hipGraphNodeTypeKernel));
    switch (attribute) {
    case hipKernelNodeAttributeAccessPolicyWindow: node->accessPolicyWindow = value->accessPolicyWindow; break;
    case hipKernelNodeAttributePriority: node->priority = value->priority; break;
    case hipKernelNodeAttributeCooperative:
        ORO_TRY(setNode(node,
                        launching(std::get<hipKernelNodeParams>(node->operation.parameters), value->cooperative != 0)));
        break;
    default: return refuseAttribute(attribute);
    }
    return hipSuccess;
}

hipError_t hipGraphKernelNodeCopyAttributes(hipGraphNode_t from, hipGraphNode_t to) {
    for (const hipKernelNodeAttrID attribute :
         {hipKernelNodeAttributeCooperative, hipKernelNodeAttributeAccessPolicyWindow,
          hipKernelNodeAttributePriority}) {
        hipKernelNodeAttrValue value{};
        ORO_TRY(hipGraphKernelNodeGetAttribute(from, attribute, &value));
        ORO_TRY(hipGraphKernelNodeSetAttribute(to, attribute, &value));
    }
    return hipSuccess;
}

hipError_t hipGraphAddMemcpyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                 const hipMemcpy3DParms* parameters) {
    return addNode(node, graph, after, count, with(makeCopy, *parameters));
}
hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                   void* to, const void* from, size_t size, hipMemcpyKind kind) {
    return addNode(node, graph, after, count, with(makeCopy, linearCopy(to, from, size, kind)));
}
hipError_t hipGraphMemcpyNodeGetParams(hipGraphNode_t node, hipMemcpy3DParms* parameters) {
    return getNode(node, hipGraphNodeTypeMemcpy, parameters);
}
hipError_t hipGraphMemcpyNodeSetParams(hipGraphNode_t node, const hipMemcpy3DParms* parameters) {
    return setNode(node, with(makeCopy, *parameters));
}
hipError_t hipGraphMemcpyNodeSetParams1D(hipGraphNode_t node, void* to, const void* from, size_t size,
                                         hipMemcpyKind kind) {
    return setNode(node, with(makeCopy, linearCopy(to, from, size, kind)));
}
hipError_t hipGraphExecMemcpyNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           hipMemcpy3DParms* parameters) {
    return setTwin(executable, node, with(makeCopy, *parameters));
}
hipError_t hipGraphExecMemcpyNodeSetParams1D(hipGraphExec_t executable, hipGraphNode_t node, void* to, const void* from,
                                             size_t size, hipMemcpyKind kind) {
    return setTwin(executable, node, with(makeCopy, linearCopy(to, from, size, kind)));
}

hipError_t hipGraphAddMemsetNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                 const hipMemsetParams* parameters) {
    return addNode(node, graph, after, count, with(makeFill, *parameters));
}
hipError_t hipGraphMemsetNodeGetParams(hipGraphNode_t node, hipMemsetParams* parameters) {
    return getNode(node, hipGraphNodeTypeMemset, parameters);
}
hipError_t hipGraphMemsetNodeSetParams(hipGraphNode_t node, const hipMemsetParams* parameters) {
    return setNode(node, with(makeFill, *parameters));
}
hipError_t hipGraphExecMemsetNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipMemsetParams* parameters) {
    return setTwin(executable, node, with(makeFill, *parameters));
}

hipError_t hipGraphAddHostNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                               const hipHostNodeParams* parameters) {
    return addNode(node, graph, after, count, with(makeHostCall, *parameters));
}
hipError_t hipGraphHostNodeGetParams(hipGraphNode_t node, hipHostNodeParams* parameters) {
    return getNode(node, hipGraphNodeTypeHost, parameters);
}
hipError_t hipGraphHostNodeSetParams(hipGraphNode_t node, const hipHostNodeParams* parameters) {
    return setNode(node, with(makeHostCall, *parameters));
}
hipError_t hipGraphExecHostNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                         const hipHostNodeParams* parameters) {
    return setTwin(executable, node, with(makeHostCall, *parameters));
}

hipError_t hipGraphAddEventRecordNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                      hipEvent_t event) {
    return addNode(node, graph, after, count, with(makeEventRecord, event));
}
hipError_t hipGraphEventRecordNodeGetEvent(hipGraphNode_t node, hipEvent_t* event) {
    return getNode(node, hipGraphNodeTypeEventRecord, event);
}
hipError_t hipGraphEventRecordNodeSetEvent(hipGraphNode_t node, hipEvent_t event) {
    return setNode(node, with(makeEventRecord, event));
}
hipError_t hipGraphExecEventRecordNodeSetEvent(hipGraphExec_t executable, hipGraphNode_t node, hipEvent_t event) {
    return setTwin(executable, node, with(makeEventRecord, event));
}

hipError_t hipGraphAddEventWaitNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                    hipEvent_t event) {
    return addNode(node, graph, after, count, with(makeEventWait, event));
}
hipError_t hipGraphEventWaitNodeGetEvent(hipGraphNode_t node, hipEvent_t* event) {
    return getNode(node, hipGraphNodeTypeWaitEvent, event);
}
hipError_t hipGraphEventWaitNodeSetEvent(hipGraphNode_t node, hipEvent_t event) {
    return setNode(node, with(makeEventWait, event));
}
hipError_t hipGraphExecEventWaitNodeSetEvent(hipGraphExec_t executable, hipGraphNode_t node, hipEvent_t event) {
    return setTwin(executable, node, with(makeEventWait, event));
}

hipError_t hipGraphAddChildGraphNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                     hipGraph_t child) {
    ORO_TRY(checkGraph(child));
    std::shared_ptr<ihipGraph> copy = child->clone();
    ORO_TRY(addNode(node, graph, after, count, nullptr));
    (*node)->operation.type = hipGraphNodeTypeGraph;
    (*node)->child = std::move(copy);
    return hipSuccess;
}

hipError_t hipGraphChildGraphNodeGetGraph(hipGraphNode_t node, hipGraph_t* child) {
    ORO_TRY(checkNode(node, hipGraphNodeTypeGraph));
    *child = node->child.get();
    return hipSuccess;
}

hipError_t hipGraphExecChildGraphNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, hipGraph_t child) {
    ORO_TRY(findTwin(node, executable, node));
    ORO_TRY(checkNode(node, hipGraphNodeTypeGraph));
    ORO_TRY(checkGraph(child));
    hipGraphNode_t culprit = nullptr;
    if (update(*node->child, *child, culprit) == hipGraphExecUpdateSuccess) return hipSuccess;
    return failWith(hipErrorInvalidValue, "the new child graph has other nodes or edges than the old one");
}

hipError_t hipGraphAddMemAllocNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                   hipMemAllocNodeParams* parameters) {
    return addNode(node, graph, after, count, [=](Operation& made) { return makeAllocation(made, *parameters); });
}
hipError_t hipGraphMemAllocNodeGetParams(hipGraphNode_t node, hipMemAllocNodeParams* parameters) {
    return getNode(node, hipGraphNodeTypeMemAlloc, parameters);
}

hipError_t hipGraphAddMemFreeNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                  void* address) {
    return addNode(node, graph, after, count, with(makeFree, address));
}
hipError_t hipGraphMemFreeNodeGetParams(hipGraphNode_t node, void* address) {
    return getNode(node, hipGraphNodeTypeMemFree, static_cast<void**>(address));
}
