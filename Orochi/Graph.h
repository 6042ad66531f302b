// Work that is recorded once and launched as a whole. Failures throw Oro::Error.
#pragma once

#include "Device.h"

namespace Oro {

/// An executable graph. The memory and kernels that it uses must outlive its launches. One thread uses it at a time.
class Graph {
public:
    /// An empty graph, to be assigned or updated later. It needs no device.
    Graph() = default;

    /// Records what `function` puts into the stream, and runs none of it. The function may take the stream as its
    /// argument. If it throws, the capture ends and the stream can be used again.
    template <class Function>
    static Graph capture(oroStream_t stream, Function&& function) {
        Graph graph;
        graph.update(stream, function);
        return graph;
    }

    /// Records the work again. Where only arguments and kernels have changed, that costs less than a new graph.
    /// Earlier launches are not affected. If it throws, the graph stays as it was.
    template <class Function>
    void update(oroStream_t stream, Function&& function) {
        if (!stream) detail::refuse("Oro::Graph", "the null stream cannot be captured: create an Oro::Stream");
        check(oroStreamBeginCapture(stream, oroStreamCaptureModeThreadLocal), "oroStreamBeginCapture");
        detail::Owner<oroStream_t, abandonCapture> capturing(stream);
        if constexpr (std::is_invocable_v<Function&>)
            function();
        else
            function(stream);
        oroGraph_t recorded = nullptr;
        check(oroStreamEndCapture(capturing.release(), &recorded), "oroStreamEndCapture");
        adopt(detail::Owner<oroGraph_t, oroGraphDestroy>(recorded).get());
    }

    /// Runs the work in a stream, with no wait.
    void launch(oroStream_t stream) const {
        if (!m_graph) detail::refuse("Oro::Graph::launch", "the graph is empty");
        check(oroGraphLaunch(handle(), stream), "oroGraphLaunch");
    }

    /// Whether it holds a graph.
    explicit operator bool() const { return m_graph != nullptr; }

    /// The C API's handle, which an update may change.
    oroGraphExec_t handle() const { return m_graph.get(); }

private:
    static void abandonCapture(oroStream_t stream) {
        oroGraph_t partial = nullptr;
        if (oroStreamEndCapture(stream, &partial) == oroSuccess && partial) oroGraphDestroy(partial);
    }

    void adopt(oroGraph_t recorded) {
        oroGraphExecUpdateResult result{};
        if (const detail::ExpectedFailures otherShape;
            m_graph && oroGraphExecUpdate(handle(), recorded, nullptr, &result) == oroSuccess)
            return;
        oroGraphExec_t made = nullptr;
        check(oroGraphInstantiateWithFlags(&made, recorded, 0), "oroGraphInstantiateWithFlags");
        m_graph.reset(made);
    }

    detail::Owner<oroGraphExec_t, oroGraphExecDestroy> m_graph;
};

} // namespace Oro
