// Finds a wait that can never end.
//
// While no store changes memory and no wave ends, each wave is watched. It is waiting if it comes back to a state that
// it was in, if it keeps polling one address, or if it stays at a barrier. When all are waiting, only something outside
// the launch can release them.
#pragma once

#include "../instructions/wave.h"

#include <list>

namespace simulator {

class Watchdog {
public:
    enum Verdict { Working, Waiting, Stuck };

    explicit Watchdog(Grid& grid) : m_grid(grid) {}

    /// To be called after each round of turns, with the number of instructions that ran in it.
    Verdict check(std::list<Block>& blocks, u64 instructions);

    /// Why the launch is stuck.
    const std::string& reason() const { return m_reason; }

    /// To be called when a wave is at the address in its Watch.
    static void compare(Wave& wave);

private:
    void startWatching(std::list<Block>& blocks);
    Verdict judgeWait(bool areAllFrozen);

    Grid& m_grid;
    u64 m_changes = 0, m_quietInstructions = 0, m_nextLook = 0;
    bool m_isWatching = false;
    u64 m_waitingSince = 0;
    std::string m_reason;
};

} // namespace simulator
