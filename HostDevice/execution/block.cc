#include "block.h"

#include "../image.h"
#include "../settings.h"

#include <algorithm>
#include <cstring>
#include <thread>
#include <utility>

namespace orochi::host {
namespace {

// A wave keeps running while it can, which is kind to the cache, but not so long that it starves one it waits for.
constexpr unsigned kReleasesPerTurn = 256;

constexpr std::chrono::seconds kLongestWaitForMask{2};

unsigned lowestLane(oro_host::Mask lanes) { return static_cast<unsigned>(__builtin_ctzll(lanes)); }

} // namespace

BlockRunner::BlockRunner()
    : Block{}, m_waveShift(settings().waveSize == 64 ? 6 : 5), m_isHostile(settings().hostileSeed.has_value()) {
    yield = onYield;
    gridBarrier = onGridBarrier;
    abort = onAbort;
    yieldHere = onYieldHere;
    fetch = onFetch;
    accessSurface = onSurface;
    order = m_order;
    prepareForFaults();
}

void BlockRunner::startLaunch(Grid& grid) {
    const Launch& launch = grid.launch;
    m_grid = &grid;
    m_module = launch.kernel->module;
    gridSize = launch.size;
    blockSize = launch.blockSize;
    arguments = reinterpret_cast<const char*>(launch.arguments.data());
    count = blockSize.x * blockSize.y * blockSize.z;
    currentThread = nullptr;
    m_waveCount = ((count - 1) >> m_waveShift) + 1;
    for (unsigned thread = 0; thread < count; ++thread) m_order[thread] = indexOf(thread, blockSize);
    // A failed launch leaves threads waiting.
    for (Wave& wave : m_waves) {
        wave.meeting = wave.atBarrier = wave.yielded = wave.leaders = wave.askingForMask = 0;
        wave.heldSince = {};
    }
    m_readyNext = m_readyCount = m_waitingCount = 0;
    m_barrierCount = {};

    m_storage = m_isHostile || m_module->isChecked ? m_module->threadLocalStorage() : nullptr;
    if (m_module->isChecked && !m_ownChecker)
        m_ownChecker = std::make_unique<Checker>(m_waveShift, [this](const Failure& failure) { fail(failure); });
    checks = m_checker = m_module->isChecked ? m_ownChecker.get() : nullptr;
    if (m_checker) m_checker->startLaunch(launch, m_storage);
    barrier = m_checker ? onBarrier<true> : onBarrier<false>;
    meet = m_checker ? onMeet<true> : onMeet<false>;
    meetHere = m_checker ? onMeetHere<true> : onMeetHere<false>;
}

void BlockRunner::endLaunch() {
    for (auto& texture : m_textures) texture = {};
}

void BlockRunner::run(uint64_t blockNumber, uint64_t seed) {
    blockIndex = indexOf(blockNumber, gridSize);
    next = m_currentWave = m_releases = 0;
    m_fibersInUse = m_gridBarriersPassed = 0;
    if (m_isHostile) {
        m_random = {seed};
        for (unsigned thread = 0; thread < count; ++thread) m_order[thread] = indexOf(thread, blockSize);
        m_random.shuffle(m_order, count);
    }
    for (size_t i = 0; m_storage && i < m_module->sharedVariables.size(); ++i) {
        const ihipModule_t::Variable& variable = m_module->sharedVariables[i];
        std::memset(m_storage + variable.offset, kPoison,
                    variable.symbol == kDynamicShared ? m_grid->launch.dynamicSharedBytes : variable.size);
    }
    if (m_checker) m_checker->startBlock();
    setFaultHandler(this);
    oroHostSwitch(&m_worker, freshFiber());
    setFaultHandler(nullptr);
    if (m_checker && !m_grid->hasFailed) record(m_checker->settle());
}

void BlockRunner::runFiber(void* runner) {
    auto& self = *static_cast<BlockRunner*>(runner);
    if (self.m_checker) self.m_checker->stack = self.m_fibers[self.m_fibersInUse - 1].stack();
    self.m_grid->launch.kernel->entry->run(&self);
    void* ended = nullptr;
    oroHostSwitch(&ended, self.chooseNext());
}

void* const* BlockRunner::freshFiber() {
    if (m_fibersInUse == m_fibers.size() && !m_fibers.emplace_back(m_fibersInUse).hasStack()) {
        m_fibers.pop_back();
        record({hipErrorOutOfMemory, "there is no memory for another thread's stack"});
        return &m_worker;
    }
    m_fresh = m_fibers[m_fibersInUse++].restart(runFiber, this);
    return &m_fresh;
}

void* const* BlockRunner::chooseNext() {
    if (next < count) return freshFiber();
    if (m_readyNext == m_readyCount && !refillReady()) return &m_worker;
    return &m_threads[m_ready[m_readyNext++]].context;
}

inline void BlockRunner::suspend(unsigned thread, Mask Wave::*state) {
    // The usual successor is read before anything is written, or the loads might wait for the stores.
    void* const successor = m_readyNext != m_readyCount ? m_threads[m_ready[m_readyNext++]].context : nullptr;
    m_waves[thread >> m_waveShift].*state |= Mask{1} << laneOf(thread);
    ++m_waitingCount;
    oroHostSwitch(&m_threads[thread].context, successor ? &successor : chooseNext());
}

inline void BlockRunner::suspend(unsigned thread, Mask Wave::*state, const Frame& frame) {
    if (m_checker) m_checker->suspendThread(frame);
    suspend(thread, state);
    if (m_checker) m_checker->resumeThread(thread);
}

// Every thread has ended or is waiting. Releases some, unless the block is finished or stuck.
bool BlockRunner::refillReady() {
    m_readyNext = m_readyCount = 0;
    if (m_waitingCount == 0 || m_grid->hasFailed) return false;
    const bool isTurnOver = ++m_releases % kReleasesPerTurn == 0;
    if (m_isHostile) m_currentWave = static_cast<unsigned>(m_random() % m_waveCount);
    if (isTurnOver) ++m_currentWave;
    for (unsigned tried = 0; tried < m_waveCount; ++tried, ++m_currentWave)
        if (releaseMeetings(m_currentWave %= m_waveCount)) break;
    if (m_readyCount == 0 || isTurnOver) releaseYielded();
    if (m_readyCount == 0 && !releaseBarrier()) return false;
    if (m_isHostile) m_random.shuffle(m_ready, m_readyCount);
    return !m_grid->hasFailed;
}

void BlockRunner::makeReady(unsigned wave, Mask lanes) {
    for (; lanes != 0; lanes &= lanes - 1, --m_waitingCount)
        m_ready[m_readyCount++] = static_cast<unsigned short>(wave << m_waveShift | lowestLane(lanes));
}

void BlockRunner::releaseGroup(unsigned wave, Mask group) {
    Thread* const threads = &m_threads[wave << m_waveShift];
    Wave& state = m_waves[wave];
    Mask nonzero = 0;
    for (Mask rest = group; rest != 0; rest &= rest - 1) {
        const unsigned lane = lowestLane(rest);
        state.values[lane] = threads[lane].value;
        nonzero |= Mask{threads[lane].value != 0} << lane;
    }
    for (Mask rest = group; rest != 0; rest &= rest - 1)
        threads[lowestLane(rest)].meeting = {group, nonzero, state.values};
    for (Mask rest = m_checker && threads[lowestLane(group)].lanes != 0 ? group : 0; rest != 0; rest &= rest - 1) {
        if (threads[lowestLane(rest)].caller == threads[lowestLane(group)].caller) continue;
        record({hipErrorLaunchFailure, concat("lanes meet in two different calls, which AMD's GPUs cannot do: ",
                                              describeWait(wave << m_waveShift | lowestLane(group)), ", and ",
                                              describeWait(wave << m_waveShift | lowestLane(rest)))});
        break;
    }
    if (m_checker) record(m_checker->passMeeting(wave, group, threads[lowestLane(group)].lanes));
    state.meeting &= ~group;
    state.leaders &= ~group;
    state.askingForMask &= ~group;
    state.heldSince = {};
    makeReady(wave, group);
}

size_t BlockRunner::earliestOf(const Thread* const* threads, size_t threadCount) const {
    if (threadCount == 1) return 0;
    if (m_module->abiVersion == 1) {
        const auto isFirst = [](const Thread* a, const Thread* b) {
            return isEarlier(oro_host::Site::unpack(a->site), oro_host::Site::unpack(b->site));
        };
        return static_cast<size_t>(std::min_element(threads, threads + threadCount, isFirst) - threads);
    }
    const Place* places[64];
    std::transform(threads, threads + threadCount, places, [](const Thread* thread) { return thread->place; });
    return host::earliestOf(places, threadCount, *m_module);
}

// A lane that gave way may still be on its way to the group. But it may also spin until the group has gone on, which
// NVIDIA's GPUs allow: there __activemask gives whichever lanes are present.
bool BlockRunner::waitsForYielded(unsigned wave, Mask group) {
    const Thread* const threads = &m_threads[wave << m_waveShift];
    Wave& state = m_waves[wave];
    bool isAnyBehind = false;
    for (Mask rest = state.yielded; rest != 0 && !isAnyBehind; rest &= rest - 1) {
        const Thread* const pair[] = {&threads[lowestLane(group)], &threads[lowestLane(rest)]};
        isAnyBehind = !pair[1]->place || earliestOf(pair, 2) == 1;
    }
    if (!isAnyBehind || (state.askingForMask & group) == 0) return isAnyBehind;
    if (state.heldSince == Clock::time_point() || (m_checker && state.blocksFinishedThen != m_grid->blocksFinished)) {
        state.heldSince = Clock::now();
        state.blocksFinishedThen = m_grid->blocksFinished;
    }
    if (Clock::now() - state.heldSince > kLongestWaitForMask) m_grid->partsSpinningLanes = true;
    if (m_grid->partsSpinningLanes && m_checker)
        record({hipErrorLaunchFailure,
                concat("a lane spins until another of its wave goes on, which never happens on AMD's GPUs: ",
                       describeWait(wave << m_waveShift | lowestLane(state.yielded)), ", and ",
                       describeWait(wave << m_waveShift | lowestLane(group)))});
    return !m_grid->partsSpinningLanes;
}

// Lanes that have parted join again at the earliest point that they all reach, so those that lag run first.
bool BlockRunner::releaseMeetings(unsigned wave) {
    const Thread* const threads = &m_threads[wave << m_waveShift];
    const Wave& state = m_waves[wave];
    const Mask alive = state.meeting | state.atBarrier | state.yielded;
    Mask groups[64];
    const Thread* leaders[64];
    size_t unmasked = 0;
    for (Mask rest = state.meeting; rest != 0;) {
        const Thread& first = threads[lowestLane(rest)];
        const Mask group = state.groups[state.leaderOf[lowestLane(rest)]];
        rest &= ~group;
        if (first.lanes == 0) {
            groups[unmasked] = group;
            leaders[unmasked++] = &first;
        } else if ((first.lanes & alive & ~group) == 0) {
            releaseGroup(wave, group);
        }
    }
    const Mask lagging = m_readyCount == 0 && unmasked != 0 ? groups[earliestOf(leaders, unmasked)] : 0;
    if (lagging != 0 && !waitsForYielded(wave, lagging)) releaseGroup(wave, lagging);
    return m_readyCount != 0;
}

bool BlockRunner::releaseYielded() {
    const unsigned before = m_readyCount;
    for (unsigned wave = 0; wave < m_waveCount; ++wave) makeReady(wave, std::exchange(m_waves[wave].yielded, 0));
    // They may be waiting for another block, whose worker may need this core.
    if (m_readyCount != before) std::this_thread::yield();
    if (m_readyCount != before && m_checker) record(m_checker->settle());
    return m_readyCount != before;
}

// As on a GPU, threads that have ended are not waited for.
bool BlockRunner::releaseBarrier() {
    for (unsigned wave = 0; wave < m_waveCount; ++wave) {
        if (m_waves[wave].meeting == 0) continue;
        const unsigned thread = wave << m_waveShift | lowestLane(m_waves[wave].meeting);
        return !record({hipErrorLaunchFailure,
                        concat("a wave operation can never complete: ", describeWait(thread), ", with the mask 0x",
                               hexadecimal(m_threads[thread].lanes), ", for lanes that wait elsewhere")});
    }
    for (unsigned wave = 0; wave < m_waveCount; ++wave) makeReady(wave, std::exchange(m_waves[wave].atBarrier, 0));
    const unsigned short* const stray = std::find_if(m_ready, m_ready + m_readyCount, [this](unsigned thread) {
        return m_threads[thread].site != m_threads[m_ready[0]].site;
    });
    if (stray != m_ready + m_readyCount)
        return !record({hipErrorLaunchFailure, concat("a barrier can never complete: ", describeWait(m_ready[0]),
                                                      ", and ", describeWait(*stray), ", at another one")});
    m_barrierResult = std::exchange(m_barrierCount, {});
    return !m_checker || !record(m_checker->passBarrier(m_ready[0]));
}

template <bool IsChecked>
oro_host::BarrierCount BlockRunner::onBarrier(Block* block, unsigned thread, Mask site, bool predicate) {
    auto& self = *static_cast<BlockRunner*>(block);
    // A wave's stacks stay in the nearest cache, and a block's do not.
    const auto* later =
        static_cast<const char*>(self.m_threads[self.m_ready[(self.m_readyNext + 2) % kThreads]].context);
    __builtin_prefetch(later);
    __builtin_prefetch(later + 64);
    self.m_threads[thread].site = site;
    ++self.m_barrierCount.arrived;
    self.m_barrierCount.nonzero += predicate ? 1 : 0;
    if constexpr (IsChecked) {
        // A helper's barrier is another one for each of its callers.
        const Place place = {ORO_CALLERS_FRAME, nullptr};
        self.m_threads[thread].site = place.fingerprint(*self.m_module);
        self.suspend(thread, &Wave::atBarrier, place.innermost);
    } else {
        self.suspend(thread, &Wave::atBarrier);
    }
    return self.m_barrierResult;
}

// As in suspend, the reading comes before the writing.
inline void BlockRunner::arrive(unsigned thread, Mask site, Mask lanes, Mask value) {
    Wave& wave = m_waves[thread >> m_waveShift];
    const unsigned lane = laneOf(thread);
    Thread* const threads = &m_threads[thread - lane];
    Mask rest = wave.leaders;
    while (rest != 0 && (threads[lowestLane(rest)].site != site || threads[lowestLane(rest)].lanes != lanes))
        rest &= rest - 1;
    const unsigned leader = rest != 0 ? lowestLane(rest) : lane;
    if (rest != 0) {
        wave.groups[leader] |= Mask{1} << lane;
    } else {
        wave.leaders |= wave.groups[leader] = Mask{1} << lane;
    }
    threads[lane].site = site;
    threads[lane].lanes = lanes;
    threads[lane].value = value;
    wave.leaderOf[lane] = static_cast<unsigned char>(leader);
}

template <bool IsChecked>
const oro_host::Meeting* BlockRunner::onMeet(Block* block, unsigned thread, Mask site, Mask lanes, Mask value) {
    auto& self = *static_cast<BlockRunner*>(block);
    self.arrive(thread, site, lanes, value);
    if constexpr (IsChecked) {
        const Place place = {ORO_CALLERS_FRAME, nullptr};
        self.m_threads[thread].caller = place.fingerprint(*self.m_module);
        self.suspend(thread, &Wave::meeting, place.innermost);
    } else {
        self.suspend(thread, &Wave::meeting);
    }
    return &self.m_threads[thread].meeting;
}

template <bool IsChecked>
const oro_host::Meeting* BlockRunner::onMeetHere(Block* block, unsigned thread, const oro_host::Loop* loop, Mask value,
                                                 bool asksForMask) {
    auto& self = *static_cast<BlockRunner*>(block);
    const Place place = {ORO_CALLERS_FRAME, loop};
    self.arrive(thread, place.fingerprint(*self.m_module), 0, value);
    self.m_threads[thread].place = &place;
    if (asksForMask) self.m_waves[thread >> self.m_waveShift].askingForMask |= Mask{1} << self.laneOf(thread);
    if constexpr (IsChecked)
        self.suspend(thread, &Wave::meeting, place.innermost);
    else
        self.suspend(thread, &Wave::meeting);
    return &self.m_threads[thread].meeting;
}

void BlockRunner::onYield(Block* block, unsigned thread) {
    auto& self = *static_cast<BlockRunner*>(block);
    self.m_threads[thread].place = nullptr;
    self.suspend(thread, &Wave::yielded, Frame{});
}

void BlockRunner::onYieldHere(Block* block, unsigned thread, const oro_host::Loop* loop) {
    auto& self = *static_cast<BlockRunner*>(block);
    const Place place = {ORO_CALLERS_FRAME, loop};
    const bool hasReturnedEarly = self.m_checker && self.m_checker->hasReturnedEarly;
    self.m_threads[thread].place = &place;
    self.suspend(thread, &Wave::yielded, place.innermost);
    if (hasReturnedEarly) self.m_checker->hasReturnedEarly = true;
}

void BlockRunner::onGridBarrier(Block* block, unsigned thread) {
    auto& self = *static_cast<BlockRunner*>(block);
    Grid& grid = *self.m_grid;
    if (!grid.launch.isCooperative)
        self.fail({hipErrorLaunchFailure, "a grid barrier can never complete: the launch is not cooperative"});
    const uint64_t everyone = ++self.m_gridBarriersPassed * grid.launch.blockCount();
    for (++grid.gridBarrierArrivals; grid.gridBarrierArrivals < everyone; onYield(block, thread))
        if (grid.blocksFinished != 0 && grid.gridBarrierArrivals < everyone)
            self.fail({hipErrorLaunchFailure, "a grid barrier can never complete: another block has ended"});
}

} // namespace orochi::host
