// What every comparison on the device needs: the peer, a clock, and a check that two results agree.
#pragma once

#include <Orochi/Kernel.h>

#include <functional>

namespace orochi::bench {

#ifdef ORO_BENCH_CUB
constexpr bool kIsBuiltWithCub = true;
#else
constexpr bool kIsBuiltWithCub = false;
#endif

/// Whether CUB can run on the current device. A call into it also needs `if constexpr (kIsBuiltWithCub)`, to link.
inline bool hasCub() { return kIsBuiltWithCub && oroGetCurAPI() == ORO_API_CUDADRIVER; }

class DeviceTimer {
public:
    /// Between two events, starting with a device that is idle but for what `before` starts.
    template <class Action>
    double microsecondsOf(const Action& action, const std::function<void()>& before = nullptr) const {
        Oro::check(oroDeviceSynchronize(), "oroDeviceSynchronize");
        if (before) before();
        m_start.record();
        action();
        m_stop.record();
        return 1000.0 * m_stop.millisecondsSince(m_start);
    }

private:
    const Oro::Event m_start, m_stop;
};

using Words = Oro::Buffer<uint32_t>;

/// Whether their first `count` words are equal.
bool startAlike(const Words& a, const Words& b, uint64_t count);

} // namespace orochi::bench
