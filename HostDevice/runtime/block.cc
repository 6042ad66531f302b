#include "block.h"

#include "../settings.h"

#include <pthread.h>

#include <algorithm>
#include <thread>
#include <tuple>
#include <utility>

namespace orochi::host {
namespace {

using oro_host::Index;
using oro_host::Site;

// A key, because a signal handler reads it on any thread, where a first use of thread_local would allocate.
pthread_key_t activeRunnerKey() {
    static const pthread_key_t key = [] {
        pthread_key_t made{};
        pthread_key_create(&made, nullptr);
        return made;
    }();
    return key;
}

// A wave keeps running while it can, which is kind to the cache, but not so long that it starves one it waits for.
constexpr unsigned kReleasesPerTurn = 256;

unsigned lowestLane(oro_host::Mask lanes) { return static_cast<unsigned>(__builtin_ctzll(lanes)); }

Index indexOf(uint64_t number, Index size) {
    if (number < size.x) return {static_cast<unsigned>(number), 0, 0};
    return {static_cast<unsigned>(number % size.x), static_cast<unsigned>(number / size.x % size.y),
            static_cast<unsigned>(number / size.x / size.y)};
}

std::string describeIndex(Index index) { return concat('(', index.x, ", ", index.y, ", ", index.z, ')'); }

// Lanes that have parted join again at the earliest point they all reach, so those that lag run first. That is
// source order, except where lanes may have come round a loop or be in another function: there the deeper site lags.
bool lags(Site a, Site b) {
    const bool isUnordered = a.function != b.function || (a.region != 0 && a.region == b.region);
    return isUnordered && a.nesting != b.nesting ? a.nesting > b.nesting : a.position < b.position;
}

} // namespace

BlockRunner::BlockRunner()
    : Block{}, m_waveShift(settings().waveSize == 64 ? 6 : 5), m_isHostile(settings().hostileSeed.has_value()) {
    barrier = onBarrier;
    meet = onMeet;
    yield = onYield;
    gridBarrier = onGridBarrier;
    abort = onAbort;
    order = m_order;
    activeRunnerKey();
    catchKernelFaults();
}

BlockRunner* BlockRunner::active() { return static_cast<BlockRunner*>(pthread_getspecific(activeRunnerKey())); }

void BlockRunner::prepare(Grid& grid) {
    m_grid = &grid;
    gridSize = grid.size;
    blockSize = grid.blockSize;
    arguments = reinterpret_cast<const char*>(grid.arguments.data());
    count = blockSize.x * blockSize.y * blockSize.z;
    m_waveCount = ((count - 1) >> m_waveShift) + 1;
    for (unsigned thread = 0; thread < count; ++thread) m_order[thread] = indexOf(thread, blockSize);
    // A failed launch leaves threads waiting.
    for (Wave& wave : m_waves) wave.meeting = wave.atBarrier = wave.yielded = 0;
    m_readyNext = m_readyCount = m_waitingCount = 0;
    m_barrierCount = {};
}

void BlockRunner::run(uint64_t blockNumber, uint64_t seed) {
    blockIndex = indexOf(blockNumber, gridSize);
    next = m_currentWave = m_releases = 0;
    m_fibersInUse = m_gridBarriersPassed = 0;
    if (m_isHostile) {
        m_random = {seed};
        for (unsigned thread = 0; thread < count; ++thread) m_order[thread] = indexOf(thread, blockSize);
        m_random.shuffle(m_order, count);
        m_grid->kernel->module->poisonSharedMemory(m_grid->dynamicSharedBytes);
    }
    pthread_setspecific(activeRunnerKey(), this);
    oroHostSwitch(&m_worker, freshFiber());
    pthread_setspecific(activeRunnerKey(), nullptr);
}

void BlockRunner::runFiber(void* runner) {
    auto& self = *static_cast<BlockRunner*>(runner);
    self.m_grid->kernel->entry->run(&self);
    void* ended = nullptr;
    oroHostSwitch(&ended, self.chooseNext());
}

void* const* BlockRunner::freshFiber() {
    if (m_fibersInUse == m_fibers.size() && !m_fibers.emplace_back(m_fibersInUse).hasStack()) {
        m_fibers.pop_back();
        record(hipErrorOutOfMemory, "there is no memory for another thread's stack");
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
    m_waves[thread >> m_waveShift].*state |= Mask{1} << (thread & ((1U << m_waveShift) - 1));
    ++m_waitingCount;
    oroHostSwitch(&m_threads[thread].context, successor ? &successor : chooseNext());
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
    return true;
}

void BlockRunner::makeReady(unsigned wave, Mask lanes) {
    for (; lanes != 0; lanes &= lanes - 1, --m_waitingCount)
        m_ready[m_readyCount++] = static_cast<unsigned short>(wave << m_waveShift | lowestLane(lanes));
}

oro_host::Mask BlockRunner::lanesLike(unsigned wave, unsigned lane) const {
    const Thread* const threads = &m_threads[wave << m_waveShift];
    Mask group = m_waves[wave].meeting;
    if (!m_waves[wave].hasParted) return group;
    for (Mask rest = group; rest != 0; rest &= rest - 1) {
        const Thread& other = threads[lowestLane(rest)];
        if (other.site != threads[lane].site || other.lanes != threads[lane].lanes) group &= ~(rest & ~(rest - 1));
    }
    return group;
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
    state.meeting &= ~group;
    makeReady(wave, group);
}

bool BlockRunner::releaseMeetings(unsigned wave) {
    const Thread* const threads = &m_threads[wave << m_waveShift];
    const Wave& state = m_waves[wave];
    const Mask alive = state.meeting | state.atBarrier | state.yielded;
    Mask lagging = 0;
    for (Mask rest = state.meeting; rest != 0;) {
        const Thread& first = threads[lowestLane(rest)];
        const Mask group = lanesLike(wave, lowestLane(rest));
        rest &= ~group;
        if (first.lanes == 0) {
            if (lagging == 0 || lags(Site::unpack(first.site), Site::unpack(threads[lowestLane(lagging)].site)))
                lagging = group;
        } else if ((first.lanes & alive & ~group) == 0) {
            releaseGroup(wave, group);
        }
    }
    // Without a mask, wait for lanes that may still be on their way here.
    if (m_readyCount == 0 && lagging != 0 && state.yielded == 0) releaseGroup(wave, lagging);
    return m_readyCount != 0;
}

bool BlockRunner::releaseYielded() {
    const unsigned before = m_readyCount;
    for (unsigned wave = 0; wave < m_waveCount; ++wave) makeReady(wave, std::exchange(m_waves[wave].yielded, 0));
    // They may be waiting for another block, whose worker may need this core.
    if (m_readyCount != before) std::this_thread::yield();
    return m_readyCount != before;
}

// As on a GPU, threads that have ended are not waited for.
bool BlockRunner::releaseBarrier() {
    for (unsigned wave = 0; wave < m_waveCount; ++wave) {
        if (m_waves[wave].meeting == 0) continue;
        const unsigned thread = wave << m_waveShift | lowestLane(m_waves[wave].meeting);
        record(hipErrorLaunchFailure,
               concat("a wave operation can never complete: ", describeThread(thread), " waits with the mask 0x",
                      hexadecimal(m_threads[thread].lanes), " for lanes that wait elsewhere"));
        return false;
    }
    for (unsigned wave = 0; wave < m_waveCount; ++wave) makeReady(wave, std::exchange(m_waves[wave].atBarrier, 0));
    const unsigned short* const stray = std::find_if(m_ready, m_ready + m_readyCount, [this](unsigned thread) {
        return m_threads[thread].site != m_threads[m_ready[0]].site;
    });
    if (stray != m_ready + m_readyCount) {
        record(hipErrorLaunchFailure, concat("a barrier can never complete: ", describeThread(m_ready[0]), " and ",
                                             describeThread(*stray), " wait at different ones"));
        return false;
    }
    m_barrierResult = std::exchange(m_barrierCount, {});
    return true;
}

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
    self.suspend(thread, &Wave::atBarrier);
    return self.m_barrierResult;
}

const oro_host::Meeting* BlockRunner::onMeet(Block* block, unsigned thread, Mask site, Mask lanes, Mask value) {
    auto& self = *static_cast<BlockRunner*>(block);
    Thread& state = self.m_threads[thread];
    state.site = site;
    state.lanes = lanes;
    state.value = value;
    Wave& wave = self.m_waves[thread >> self.m_waveShift];
    if (wave.meeting == 0) std::tie(wave.site, wave.lanes, wave.hasParted) = std::tuple(site, lanes, false);
    wave.hasParted |= wave.site != site || wave.lanes != lanes;
    self.suspend(thread, &Wave::meeting);
    return &state.meeting;
}

void BlockRunner::onYield(Block* block, unsigned thread) {
    static_cast<BlockRunner*>(block)->suspend(thread, &Wave::yielded);
}

void BlockRunner::onGridBarrier(Block* block, unsigned thread) {
    auto& self = *static_cast<BlockRunner*>(block);
    Grid& grid = *self.m_grid;
    if (!grid.isCooperative)
        self.fail(hipErrorLaunchFailure, "a grid barrier can never complete: the launch is not cooperative");
    const uint64_t everyone = ++self.m_gridBarriersPassed * grid.blockCount();
    for (++grid.gridBarrierArrivals; grid.gridBarrierArrivals < everyone; onYield(block, thread))
        if (grid.blocksFinished != 0 && grid.gridBarrierArrivals < everyone)
            self.fail(hipErrorLaunchFailure, "a grid barrier can never complete: another block has ended");
}

void BlockRunner::onAbort(Block* block, const char* expression, const char* file, int line) {
    auto& self = *static_cast<BlockRunner*>(block);
    if (!expression) self.fail(hipErrorLaunchFailure, "a thread trapped");
    self.fail(hipErrorAssert,
              concat("assertion failed: ", expression, line != 0 ? concat(", at ", file, ':', line) : ""));
}

void BlockRunner::fail(hipError_t error, const std::string& what) {
    record(error, what);
    void* abandoned = nullptr;
    oroHostSwitch(&abandoned, &m_worker);
}

void BlockRunner::record(hipError_t error, const std::string& what) {
    if (m_grid->hasFailed.exchange(true)) return;
    m_grid->failure = {error,
                       concat("kernel ", m_grid->kernel->name, ", block ", describeIndex(blockIndex), ": ", what)};
}

std::string BlockRunner::describeThread(unsigned thread) const {
    return "thread " + describeIndex(indexOf(thread, blockSize));
}

} // namespace orochi::host
