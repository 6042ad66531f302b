// Graph calls whose structures changed in HIP 7.
#include "../../contrib/hipew/include/hipew_versions.h"
#include "backend.h"

#include <cstring>

namespace orochi::hip {
namespace {

// Either layout, under the type that HIP's prototypes name in both versions.
class MemsetParams {
public:
    MemsetParams() = default;

    explicit MemsetParams(const oroMemsetParams& p) : m_bytes(p) {
        const hipew7MemsetParams newer = {p.dst, p.pitch, p.value, p.elementSize, p.width, p.height};
        static_assert(sizeof newer <= sizeof m_bytes);
        if (runtimeMajor() >= 7) std::memcpy(&m_bytes, &newer, sizeof newer);
    }

    hipMemsetParams* native() { return &m_bytes; }

    oroMemsetParams translated() const {
        if (runtimeMajor() < 7) return m_bytes;
        hipew7MemsetParams p;
        std::memcpy(&p, &m_bytes, sizeof p);
        return {p.dst, p.elementSize, p.height, p.pitch, p.value, p.width};
    }

private:
    hipMemsetParams m_bytes{};
};

} // namespace

oroError_t GraphAddMemsetNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                              size_t numDependencies, const oroMemsetParams* params) {
    return ORO_HIP(GraphAddMemsetNode)(node, graph, dependencies, numDependencies, MemsetParams(*params).native());
}

oroError_t GraphExecMemsetNodeSetParams(oroGraphExec_t graphExec, oroGraphNode_t node, const oroMemsetParams* params) {
    return ORO_HIP(GraphExecMemsetNodeSetParams)(graphExec, node, MemsetParams(*params).native());
}

oroError_t GraphMemsetNodeSetParams(oroGraphNode_t node, const oroMemsetParams* params) {
    return ORO_HIP(GraphMemsetNodeSetParams)(node, MemsetParams(*params).native());
}

oroError_t GraphMemsetNodeGetParams(oroGraphNode_t node, oroMemsetParams* params) {
    MemsetParams answer;
    ORO_TRY(ORO_HIP(GraphMemsetNodeGetParams)(node, answer.native()));
    *params = answer.translated();
    return oroSuccess;
}

oroError_t GraphKernelNodeGetAttribute(oroGraphNode_t node, oroKernelNodeAttrID attribute,
                                       oroKernelNodeAttrValue* value) {
    hipew7KernelNodeAttrValue padded{};
    ORO_TRY(ORO_HIP(GraphKernelNodeGetAttribute)(node, attribute, &padded.value));
    *value = padded.value;
    return oroSuccess;
}

oroError_t GraphKernelNodeSetAttribute(oroGraphNode_t node, oroKernelNodeAttrID attribute,
                                       const oroKernelNodeAttrValue* value) {
    hipew7KernelNodeAttrValue padded{};
    padded.value = *value;
    return ORO_HIP(GraphKernelNodeSetAttribute)(node, attribute, &padded.value);
}

} // namespace orochi::hip
