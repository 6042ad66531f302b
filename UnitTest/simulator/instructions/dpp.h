// Data-parallel primitives: the modifiers with which a lane reads its first source from another lane.
#pragma once

#include "wave.h"

namespace simulator {

class Dpp {
public:
    /// Empty if the instruction has no such modifier.
    static std::optional<Dpp> take(Modifiers& modifiers);

    /// The lanes that write a result.
    u64 lanesThatRun(u64 exec) const;
    Register apply(const Register& source, u64 exec) const;

private:
    bool canRead(unsigned lane, u64 exec) const;

    std::array<int, 64> m_source{}; ///< or -1
    u64 m_enabled = 0;
    bool m_zeroesMissing = false, m_readsInactive = false;
};

} // namespace simulator
