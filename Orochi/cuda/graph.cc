// Graph nodes whose parameters are laid out differently.
#include "../core/launch.h"
#include "../platform/text.h"
#include "copy.h"

namespace orochi::cuda {
namespace {

template <class Apply>
oroError_t withKernel(const oroKernelNodeParams& p, Apply apply) {
    LaunchExtra extra;
    if (p.extra) ORO_TRY(extra.assign(p.extra, nullptr));
    const KernelNodeParams native = {asFunction(p.func), p.gridDim.x,  p.gridDim.y,      p.gridDim.z,    p.blockDim.x,
                                     p.blockDim.y,       p.blockDim.z, p.sharedMemBytes, p.kernelParams, extra.get()};
    return apply(&native);
}

// The driver wants to be told the context of copy and fill nodes.
oroError_t currentContext(oroCtx_t& context) {
    ORO_TRY(bindContext());
    return ORO_CU(CtxGetCurrent)(&context);
}

template <class... Description>
oroError_t addCopyNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                       size_t numDependencies, oroCtx_t context, const Description&... description) {
    Memcpy3DDesc native{};
    ORO_TRY(describeCopy(native, description...));
    if (!context) ORO_TRY(currentContext(context));
    return ORO_CU(GraphAddMemcpyNode)(node, graph, dependencies, numDependencies, &native, context);
}

template <class... Description>
oroError_t setCopyNode(oroGraphNode_t node, const Description&... description) {
    Memcpy3DDesc native{};
    ORO_TRY(describeCopy(native, description...));
    return ORO_CU(GraphMemcpyNodeSetParams)(node, &native);
}

template <class... Description>
oroError_t setExecCopyNode(oroGraphExec_t graphExec, oroGraphNode_t node, const Description&... description) {
    Memcpy3DDesc native{};
    oroCtx_t context = nullptr;
    ORO_TRY(describeCopy(native, description...));
    ORO_TRY(currentContext(context));
    return ORO_CU(GraphExecMemcpyNodeSetParams)(graphExec, node, &native, context);
}

ORO_MEMSET_NODE_PARAMS toCuda(const oroMemsetParams& p) {
    return {p.dst, p.pitch, p.value, p.elementSize, p.width, p.height};
}

oroError_t checkNodeAttribute(oroKernelNodeAttrID attribute) {
    if (attribute == oroKernelNodeAttributeAccessPolicyWindow || attribute == oroKernelNodeAttributeCooperative ||
        attribute == oroKernelNodeAttributePriority)
        return oroSuccess;
    return fail(oroErrorInvalidValue, concat("there is no kernel node attribute ", attribute));
}

} // namespace

oroError_t GraphAddKernelNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                              size_t numDependencies, const oroKernelNodeParams* params) {
    return withKernel(*params, [&](const KernelNodeParams* native) {
        return ORO_CU(GraphAddKernelNode)(node, graph, dependencies, numDependencies, native);
    });
}

oroError_t GraphKernelNodeSetParams(oroGraphNode_t node, const oroKernelNodeParams* params) {
    return withKernel(*params,
                      [&](const KernelNodeParams* native) { return ORO_CU(GraphKernelNodeSetParams)(node, native); });
}

oroError_t GraphExecKernelNodeSetParams(oroGraphExec_t graphExec, oroGraphNode_t node,
                                        const oroKernelNodeParams* params) {
    return withKernel(*params, [&](const KernelNodeParams* native) {
        return ORO_CU(GraphExecKernelNodeSetParams)(graphExec, node, native);
    });
}

oroError_t GraphKernelNodeGetParams(oroGraphNode_t node, oroKernelNodeParams* params) {
    KernelNodeParams p{};
    ORO_TRY(ORO_CU(GraphKernelNodeGetParams)(node, &p));
    *params = {{p.blockDimX, p.blockDimY, p.blockDimZ}, p.extra,        p.func,
               {p.gridDimX, p.gridDimY, p.gridDimZ},    p.kernelParams, p.sharedMemBytes};
    return oroSuccess;
}

oroError_t GraphKernelNodeCopyAttributes(oroGraphNode_t src, oroGraphNode_t dst) {
    return ORO_CU(GraphKernelNodeCopyAttributes)(dst, src);
}

oroError_t GraphKernelNodeGetAttribute(oroGraphNode_t node, oroKernelNodeAttrID attribute,
                                       oroKernelNodeAttrValue* value) {
    KernelNodeAttribute native{};
    ORO_TRY(checkNodeAttribute(attribute));
    ORO_TRY(ORO_CU(GraphKernelNodeGetAttribute)(node, attribute, &native));
    const AccessPolicyWindow& w = native.accessPolicyWindow;
    if (attribute == oroKernelNodeAttributeAccessPolicyWindow)
        value->accessPolicyWindow = {w.base_ptr, w.hitProp, w.hitRatio, w.missProp, w.num_bytes};
    else if (attribute == oroKernelNodeAttributeCooperative)
        value->cooperative = native.cooperative;
    else
        value->priority = native.priority;
    return oroSuccess;
}

oroError_t GraphKernelNodeSetAttribute(oroGraphNode_t node, oroKernelNodeAttrID attribute,
                                       const oroKernelNodeAttrValue* value) {
    KernelNodeAttribute native{};
    ORO_TRY(checkNodeAttribute(attribute));
    const oroAccessPolicyWindow& w = value->accessPolicyWindow;
    if (attribute == oroKernelNodeAttributeAccessPolicyWindow)
        native.accessPolicyWindow = {w.base_ptr, w.num_bytes, w.hitRatio, w.hitProp, w.missProp};
    else if (attribute == oroKernelNodeAttributeCooperative)
        native.cooperative = value->cooperative;
    else
        native.priority = value->priority;
    return ORO_CU(GraphKernelNodeSetAttribute)(node, attribute, &native);
}

oroError_t GraphAddMemcpyNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                              size_t numDependencies, const oroMemcpy3DParms* params) {
    return addCopyNode(node, graph, dependencies, numDependencies, nullptr, *params);
}

oroError_t GraphAddMemcpyNode1D(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                                size_t numDependencies, void* dst, const void* src, size_t count, oroMemcpyKind kind) {
    return addCopyNode(node, graph, dependencies, numDependencies, nullptr, dst, src, count, kind);
}

oroError_t DrvGraphAddMemcpyNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                                 size_t numDependencies, const ORO_MEMCPY3D* params, oroCtx_t ctx) {
    return addCopyNode(node, graph, dependencies, numDependencies, ctx, *params);
}

oroError_t GraphMemcpyNodeSetParams(oroGraphNode_t node, const oroMemcpy3DParms* params) {
    return setCopyNode(node, *params);
}

oroError_t GraphMemcpyNodeSetParams1D(oroGraphNode_t node, void* dst, const void* src, size_t count,
                                      oroMemcpyKind kind) {
    return setCopyNode(node, dst, src, count, kind);
}

oroError_t GraphExecMemcpyNodeSetParams(oroGraphExec_t graphExec, oroGraphNode_t node, oroMemcpy3DParms* params) {
    return setExecCopyNode(graphExec, node, *params);
}

oroError_t GraphExecMemcpyNodeSetParams1D(oroGraphExec_t graphExec, oroGraphNode_t node, void* dst, const void* src,
                                          size_t count, oroMemcpyKind kind) {
    return setExecCopyNode(graphExec, node, dst, src, count, kind);
}

oroError_t GraphMemcpyNodeGetParams(oroGraphNode_t node, oroMemcpy3DParms* params) {
    Memcpy3DDesc native{};
    ORO_TRY(ORO_CU(GraphMemcpyNodeGetParams)(node, &native));
    return readCopy(*params, native);
}

oroError_t GraphAddMemsetNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                              size_t numDependencies, const oroMemsetParams* params) {
    const ORO_MEMSET_NODE_PARAMS native = toCuda(*params);
    oroCtx_t context = nullptr;
    ORO_TRY(currentContext(context));
    return ORO_CU(GraphAddMemsetNode)(node, graph, dependencies, numDependencies, &native, context);
}

oroError_t GraphMemsetNodeSetParams(oroGraphNode_t node, const oroMemsetParams* params) {
    const ORO_MEMSET_NODE_PARAMS native = toCuda(*params);
    return ORO_CU(GraphMemsetNodeSetParams)(node, &native);
}

oroError_t GraphExecMemsetNodeSetParams(oroGraphExec_t graphExec, oroGraphNode_t node, const oroMemsetParams* params) {
    const ORO_MEMSET_NODE_PARAMS native = toCuda(*params);
    oroCtx_t context = nullptr;
    ORO_TRY(currentContext(context));
    return ORO_CU(GraphExecMemsetNodeSetParams)(graphExec, node, &native, context);
}

oroError_t GraphMemsetNodeGetParams(oroGraphNode_t node, oroMemsetParams* params) {
    ORO_MEMSET_NODE_PARAMS p{};
    ORO_TRY(ORO_CU(GraphMemsetNodeGetParams)(node, &p));
    *params = {p.dst, p.elementSize, p.height, p.pitch, p.value, p.width};
    return oroSuccess;
}

oroError_t GraphNodeGetType(oroGraphNode_t node, oroGraphNodeType* type) {
    int native = 0;
    ORO_TRY(ORO_CU(GraphNodeGetType)(node, &native));
    // The numbers agree up to here. CUDA's next are batched memory operations and conditionals.
    if (native > CU_GRAPH_NODE_TYPE_MEM_FREE)
        return fail(oroErrorNotSupported, concat("CUDA's node type ", native, " has no counterpart in HIP"));
    *type = static_cast<oroGraphNodeType>(native);
    return oroSuccess;
}

oroError_t GraphExecUpdate(oroGraphExec_t graphExec, oroGraph_t graph, oroGraphNode_t* errorNode,
                           oroGraphExecUpdateResult* result) {
    int native = oroGraphExecUpdateError;
    oroGraphNode_t culprit = nullptr;
    const oroError_t error = ORO_CU(GraphExecUpdate)(graphExec, graph, &culprit, &native);
    if (errorNode) *errorNode = culprit;
    const bool isCudaOnly = native >= CU_GRAPH_EXEC_UPDATE_ERROR_ATTRIBUTES_CHANGED;
    *result = isCudaOnly ? oroGraphExecUpdateErrorParametersChanged : static_cast<oroGraphExecUpdateResult>(native);
    return error;
}

} // namespace orochi::cuda
