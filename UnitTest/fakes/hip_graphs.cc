// The fake HIP's nodes and captures. A graph is only a name, and nothing runs.
#include "hip.h"

#include <deque>

namespace {

struct Node {
    bool isLinear;
    hipMemcpy3DParms copy;
    hipMemsetParams fill;
};

int addNode(Node** node, const Node& made) {
    static auto* const nodes = new std::deque<Node>;
    return give(node, &nodes->emplace_back(made));
}

} // namespace

FAKE_EXPORT int hipStreamBeginCapture(void* /*stream*/, int /*mode*/) {
    const bool refusesInvalid = fakeHipVersion() >= 71700000;
    if (fakeCapture == hipStreamCaptureStatusActive || (fakeCapture != hipStreamCaptureStatusNone && refusesInvalid))
        return hipErrorIllegalState;
    fakeCapture = hipStreamCaptureStatusActive;
    return 0;
}

FAKE_EXPORT int hipStreamIsCapturing(void* stream, hipStreamCaptureStatus* status) {
    if (!stream && fakeCapture != hipStreamCaptureStatusNone) return hipErrorStreamCaptureImplicit;
    return give(status, fakeCapture.load());
}

// Before 7.14 a capture that has failed stays as it is.
FAKE_EXPORT int hipStreamEndCapture(void* /*stream*/, void** graph) {
    const bool isSound = fakeCapture == hipStreamCaptureStatusActive;
    if (isSound || fakeHipVersion() >= 71400000) fakeCapture = hipStreamCaptureStatusNone;
    return isSound ? giveFakeHandle(graph) : hipErrorStreamCaptureInvalidated;
}

FAKE_EXPORT int hipGraphCreate(void** graph, unsigned /*flags*/) { return giveFakeHandle(graph); }

FAKE_EXPORT int hipGraphAddMemsetNode(Node** node, void*, void*, size_t, const hipMemsetParams* fill) {
    const bool isValid =
        (fill->elementSize == 1 || fill->elementSize == 2 || fill->elementSize == 4) && fill->height != 0;
    return isValid ? addNode(node, {false, {}, *fill}) : hipErrorInvalidValue;
}

FAKE_EXPORT int hipGraphMemsetNodeGetParams(Node* node, hipMemsetParams* fill) { return give(fill, node->fill); }

// A linear node keeps its copy apart from what it tells. HIP 7 fills that in, but only once.
FAKE_EXPORT int hipGraphAddMemcpyNode1D(Node** node, void*, void*, size_t, void* /*to*/, void* from, size_t, int) {
    Node made = {true, {}, {}};
    made.copy.srcPtr.ptr = fakeHipVersion() >= 70000000 ? from : nullptr;
    return addNode(node, made);
}

FAKE_EXPORT int hipGraphMemcpyNodeSetParams1D(Node* node, void*, void*, size_t, int) {
    if (!node->isLinear) std::abort(); // HIP writes past the node's end
    return 0;
}

FAKE_EXPORT int hipGraphAddMemcpyNode(Node** node, void*, void*, size_t, const hipMemcpy3DParms* copy) {
    return addNode(node, {false, *copy, {}});
}

FAKE_EXPORT int hipGraphMemcpyNodeSetParams(Node* node, const hipMemcpy3DParms* copy) {
    return give(&node->copy, *copy);
}
FAKE_EXPORT int hipGraphMemcpyNodeGetParams(Node* node, hipMemcpy3DParms* copy) { return give(copy, node->copy); }

FAKE_EXPORT int hipGraphExecUpdate(void* /*exec*/, void* /*graph*/, void** errorNode, int* result) {
    return errorNode ? give(result, 0) : hipErrorInvalidValue;
}

FAKE_EXPORT int hipFreeArray(void* array) { return array ? 0 : hipErrorInvalidValue; }
