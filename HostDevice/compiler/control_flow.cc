#include "control_flow.h"

#include <algorithm>
#include <cstdint>

namespace orochi::host {
namespace {

using Blocks = std::vector<size_t>;

class Ordering {
public:
    explicit Ordering(const ControlFlow& flow) : m_flow(flow), m_number(flow.size()), m_lowest(flow.size()) {}

    // Appends the unnumbered blocks that the roots lead to.
    void appendFrom(const Blocks& roots) {
        std::vector<Blocks> components;
        for (const size_t root : roots)
            if (m_number[root] == 0) findComponents(components, root);
        for (auto component = components.rbegin(); component != components.rend(); ++component) {
            // The search came in by the header. Without that block, what remains of a loop can be ordered.
            const size_t header = component->front();
            order.push_back(header);
            for (const size_t block : *component) m_number[block] = block == header ? kDone : 0;
            if (component->size() > 1) appendFrom(m_flow[header]);
        }
    }

    Blocks order;

private:
    static constexpr size_t kDone = SIZE_MAX;

    // Tarjan's algorithm, which gives the strongly connected components last first.
    void findComponents(std::vector<Blocks>& components, size_t root) {
        struct Visit {
            size_t block, successors;
        };
        std::vector<Visit> visits;
        Blocks open;
        const auto visit = [&](size_t block) {
            m_number[block] = m_lowest[block] = ++m_visited;
            visits.push_back({block, 0});
            open.push_back(block);
        };
        for (visit(root); !visits.empty();) {
            const size_t block = visits.back().block;
            if (visits.back().successors < m_flow[block].size()) {
                const size_t next = m_flow[block][visits.back().successors++];
                m_number[next] == 0 ? visit(next) : void(m_lowest[block] = std::min(m_lowest[block], m_number[next]));
                continue;
            }
            visits.pop_back();
            if (!visits.empty())
                m_lowest[visits.back().block] = std::min(m_lowest[visits.back().block], m_lowest[block]);
            if (m_lowest[block] != m_number[block]) continue;
            const auto first = std::find(open.rbegin(), open.rend(), block).base() - 1;
            for (const size_t member : components.emplace_back(first, open.end())) m_number[member] = kDone;
            open.erase(first, open.end());
        }
    }

    const ControlFlow& m_flow;
    Blocks m_number, m_lowest;
    size_t m_visited = 0;
};

} // namespace

std::vector<size_t> orderBlocks(const ControlFlow& flow) {
    Ordering ordering(flow);
    if (!flow.empty()) ordering.appendFrom({0});
    return std::move(ordering.order);
}

} // namespace orochi::host
