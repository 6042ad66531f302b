// Work that is recorded once and launched as a whole. Failures throw Oro::Error.
#pragma once

#include "Device.h"

namespace orochi::ownership {
struct Graph;
} // namespace orochi::ownership

namespace Oro {
namespace detail {

/// A stream's capture, which is abandoned unless it is finished.
class ORO_EXPORT Capture : public ContextScope {
public:
    Capture(std::shared_ptr<orochi::ownership::Graph>& graph, oroStream_t stream);
    ~Capture();

    /// Gives the graph what was recorded.
    oroError_t finish();

private:
    oroError_t end(oroGraph_t& recorded);

    std::shared_ptr<orochi::ownership::Graph>& m_graph;
    std::shared_ptr<orochi::ownership::Recording> m_recording;
    SharedResource m_heldStream;
    oroStream_t m_stream = nullptr;
    bool m_isOpen = false;
};

ORO_EXPORT oroGraphExec_t instanceOf(const orochi::ownership::Graph* graph);
ORO_EXPORT oroError_t launchGraph(orochi::ownership::Graph& graph, oroStream_t stream);

} // namespace detail

/// An executable graph. It keeps alive the kernels, buffers, textures and scratch that it has recorded.
class Graph {
public:
    /// An empty graph, to be assigned or updated later. It needs no device.
    Graph() = default;

    /// Leaves the other graph empty.
    Graph(Graph&&) noexcept = default;

    /// Leaves the other graph empty.
    Graph& operator=(Graph&&) noexcept = default;

    /// Records what `function` puts into the stream, and runs none of it. The function may take the stream as its
    /// argument. If it throws, the capture ends and the stream can be used again.
    template <class Function>
    static Graph capture(oroStream_t stream, Function&& function) {
        Graph graph;
        graph.update(stream, function);
        return graph;
    }

    /// Records the work again, and lets go of what only the old recording used. Where only arguments and kernels have
    /// changed, that costs less than a new graph. Earlier launches are not affected. If it throws, the graph stays as
    /// it was.
    template <class Function>
    void update(oroStream_t stream, Function&& function) {
        if (!stream) detail::refuse("Oro::Graph", "the null stream cannot be captured: create an Oro::Stream");
        detail::Capture capture(m_graph, stream);
        check(capture.status(), "oroStreamBeginCapture");
        if constexpr (std::is_invocable_v<Function&>)
            function();
        else
            function(stream);
        check(capture.finish(), "capturing an Oro::Graph");
    }

    /// Runs the work in a stream, with no wait.
    void launch(oroStream_t stream) const {
        if (!*this) detail::refuse("Oro::Graph::launch", "the graph is empty");
        check(detail::launchGraph(*m_graph, stream), "Oro::Graph::launch");
    }

    /// Whether it holds a graph.
    explicit operator bool() const { return handle() != nullptr; }

    /// The C API's handle, which an update may change.
    oroGraphExec_t handle() const { return detail::instanceOf(m_graph.get()); }

private:
    std::shared_ptr<orochi::ownership::Graph> m_graph;
};

} // namespace Oro
