#include "watchdog.h"

#include "../gpu/clock.h"
#include "../gpu/settings.h"

#include <Orochi/platform/text.h>

#include <atomic>
#include <string_view>

namespace simulator {
namespace {

constexpr u64 kFirstLook = 100'000;               // instructions
constexpr unsigned kComparisons = 32;             // a loop may pass the watched address this often before it repeats
constexpr u64 kSecond = 1'000'000'000;            // nanoseconds
constexpr u64 kInstructionsPerSecond = 5'000'000; // so that a busy machine does not make a computation seem a wait
constexpr u64 kDeviceWaitSeconds = 10, kHostWaitSeconds = 60;

std::atomic<u64> lastWorkOfAnyLaunch{0};

u64 digestOf(const Wave& wave) {
    u64 digest = wave.mode;
    const auto add = [&](const void* bytes, size_t size) {
        digest = digest * 31 + std::hash<std::string_view>()({static_cast<const char*>(bytes), size});
    };
    add(wave.s.data(), sizeof wave.s);
    add(&wave.v[0], wave.vectorCount * sizeof(Register));
    add(&wave.v[kAccumulators], wave.accumulatorCount * sizeof(Register));
    add(wave.scratch.data(), wave.scratch.size());
    return digest;
}

template <class Predicate>
bool allLiveWaves(const std::list<Block>& blocks, Predicate holds) {
    for (const Block& block : blocks)
        for (const Wave& wave : block.waves)
            if (wave.state != Wave::Ended && !holds(wave)) return false;
    return true;
}

bool isFrozen(const Wave& wave) { return wave.watch.repeats || (!wave.watch.hasRun && wave.state == Wave::AtBarrier); }

} // namespace

void Watchdog::compare(Wave& wave) {
    Watch& watch = wave.watch;
    watch.repeats = digestOf(wave) == watch.digest;
    if (watch.repeats || --watch.comparisonsLeft == 0) watch.pc = 0;
}

void Watchdog::startWatching(std::list<Block>& blocks) {
    m_isWatching = true;
    m_grid.memory.forgetUses();
    for (Block& block : blocks)
        for (Wave& wave : block.waves)
            if (wave.state != Wave::Ended) wave.watch = {wave.pc, digestOf(wave), kComparisons};
}

// The host or another launch can change global memory at any time, so a wait on that only ends by a time limit. A wave
// that polls and also computes may end by itself, so it is not slowed down.
Watchdog::Verdict Watchdog::judgeWait(bool areAllFrozen) {
    m_reason = "every wave waits for another, in a loop that changes nothing";
    if (areAllFrozen && !m_grid.memory.hasUsedAny()) return Stuck;
    const u64 now = nanoseconds();
    if (m_waitingSince == 0) m_waitingSince = now;
    const u64 seconds =
        settings().waitSeconds.value_or(m_grid.memory.hasUsedHostMemory() ? kHostWaitSeconds : kDeviceWaitSeconds);
    const bool isOver = now >= std::max(m_waitingSince, lastWorkOfAnyLaunch.load()) + seconds * kSecond;
    if (areAllFrozen && !isOver) return Waiting;
    if (!areAllFrozen && (!isOver || m_quietInstructions < seconds * kInstructionsPerSecond)) return Working;
    m_reason = orochi::concat("every wave has waited for ", seconds, " s on memory that nothing changed",
                              areAllFrozen ? "" : ", unless it computes that long with no store",
                              " (--wait or SIMULATED_GPU_WAIT_SECONDS sets this limit)");
    return Stuck;
}

Watchdog::Verdict Watchdog::check(std::list<Block>& blocks, u64 instructions) {
    m_quietInstructions += instructions;
    if (m_grid.changes != m_changes || m_nextLook == 0) {
        m_changes = m_grid.changes;
        m_quietInstructions = m_waitingSince = 0;
        m_nextLook = kFirstLook;
        m_isWatching = false;
    }
    const bool areAllWaiting =
        m_isWatching && allLiveWaves(blocks, [](const Wave& wave) { return isFrozen(wave) || wave.watch.polls; });
    if (areAllWaiting) {
        const Verdict verdict = judgeWait(allLiveWaves(blocks, isFrozen));
        // A wave may have been released and be computing since, so what was seen is not trusted for long.
        if (m_quietInstructions >= m_nextLook && verdict != Stuck) {
            m_nextLook = m_quietInstructions + kFirstLook;
            startWatching(blocks);
        }
        return verdict;
    }
    if (m_quietInstructions >= m_nextLook) {
        m_nextLook = 2 * m_quietInstructions;
        m_waitingSince = 0;
        startWatching(blocks);
    }
    if (m_waitingSince == 0) lastWorkOfAnyLaunch = nanoseconds();
    return Working;
}

} // namespace simulator
