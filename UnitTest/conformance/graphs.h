// A graph to build on, with the kernel `add` and eight numbers for it.
#pragma once

#include "device.h"

#include <functional>
#include <optional>
#include <utility>

namespace orochi::test {

constexpr size_t kNone = 0, kOne = 1;

class Graphs : public OnDevice {
protected:
    void SetUp() override {
        OnDevice::SetUp();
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

    static std::vector<oroGraphNode_t> nodesOf(oroGraph_t graph) {
        std::vector<oroGraphNode_t> nodes(64);
        size_t count = nodes.size();
        EXPECT_ORO(oroGraphGetNodes(graph, nodes.data(), &count));
        nodes.resize(count);
        return nodes;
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

} // namespace orochi::test
