#include "graphs.h"

#include <atomic>
#include <thread>

namespace orochi::test {
namespace {

TEST_P(Graphs, KernelAndFillNodesAreUpdated) {
    oroMemsetParams fill = {m_pointer, 4, 1, 0, 1, 4};
    oroGraphNode_t fillNode = append(oroGraphAddMemsetNode, &fill);
    oroGraphNode_t kernelNode = append(oroGraphAddKernelNode, adding(1, 1));
    fill.value = 10;
    ASSERT_ORO(oroGraphMemsetNodeSetParams(fillNode, &fill));
    ASSERT_ORO(oroGraphKernelNodeSetParams(kernelNode, adding(2, 2)));
    EXPECT_EQ(fetchFrom(oroGraphMemsetNodeGetParams, fillNode).value, 10U);
    EXPECT_EQ(fetchFrom(oroGraphKernelNodeGetParams, kernelNode).blockDim.x, 2U);
    EXPECT_EQ(fetchFrom(oroGraphNodeGetType, fillNode), oroGraphNodeTypeMemset);
    EXPECT_EQ(run(), (Ints{12, 12, 10, 10}));
    fill.value = 20;
    ASSERT_ORO(oroGraphExecMemsetNodeSetParams(m_exec, fillNode, &fill));
    ASSERT_ORO(oroGraphExecKernelNodeSetParams(m_exec, kernelNode, adding(3, 3)));
    EXPECT_EQ(run(), (Ints{23, 23, 23, 20}));

    unsigned isEnabled = 1;
    ASSERT_ORO(oroGraphNodeSetEnabled(m_exec, fillNode, 0));
    ASSERT_ORO(oroGraphNodeGetEnabled(m_exec, fillNode, &isEnabled));
    EXPECT_EQ(isEnabled, 0U);
    oroGraphExecUpdateResult result = oroGraphExecUpdateError;
    ASSERT_ORO(oroGraphExecUpdate(m_exec, m_graph, nullptr, &result));
    EXPECT_EQ(run(), (Ints{25, 25, 23, 20}));
    append(oroGraphAddEmptyNode);
    EXPECT_EQ(oroGraphExecUpdate(m_exec, m_graph, nullptr, &result), oroErrorGraphExecUpdateFailure);
    EXPECT_NE(result, oroGraphExecUpdateSuccess);
}

TEST_P(Graphs, AKernelNodeTakesPackedArgumentsInAnyOrder) {
    struct {
        int* values;
        int amount;
    } packed = {m_pointer, 4};
    size_t size = sizeof(int*) + sizeof(int);
    void* extra[] = {ORO_LAUNCH_PARAM_BUFFER_SIZE, &size, ORO_LAUNCH_PARAM_BUFFER_POINTER, &packed, nullptr};
    const oroKernelNodeParams params = {2, extra, adding(0, 0)->func, 1, nullptr, 0};
    oroGraphNode_t node = append(oroGraphAddKernelNode, &params);
    packed.amount = 5;
    ASSERT_ORO(oroGraphKernelNodeSetParams(node, &params));
    EXPECT_EQ(run(), (Ints{5, 5, 0, 0}));
    packed.amount = 10;
    ASSERT_ORO(oroGraphExecKernelNodeSetParams(m_exec, node, &params));
    EXPECT_EQ(run(), (Ints{15, 15, 0, 0}));
}

TEST_P(Graphs, AKernelNodeIsSetFromWhatWasReadFromIt) {
    oroGraphNode_t node = append(oroGraphAddKernelNode, adding(3, 1));
    oroKernelNodeParams params = fetchFrom(oroGraphKernelNodeGetParams, node);
    params.blockDim.x = 2;
    ASSERT_ORO(oroGraphKernelNodeSetParams(node, &params));
    m_exec = fetch(oroGraphInstantiateWithFlags, m_graph,
                   0ULL + oroGraphInstantiateFlagAutoFreeOnLaunch + oroGraphInstantiateFlagUseNodePriority);
    EXPECT_EQ(run(), (Ints{3, 3, 0, 0}));
}

TEST_P(Graphs, AKernelNodeKeepsItsPriority) {
    oroGraphNode_t node = append(oroGraphAddKernelNode, adding(1, 1));
    int least = 0, greatest = 0;
    ASSERT_ORO(oroDeviceGetStreamPriorityRange(&least, &greatest));
    oroKernelNodeAttrValue value{};
    value.priority = greatest;
    REQUIRE_ORO(oroGraphKernelNodeSetAttribute(node, oroKernelNodeAttributePriority, &value));
    ASSERT_ORO(oroGraphKernelNodeGetAttribute(node, oroKernelNodeAttributeCooperative, &value));
    EXPECT_EQ(value.cooperative, 0);
    ASSERT_ORO(oroGraphKernelNodeGetAttribute(node, oroKernelNodeAttributePriority, &value));
    EXPECT_EQ(value.priority, greatest);
}

TEST_P(Graphs, KernelAttributesAreCopiedFromTheFirstNode) {
    oroGraphNode_t from = append(oroGraphAddKernelNode, adding(1, 1));
    oroGraphNode_t to = append(oroGraphAddKernelNode, adding(1, 1));
    oroKernelNodeAttrValue value{};
    value.accessPolicyWindow = {m_pointer, oroAccessPropertyPersisting, 0.5F, oroAccessPropertyStreaming, 32};
    REQUIRE_ORO(oroGraphKernelNodeSetAttribute(from, oroKernelNodeAttributeAccessPolicyWindow, &value));
    ASSERT_ORO(oroGraphKernelNodeCopyAttributes(from, to));
    value = {};
    ASSERT_ORO(oroGraphKernelNodeGetAttribute(to, oroKernelNodeAttributeAccessPolicyWindow, &value));
    const oroAccessPolicyWindow& w = value.accessPolicyWindow;
    EXPECT_EQ(std::tie(w.hitProp, w.hitRatio, w.missProp, w.num_bytes),
              std::tuple(oroAccessPropertyPersisting, 0.5F, oroAccessPropertyStreaming, 32U));
}

TEST_P(Graphs, CopyNodesAreUpdated) {
    const Oro::Buffer<int> source(counting(16, 100));
    int* const s = source.data();
    int* const d = m_pointer;
    const auto box = [](int* to, int* from) {
        return oroMemcpy3DParms{nullptr,       {},        {from, 4, 4, 1},        nullptr, {},
                                {to, 4, 4, 1}, {4, 1, 1}, oroMemcpyDeviceToDevice};
    };
    oroMemcpy3DParms copy = box(d, s);
    const ORO_MEMCPY3D native = {0, 0, 0, 0, oroMemoryTypeDevice, nullptr, s + 9, nullptr, 4, 1,
                                 0, 0, 0, 0, oroMemoryTypeDevice, nullptr, d + 2, nullptr, 4, 1,
                                 4, 1, 1};
    oroGraphNode_t boxNode = append(oroGraphAddMemcpyNode, &copy);
    oroGraphNode_t lineNode = append(oroGraphAddMemcpyNode1D, d + 1, s, size_t{4}, oroMemcpyDeviceToDevice);
    append(oroDrvGraphAddMemcpyNode, &native, nullptr);
    ASSERT_ORO(oroGraphMemcpyNodeSetParams(boxNode, &(copy = box(d, s + 1))));
    ASSERT_ORO(oroGraphMemcpyNodeSetParams1D(lineNode, d + 1, s + 2, 4, oroMemcpyDeviceToDevice));
    EXPECT_EQ(fetchFrom(oroGraphMemcpyNodeGetParams, lineNode).srcPtr.ptr, s + 2);
    EXPECT_EQ(run(), (Ints{101, 102, 109, 0}));
    ASSERT_ORO(oroGraphExecMemcpyNodeSetParams(m_exec, boxNode, &(copy = box(d, s + 3))));
    ASSERT_ORO(oroGraphExecMemcpyNodeSetParams1D(m_exec, lineNode, d + 1, s + 4, 4, oroMemcpyDeviceToDevice));
    EXPECT_EQ(run(), (Ints{103, 104, 109, 0}));
}

TEST_P(Graphs, ACopyNodeIsReadAndSetHoweverItWasMade) {
    const Oro::Buffer<int> source(counting(16, 100));
    int* const s = source.data();
    int* const d = m_pointer;
    const oroMemcpy3DParms box = {nullptr,          {},        {s, 4, 4, 1},    nullptr, {},
                                  {d + 1, 4, 4, 1}, {4, 1, 1}, oroMemcpyDefault};
    const ORO_MEMCPY3D native = {0, 0, 0, 0, oroMemoryTypeDevice, nullptr, s,     nullptr, 0, 0,
                                 0, 0, 0, 0, oroMemoryTypeDevice, nullptr, d + 2, nullptr, 0, 0,
                                 4, 1, 1};
    const oroGraphNode_t made[] = {append(oroGraphAddMemcpyNode1D, d, s, size_t{4}, oroMemcpyDefault),
                                   append(oroGraphAddMemcpyNode, &box),
                                   append(oroDrvGraphAddMemcpyNode, &native, nullptr)};
    oroGraph_t clone = fetch(oroGraphClone, m_graph);
    ASSERT_ORO(oroGraphDestroyNode(append(oroGraphAddMemcpyNode1D, d, s, size_t{4}, oroMemcpyDefault)));
    oroGraphNode_t nodes[3];
    for (int i = 0; i < 3; ++i) nodes[i] = fetch(oroGraphNodeFindInClone, made[i], clone);
    EXPECT_ORO(oroGraphDestroy(std::exchange(m_graph, clone)));
    for (int i = 0; i < 3; ++i) {
        oroMemcpy3DParms params = fetchFrom(oroGraphMemcpyNodeGetParams, nodes[i]);
        EXPECT_EQ(std::tie(params.srcPtr.ptr, params.dstPtr.ptr, params.extent.width), std::tuple(s, d + i, 4U));
        params.srcPtr.ptr = s + 1 + i;
        ASSERT_ORO(oroGraphMemcpyNodeSetParams(nodes[i], &params));
    }
    EXPECT_EQ(run(), (Ints{101, 102, 103, 0}));
    for (int i = 0; i < 3; ++i) {
        const oroMemcpyKind kind = fetchFrom(oroGraphMemcpyNodeGetParams, nodes[i]).kind;
        ASSERT_ORO(oroGraphExecMemcpyNodeSetParams1D(m_exec, nodes[i], d + i, s + 5 + i, 4, kind));
    }
    EXPECT_EQ(run(), (Ints{105, 106, 107, 0}));
    for (int i = 0; i < 3; ++i) {
        oroMemcpy3DParms params = fetchFrom(oroGraphMemcpyNodeGetParams, nodes[i]);
        ASSERT_ORO(oroGraphExecMemcpyNodeSetParams(m_exec, nodes[i], &params));
        ASSERT_ORO(oroGraphMemcpyNodeSetParams1D(nodes[i], d + i, s + 9, 4, oroMemcpyDeviceToDevice));
        EXPECT_EQ(fetchFrom(oroGraphMemcpyNodeGetParams, nodes[i]).srcPtr.ptr, s + 9);
    }
    EXPECT_EQ(run(), (Ints{101, 102, 103, 0}));
}

TEST_P(Graphs, ACopyInAChildGraphIsRead) {
    oroGraph_t child = fetch(oroGraphCreate, 0U);
    fetch(oroGraphAddMemcpyNode1D, child, nullptr, kNone, m_pointer, m_pointer + 4, size_t{8}, oroMemcpyDefault);
    oroGraph_t embedded = fetchFrom(oroGraphChildGraphNodeGetGraph, append(oroGraphAddChildGraphNode, child));
    EXPECT_ORO(oroGraphDestroy(child));
    EXPECT_EQ(fetchFrom(oroGraphMemcpyNodeGetParams, nodesOf(embedded).at(0)).srcPtr.ptr, m_pointer + 4);
}

TEST_P(Graphs, SymbolNodesAreUpdated) {
    const int* table = m_program->global<int>("table");
    const Oro::Buffer<int> source(counting(4, 100));
    const oroMemcpyKind kind = oroMemcpyDeviceToDevice;
    oroGraphNode_t to = append(oroGraphAddMemcpyNodeToSymbol, table, source.data(), size_t{4}, kNone, kind);
    oroGraphNode_t from = append(oroGraphAddMemcpyNodeFromSymbol, m_pointer, table, size_t{8}, kNone, kind);
    ASSERT_ORO(oroGraphMemcpyNodeSetParamsToSymbol(to, table, source.data() + 1, 4, 4, kind));
    ASSERT_ORO(oroGraphMemcpyNodeSetParamsFromSymbol(from, m_pointer, table, 8, 4, kind));
    EXPECT_EQ(run(), (Ints{101, 3, 0, 0}));
    ASSERT_ORO(oroGraphExecMemcpyNodeSetParamsToSymbol(m_exec, to, table, source.data() + 2, 4, 12, kind));
    ASSERT_ORO(oroGraphExecMemcpyNodeSetParamsFromSymbol(m_exec, from, m_pointer + 2, table, 8, 8, kind));
    EXPECT_EQ(run(), (Ints{101, 3, 3, 102}));
}

TEST_P(Graphs, HostEventAndChildNodesAreUpdated) {
    int counts[3] = {};
    const Oro::Event events[3] = {Oro::Event(), Oro::Event(), Oro::Event()};
    oroHostNodeParams host = {[](void* count) { ++*static_cast<int*>(count); }, counts};
    oroGraph_t child = fetch(oroGraphCreate, 0U);
    oroGraphNode_t inner = fetch(oroGraphAddKernelNode, child, nullptr, kNone, adding(5, 1));
    oroGraphNode_t record = append(oroGraphAddEventRecordNode, oroEvent_t(events[0]));
    oroGraphNode_t wait = append(oroGraphAddEventWaitNode, oroEvent_t(events[0]));
    oroGraphNode_t hostNode = append(oroGraphAddHostNode, &host);
    oroGraphNode_t childNode = append(oroGraphAddChildGraphNode, child);
    host.userData = counts + 1;
    ASSERT_ORO(oroGraphHostNodeSetParams(hostNode, &host));
    ASSERT_ORO(oroGraphEventRecordNodeSetEvent(record, events[1]));
    ASSERT_ORO(oroGraphEventWaitNodeSetEvent(wait, events[1]));
    EXPECT_EQ(fetchFrom(oroGraphHostNodeGetParams, hostNode).userData, counts + 1);
    EXPECT_EQ(fetchFrom(oroGraphEventRecordNodeGetEvent, record), fetchFrom(oroGraphEventWaitNodeGetEvent, wait));
    EXPECT_NE(fetchFrom(oroGraphChildGraphNodeGetGraph, childNode), child) << "the node has a copy";
    EXPECT_EQ(run()[0], 5);
    host.userData = counts + 2;
    ASSERT_ORO(oroGraphKernelNodeSetParams(inner, adding(7, 1)));
    ASSERT_ORO(oroGraphExecChildGraphNodeSetParams(m_exec, childNode, child));
    ASSERT_ORO(oroGraphExecHostNodeSetParams(m_exec, hostNode, &host));
    ASSERT_ORO(oroGraphExecEventRecordNodeSetEvent(m_exec, record, events[2]));
    ASSERT_ORO(oroGraphExecEventWaitNodeSetEvent(m_exec, wait, events[2]));
    EXPECT_EQ(run()[0], 12);
    EXPECT_EQ(Ints(counts, counts + 3), (Ints{0, 1, 1}));
    EXPECT_GT(events[2].millisecondsSince(events[1]), 0);
    EXPECT_ORO(oroGraphDestroy(child));
}

TEST_P(Graphs, TopologyIsEditedAndCloned) {
    oroGraphNode_t first = append(oroGraphAddEmptyNode), second = append(oroGraphAddEmptyNode),
                   third = append(oroGraphAddEmptyNode);
    ASSERT_ORO(oroGraphRemoveDependencies(m_graph, &second, &third, 1));
    ASSERT_ORO(oroGraphAddDependencies(m_graph, &first, &third, 1));
    ASSERT_ORO(oroGraphDestroyNode(second));
    oroGraphNode_t found[4] = {};
    size_t count = 1;
    ASSERT_ORO(oroGraphGetEdges(m_graph, found, found + 1, &count));
    ASSERT_ORO(oroGraphNodeGetDependencies(third, found + 2, &count));
    ASSERT_ORO(oroGraphNodeGetDependentNodes(first, found + 3, &count));
    EXPECT_EQ(std::vector(found, found + 4), (std::vector{first, third, first, third}));
    oroGraph_t clone = fetch(oroGraphClone, m_graph);
    ASSERT_ORO(oroGraphGetRootNodes(clone, found, &count));
    EXPECT_EQ(fetch(oroGraphNodeFindInClone, first, clone), found[0]);
    ASSERT_ORO(oroGraphGetNodes(clone, nullptr, &count));
    EXPECT_EQ(count, 2U);
    const TemporaryFolder folder;
    ASSERT_ORO(oroGraphDebugDotPrint(clone, (folder / "graph.dot").c_str(), oroGraphDebugDotFlagsVerbose));
    EXPECT_TEXT(platform::readFile(folder / "graph.dot", 1U << 20U).value_or(""), "digraph");
    EXPECT_ORO(oroGraphDestroy(clone));
}

TEST_P(Graphs, TheDefaultStreamHasNoCaptureToChange) {
    for (oroStream_t stream : {oroStream_t{}, oroStreamLegacy})
        EXPECT_EQ(oroStreamUpdateCaptureDependencies(stream, nullptr, 0, 0), oroErrorIllegalState);
}

TEST_P(Graphs, AGraphOwnsMemory) {
    REQUIRE_ATTRIBUTE(MemoryPoolsSupported);
    oroMemAllocNodeParams allocation{};
    allocation.poolProps.allocType = oroMemAllocationTypePinned;
    allocation.poolProps.location = {oroMemLocationTypeDevice, m_ordinal};
    allocation.bytesize = 1024;
    EXPECT_EQ(fetchFrom(oroGraphMemAllocNodeGetParams, append(oroGraphAddMemAllocNode, &allocation)).bytesize, 1024U);
    const oroMemsetParams fill = {allocation.dptr, 4, 1, 0, 6, 4};
    append(oroGraphAddMemsetNode, &fill);
    append(oroGraphAddMemcpyNode1D, m_pointer, allocation.dptr, size_t{16}, oroMemcpyDeviceToDevice);
    void* freed = nullptr;
    ASSERT_ORO(oroGraphMemFreeNodeGetParams(append(oroGraphAddMemFreeNode, allocation.dptr), &freed));
    EXPECT_EQ(freed, allocation.dptr);
    EXPECT_EQ(run(), Ints(4, 6));
    uint64_t bytes = 0;
    ASSERT_ORO(oroDeviceGetGraphMemAttribute(m_ordinal, oroGraphMemAttrReservedMemHigh, &bytes));
    EXPECT_GE(bytes, 1024U);
    ASSERT_ORO(oroDeviceGraphMemTrim(m_ordinal));
    ASSERT_ORO(oroDeviceSetGraphMemAttribute(m_ordinal, oroGraphMemAttrReservedMemHigh, &(bytes = 0)));
    ASSERT_ORO(oroDeviceGetGraphMemAttribute(m_ordinal, oroGraphMemAttrReservedMemCurrent, &bytes));
    EXPECT_EQ(bytes, 0U);
}

TEST_P(Graphs, AUserObjectEndsWithItsLastReference) {
    static std::atomic<bool> isDestroyed;
    isDestroyed = false;
    const oroHostFn_t destroy = [](void* /*object*/) { isDestroyed = true; };
    oroUserObject_t object = fetch(oroUserObjectCreate, nullptr, destroy, 1U, unsigned{oroUserObjectNoDestructorSync});
    ASSERT_ORO(oroUserObjectRetain(object));
    ASSERT_ORO(oroGraphRetainUserObject(m_graph, object));
    ASSERT_ORO(oroUserObjectRelease(object, 2));
    EXPECT_FALSE(isDestroyed);
    ASSERT_ORO(oroGraphReleaseUserObject(m_graph, object));
    for (int i = 0; i < 1000 && !isDestroyed; ++i) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    EXPECT_TRUE(isDestroyed);
}

DEVICE_SUITE(Graphs);

} // namespace
} // namespace orochi::test
