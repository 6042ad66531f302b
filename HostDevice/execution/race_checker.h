// Finds races on a block's shared memory, and reads of what no thread has written.
//
// Two accesses are ordered by a barrier between them, by a wave operation that both threads took part in, or by a
// fence after the first and an atomic or volatile read before the second.
#pragma once

#include "grid.h"

#include <array>
#include <cstdlib>
#include <optional>

namespace orochi::host {

class RaceChecker {
public:
    using Time = oro_host::Mask;

    using Calls = std::array<uint32_t, 2>; ///< where the innermost calls return to, in the module

    struct Event {
        Time time; ///< 0 for none
        Calls calls;
        uint16_t thread;
        oro_host::Access access;
        bool isRepeated;
    };

    struct Finding {
        Event event;
        std::optional<Event> earlier; ///< none for a read of unwritten memory
        size_t offset;
    };

    /// It keeps the stamps in `checks` up to date.
    RaceChecker(oro_host::Checks& checks, unsigned waveShift) : m_checks(checks), m_waveShift(waveShift) {}

    void startLaunch(const ihipModule_t& module, const char* storage);
    void startBlock();

    std::optional<Finding> access(size_t offset, size_t size, oro_host::Access access, Calls calls);
    void barrier();
    void meet(unsigned wave, oro_host::Mask lanes);
    void fence();
    void acquire() { m_threads[m_checks.thread].acquired = ++m_now; }

    /// Gives what was held back in case later accesses would explain it. A thread that stops may have left a race;
    /// unwritten memory is known only once the whole block has stopped.
    std::optional<Finding> settle(bool isBlockStopped);

private:
    // The history of a word, or of one byte once the word was accessed in part.
    struct Cell {
        Event write, reads[2], updates[2], volatileRead;
        Time splitAt;
    };

    struct Thread {
        Time released, acquired, volatileWrite;
        Time lanes[64]; ///< what each lane of its wave did before this time is visible to it
    };

    struct Suspect {
        Finding finding;
        size_t size;
        char before[16];
    };

    template <class T>
    using Zeroed = std::unique_ptr<T[], void (*)(void*)>;

    bool isOrdered(const Event& event) const;
    const Event* conflictOf(const Cell& cell, const Event& event) const;
    void record(Cell& cell, const Event& event);
    void keep(Event (&slots)[2], const Event& event) const;
    Time stampFor(const Cell& cell) const;
    void restamp(unsigned wave) { m_waveStamps[wave] = ++m_now; }

    oro_host::Checks& m_checks;
    const unsigned m_waveShift;
    const char* m_storage = nullptr;
    size_t m_wordCapacity = 0;
    Zeroed<Cell> m_words{nullptr, std::free}, m_bytes{nullptr, std::free};
    std::vector<Time> m_stamps;
    std::vector<Thread> m_threads{oro_host::kMaxBlockSize};
    Time m_waveStamps[oro_host::kMaxBlockSize / 32] = {}, m_wholeWaves[oro_host::kMaxBlockSize / 32] = {};
    Time m_now = 1, m_blockStart = 1, m_lastBarrier = 1;
    std::optional<Suspect> m_suspect;
    std::optional<Finding> m_unwritten;
};

} // namespace orochi::host
