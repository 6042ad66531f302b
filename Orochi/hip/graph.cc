// Kernel nodes and executable graphs.
#include "../abi/hip_versions.h"
#include "../core/launch.h"
#include "copy.h"
#include "function_records.h"
#include "user_objects.h"

namespace orochi::hip {

// HIP reads `extra` by position. One that is in order stays, since HIP knows a node's own array by its address.
template <class Call>
static oroError_t withNativeParams(oroKernelNodeParams params, Call call) {
    ORO_TRY(checkSharedMemory(asFunction(params.func), params.sharedMemBytes));
    LaunchExtra ordered;
    if (params.extra) {
        ORO_TRY(ordered.assign(params.extra, HIP_LAUNCH_PARAM_END));
        const bool isInOrder = ordered.get() && params.extra[0] == HIP_LAUNCH_PARAM_BUFFER_POINTER &&
                               params.extra[4] == HIP_LAUNCH_PARAM_END;
        if (!isInOrder) params.extra = ordered.get();
    }
    return call(&params);
}

oroError_t GraphAddKernelNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                              size_t numDependencies, const oroKernelNodeParams* params) {
    return withNativeParams(*params, [&](const hipKernelNodeParams* native) {
        return ORO_HIP(GraphAddKernelNode)(node, graph, dependencies, numDependencies, native);
    });
}

oroError_t GraphKernelNodeSetParams(oroGraphNode_t node, const oroKernelNodeParams* params) {
    return withNativeParams(
        *params, [&](const hipKernelNodeParams* native) { return ORO_HIP(GraphKernelNodeSetParams)(node, native); });
}

oroError_t GraphExecKernelNodeSetParams(oroGraphExec_t graphExec, oroGraphNode_t node,
                                        const oroKernelNodeParams* params) {
    return withNativeParams(*params, [&](const hipKernelNodeParams* native) {
        return ORO_HIP(GraphExecKernelNodeSetParams)(graphExec, node, native);
    });
}

oroError_t GraphKernelNodeGetAttribute(oroGraphNode_t node, oroKernelNodeAttrID attribute,
                                       oroKernelNodeAttrValue* value) {
    hipew7KernelNodeAttrValue padded{};
    // Nothing but the default can have been set, which HIP 5 cannot be asked for.
    const bool isUnknownToHip = attribute == oroKernelNodeAttributePriority && isHip5();
    if (!isUnknownToHip) ORO_TRY(ORO_HIP(GraphKernelNodeGetAttribute)(node, attribute, &padded.value));
    *value = padded.value;
    return oroSuccess;
}

// HIP's largest window is empty, its check of a priority refuses every number, and it ignores the cooperative flag.
// Setting a default would only make it refuse to tell the other attributes.
oroError_t GraphKernelNodeSetAttribute(oroGraphNode_t node, oroKernelNodeAttrID attribute,
                                       const oroKernelNodeAttrValue* value) {
    constexpr const char* kSymbol = "hipGraphKernelNodeSetAttribute";
    const bool isWindow = attribute == oroKernelNodeAttributeAccessPolicyWindow;
    const bool isPriority = attribute == oroKernelNodeAttributePriority;
    if (attribute == oroKernelNodeAttributeCooperative)
        return value->cooperative == 0 ? oroSuccess : refuseAsNoted(kSymbol);
    if ((isWindow && value->accessPolicyWindow.num_bytes == 0) || (isPriority && value->priority == 0))
        return oroSuccess;
    hipew7KernelNodeAttrValue padded{};
    padded.value = *value;
    const oroError_t error = ORO_HIP(GraphKernelNodeSetAttribute)(node, attribute, &padded.value);
    return error == oroErrorInvalidValue && (isWindow || isPriority) ? refuseAsNoted(kSymbol) : error;
}

// HIP takes one flag at a time, and nodes have no priority there.
oroError_t GraphInstantiateWithFlags(oroGraphExec_t* graphExec, oroGraph_t graph, unsigned long long flags) {
    constexpr unsigned long long kPriorities = oroGraphInstantiateFlagUseNodePriority;
    ORO_TRY(ORO_HIP(GraphInstantiateWithFlags)(graphExec, graph, flags & ~kPriorities));
    shareUserObjects(*graphExec, graph);
    noteCopiesOfInstance(*graphExec, graph);
    return oroSuccess;
}

oroError_t GraphInstantiate(oroGraphExec_t* graphExec, oroGraph_t graph, oroGraphNode_t* errorNode, char* logBuffer,
                            size_t bufferSize) {
    ORO_TRY(ORO_HIP(GraphInstantiate)(graphExec, graph, errorNode, logBuffer, bufferSize));
    shareUserObjects(*graphExec, graph);
    noteCopiesOfInstance(*graphExec, graph);
    return oroSuccess;
}

oroError_t GraphExecUpdate(oroGraphExec_t graphExec, oroGraph_t graph, oroGraphNode_t* errorNode,
                           oroGraphExecUpdateResult* result) {
    oroGraphNode_t culprit = nullptr;
    if (!hasCopiesLikeInstance(graph, graphExec)) {
        *result = oroGraphExecUpdateErrorParametersChanged;
        if (errorNode) *errorNode = nullptr;
        return fail(oroErrorGraphExecUpdateFailure, "an update cannot exchange a linear copy for a 2D or 3D one");
    }
    *result = oroGraphExecUpdateError;
    const oroError_t error = ORO_HIP(GraphExecUpdate)(graphExec, graph, &culprit, result);
    if (errorNode) *errorNode = culprit;
    if (error != oroSuccess) return error;
    dropUserObjects(graphExec);
    shareUserObjects(graphExec, graph);
    return oroSuccess;
}

oroError_t GraphExecDestroy(oroGraphExec_t graphExec) {
    dropUserObjects(graphExec);
    noteCopiesOfInstance(graphExec, nullptr);
    return ORO_HIP(GraphExecDestroy)(graphExec);
}

// HIP 5 resets this mark and then reports an error.
oroError_t DeviceSetGraphMemAttribute(int ordinal, oroGraphMemAttributeType attribute, void* value) {
    KeepLastFailure keep;
    const oroError_t error = ORO_HIP(DeviceSetGraphMemAttribute)(ordinal, attribute, value);
    if (error == oroErrorInvalidValue && isHip5() && attribute == oroGraphMemAttrReservedMemHigh &&
        *static_cast<uint64_t*>(value) == 0)
        return oroSuccess;
    if (error != oroSuccess) keep.dismiss();
    return error;
}

} // namespace orochi::hip
