#include "race_checker.h"

#include "../core/allocations.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace orochi::host {
namespace {

using oro_host::Access;

// A stamp with this bit holds for the whole block, and one without it for one wave.
constexpr RaceChecker::Time kWholeBlock = 1ULL << 63U;

bool isAtomic(Access access) { return access >= Access::AtomicRead; }
bool reads(Access access) {
    return access != Access::Write && access != Access::VolatileWrite && access != Access::AtomicWrite;
}
bool writes(Access access) {
    return access != Access::Read && access != Access::VolatileRead && access != Access::AtomicRead;
}

} // namespace

void RaceChecker::startLaunch(const ihipModule_t& module, const char* storage) {
    const size_t words = module.threadLocalSize / 4 + 8;
    if (words > m_wordCapacity) {
        m_words.reset(static_cast<Cell*>(std::calloc(words, sizeof(Cell))));
        m_bytes.reset(static_cast<Cell*>(std::calloc(words * 4, sizeof(Cell))));
        m_wordCapacity = words;
    }
    m_storage = storage;
    m_stamps.assign(words, 0);
    for (const ihipModule_t::Variable& variable : module.privateVariables)
        std::fill_n(&m_stamps[variable.offset / 4], (variable.size + 3) / 4, oro_host::kNotShared);
    m_checks.stamps = m_stamps.data();
    m_checks.waveStamps = m_waveStamps;
}

void RaceChecker::startBlock() {
    m_suspect.reset();
    m_unwritten.reset();
    barrier();
    m_blockStart = m_now;
}

void RaceChecker::barrier() {
    for (unsigned wave = 0; wave < oro_host::kMaxBlockSize >> m_waveShift; ++wave) restamp(wave);
    m_lastBarrier = ++m_now;
    m_checks.blockStamp = m_now | kWholeBlock;
}

void RaceChecker::meet(unsigned wave, oro_host::Mask lanes) {
    const unsigned width = 1U << m_waveShift;
    Thread* const threads = &m_threads[wave << m_waveShift];
    restamp(wave);
    const bool isWhole = static_cast<unsigned>(__builtin_popcountll(lanes)) == width;
    if (isWhole) m_wholeWaves[wave] = m_now;
    Thread known{};
    for (unsigned lane = 0; lane < width; ++lane) {
        if ((lanes >> lane & 1U) == 0) continue;
        known.acquired = std::max(known.acquired, threads[lane].acquired);
        for (unsigned other = 0; !isWhole && other < width; ++other)
            known.lanes[other] = std::max(known.lanes[other], other == lane ? m_now : threads[lane].lanes[other]);
    }
    for (unsigned lane = 0; lane < width; ++lane) {
        if ((lanes >> lane & 1U) == 0) continue;
        threads[lane].acquired = known.acquired;
        if (!isWhole) std::copy_n(known.lanes, width, threads[lane].lanes);
    }
}

// It publishes all that the thread can see of its wave.
void RaceChecker::fence() {
    const unsigned wave = m_checks.thread >> m_waveShift;
    for (unsigned lane = 0; lane < 1U << m_waveShift; ++lane) {
        Time& released = m_threads[wave << m_waveShift | lane].released;
        released = std::max({released, m_wholeWaves[wave], m_threads[m_checks.thread].lanes[lane]});
    }
    m_threads[m_checks.thread].released = ++m_now;
}

bool RaceChecker::isOrdered(const Event& event) const {
    if (event.time < m_lastBarrier || event.thread == m_checks.thread) return true;
    const Thread& self = m_threads[m_checks.thread];
    const unsigned wave = m_checks.thread >> m_waveShift;
    if (unsigned{event.thread} >> m_waveShift == wave &&
        event.time < std::max(m_wholeWaves[wave], self.lanes[event.thread - (wave << m_waveShift)]))
        return true;
    return event.time < m_threads[event.thread].released && event.time < self.acquired;
}

const RaceChecker::Event* RaceChecker::conflictOf(const Cell& cell, const Event& event) const {
    if (!isOrdered(cell.write)) return &cell.write;
    for (const Event& read : cell.reads)
        if (writes(event.access) && !isOrdered(read)) return &read;
    for (const Event& update : cell.updates)
        if (event.access <= Access::Write && !isOrdered(update)) return &update;
    // Volatile accesses may be flags. But lanes that pass values through them without waiting rely on lockstep.
    const Event& peek = cell.volatileRead;
    const bool needsLockstep = event.access == Access::VolatileWrite && !isOrdered(peek) && !peek.isRepeated &&
                               unsigned{peek.thread} >> m_waveShift == m_checks.thread >> m_waveShift &&
                               m_threads[peek.thread].volatileWrite >= peek.time;
    return needsLockstep ? &peek : nullptr;
}

// Two threads are enough to conflict with any other, and best if they are in different waves.
void RaceChecker::keep(Event (&slots)[2], const Event& event) const {
    if (isOrdered(slots[0]))
        slots[0] = event;
    else if (isOrdered(slots[1]) || (slots[0].thread ^ slots[1].thread) >> m_waveShift == 0)
        slots[1] = event;
}

void RaceChecker::record(Cell& cell, const Event& event) {
    Event& peek = cell.volatileRead;
    if (event.access == Access::Read) keep(cell.reads, event);
    if (event.access == Access::Write) cell.write = event;
    if (event.access > Access::Write && writes(event.access)) keep(cell.updates, event);
    // A plain read that only gives an atomic its first guess is harmless.
    for (Event& read : cell.reads)
        if (isAtomic(event.access) && read.thread == m_checks.thread) read = {};
    const bool isOwnPeek = peek.thread == m_checks.thread && peek.time >= m_lastBarrier;
    if (event.access == Access::VolatileRead && isOrdered(peek)) (peek = event).isRepeated = isOwnPeek;
    if (event.access == Access::VolatileWrite && isOwnPeek) peek = {};
}

// A further read would add nothing.
RaceChecker::Time RaceChecker::stampFor(const Cell& cell) const {
    const auto& [first, second] = cell.reads;
    const bool hasOldValue = std::max({cell.write.time, cell.updates[0].time, cell.updates[1].time}) < m_lastBarrier;
    if (!hasOldValue || std::min(first.time, second.time) < m_lastBarrier || first.thread == second.thread) return 0;
    if ((first.thread ^ second.thread) >> m_waveShift != 0) return m_checks.blockStamp;
    return std::min(first.time, second.time) >= m_checks.waveStamp ? m_checks.waveStamp : 0;
}

std::optional<RaceChecker::Finding> RaceChecker::access(size_t offset, size_t size, Access access, Calls calls) {
    if (m_suspect && isAtomic(access) && m_suspect->finding.event.access == Access::Read &&
        m_suspect->finding.offset == offset)
        m_suspect.reset();
    if (const auto finding = m_suspect ? settle(false) : std::nullopt) return finding;
    const Event event = {m_now, calls, static_cast<uint16_t>(m_checks.thread), access, false};
    std::optional<Event> earlier;
    bool isWritten = false;
    const auto visit = [&](Cell& cell) {
        isWritten |= std::max(cell.write.time, cell.updates[0].time) >= m_blockStart;
        if (const Event* conflict = earlier ? nullptr : conflictOf(cell, event)) earlier = *conflict;
        record(cell, event);
    };
    for (size_t at = offset, end = offset + size; at < end;) {
        Cell& word = m_words[at / 4];
        if (word.splitAt != m_blockStart && at % 4 == 0 && end - at >= 4) {
            visit(word);
            m_stamps[at / 4] = access == Access::Read && !earlier ? stampFor(word) : 0;
            at += 4;
            continue;
        }
        if (std::exchange(word.splitAt, m_blockStart) != m_blockStart) std::fill_n(&m_bytes[at / 4 * 4], 4, word);
        m_stamps[at / 4] = 0;
        visit(m_bytes[at++]);
    }
    if (access == Access::VolatileWrite) m_threads[m_checks.thread].volatileWrite = m_now;
    if (access > Access::Write && access != Access::VolatileWrite) acquire();

    // The compiler may leave a store unchecked, so the poison must still be there too.
    const char* const bytes = m_storage + offset;
    if (!isWritten && reads(access) && !m_unwritten &&
        std::all_of(bytes, bytes + size, [](char byte) { return byte == static_cast<char>(kPoison); }))
        m_unwritten = {event, std::nullopt, offset};
    if (!earlier) return std::nullopt;
    const Finding finding = {event, earlier, offset};
    if (size > sizeof m_suspect->before || (!writes(access) && (access != Access::Read || !isAtomic(earlier->access))))
        return finding;
    m_suspect = {finding, size, {}};
    m_checks.hasDoubts = true;
    std::memcpy(m_suspect->before, bytes, size);
    return std::nullopt;
}

std::optional<RaceChecker::Finding> RaceChecker::settle(bool isBlockStopped) {
    m_checks.hasDoubts = false;
    // A write that leaves the value as it was cannot change a result.
    if (const std::optional<Suspect> suspect = std::exchange(m_suspect, std::nullopt)) {
        const Finding& finding = suspect->finding;
        if (!writes(finding.event.access) ||
            std::memcmp(suspect->before, m_storage + finding.offset, suspect->size) != 0)
            return finding;
    }
    return isBlockStopped ? std::exchange(m_unwritten, std::nullopt) : std::nullopt;
}

} // namespace orochi::host
