#include "device.h"

#include <atomic>
#include <thread>

namespace orochi::test {
namespace {

constexpr size_t kNone = 0, kOne = 1;

class Graphs : public OnGpu {
protected:
    void SetUp() override {
        OnGpu::SetUp();
        if (IsSkipped()) return;
        m_program = Oro::Program::fromSource(kAddSource);
        m_values = Oro::Buffer<int>(Ints(8, 0));
        m_pointer = m_values.data();
        m_graph = fetch(oroGraphCreate, 0U);
    }

    void TearDown() override {
        EXPECT_ORO(m_exec ? oroGraphExecDestroy(m_exec) : oroSuccess);
        EXPECT_ORO(m_graph ? oroGraphDestroy(m_graph) : oroSuccess);
    }

    template <class Add, class... Arguments>
    oroGraphNode_t append(Add add, Arguments... arguments) {
        oroGraphNode_t before = m_last;
        return m_last = fetch(add, m_graph, &before, before ? kOne : kNone, arguments...);
    }

    const oroKernelNodeParams* adding(int amount, unsigned threads) {
        m_amount = amount;
        return &(m_kernel = {threads, nullptr, m_program->kernel("add").handle(), 1, m_arguments, 0});
    }

    Ints run() {
        if (!m_exec) m_exec = fetch(oroGraphInstantiate, m_graph, nullptr, nullptr, kNone);
        EXPECT_ORO(oroGraphUpload(m_exec, nullptr));
        EXPECT_ORO(oroGraphLaunch(m_exec, nullptr));
        return readInts(m_pointer, 4);
    }

    std::optional<Oro::Program> m_program;
    Oro::Buffer<int> m_values;
    int* m_pointer = nullptr;
    int m_amount = 0;
    void* m_arguments[2] = {&m_pointer, &m_amount};
    oroKernelNodeParams m_kernel{};
    oroGraph_t m_graph = nullptr;
    oroGraphExec_t m_exec = nullptr;
    oroGraphNode_t m_last = nullptr;
};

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

TEST_P(Graphs, KernelAttributesAreCopiedFromTheFirstNode) {
    oroGraphNode_t from = append(oroGraphAddKernelNode, adding(1, 1));
    oroGraphNode_t to = append(oroGraphAddKernelNode, adding(1, 1));
    oroKernelNodeAttrValue value{};
    value.accessPolicyWindow = {m_pointer, oroAccessPropertyPersisting, 0.5F, oroAccessPropertyStreaming, 32};
    ASSERT_ORO(oroGraphKernelNodeSetAttribute(from, oroKernelNodeAttributeAccessPolicyWindow, &value));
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

TEST_P(Graphs, ACaptureIsReplayed) {
    const Oro::Stream stream;
    oroStreamCaptureMode mode = oroStreamCaptureModeRelaxed;
    ASSERT_ORO(oroThreadExchangeStreamCaptureMode(&mode));
    EXPECT_EQ(mode, oroStreamCaptureModeGlobal);
    ASSERT_ORO(oroStreamBeginCapture(stream, oroStreamCaptureModeGlobal));
    EXPECT_EQ(fetchFrom(oroStreamIsCapturing, oroStream_t(stream)), oroStreamCaptureStatusActive);
    m_program->kernel("add")(1, 4, stream, m_values, 1);
    oroStreamCaptureStatus status{};
    oroGraph_t captured = nullptr;
    const oroGraphNode_t* tail = nullptr;
    size_t tailCount = 0;
    ASSERT_ORO(oroStreamGetCaptureInfo_v2(stream, &status, nullptr, &captured, &tail, &tailCount));
    oroGraphNode_t added = fetch(oroGraphAddKernelNode, captured, tail, tailCount, adding(10, 1));
    ASSERT_ORO(oroStreamUpdateCaptureDependencies(stream, &added, 1, oroStreamSetCaptureDependencies));
    EXPECT_EQ(fetchFrom(oroStreamEndCapture, oroStream_t(stream)), captured);
    m_exec = fetch(oroGraphInstantiateWithFlags, captured, 0ULL);
    run();
    EXPECT_EQ(run(), (Ints{22, 2, 2, 2}));
    EXPECT_ORO(oroGraphDestroy(captured));
}

TEST_P(Graphs, AGraphOwnsMemory) {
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
