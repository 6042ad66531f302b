// One primitive on one input: its buffers, the check of its result, and its timing.
#pragma once

#include "bench.h"
#include "comparing.h"
#include "cub.h"
#include "data.h"

#include <ParallelPrimitives/Primitives.h>

namespace orochi::bench {

class Trial {
public:
    Trial(Task task, const Data& data, uint64_t count);

    /// Checks the result, and times the call beside a copy and CUB. `passes` is the traffic that it needs, in copies.
    Result run(const std::string& name, double passes);

    /// Throws unless our result equals CUB's, or else the host's.
    void check(const std::string& name);

    Timed timeOurs() {
        return timed([this] { runOurs(nullptr); });
    }

    void runOurs(oroScratch* scratch) const;
    const Oro::Primitives& primitives() const { return m_primitives; }

    std::function<void()> beforeEachTiming;

private:
    template <class Key>
    void sort(const Oro::Execution& on) const;

    Timed timed(const std::function<void()>& action);
    const void* runPeer();
    void reset();
    bool matchesPeer();
    bool matchesHost();
    bool isSorted(const std::vector<uint32_t>& input) const;

    const Generator m_generate;
    const uint64_t m_words;
    Words m_input, m_output, m_valuesIn, m_valuesOut;
    const Work m_work;
    const Oro::Buffer<char> m_peerScratch;
    const DeviceTimer m_timer;
    const Oro::Primitives m_primitives;
};

} // namespace orochi::bench
