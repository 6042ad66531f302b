// Runs one block at a time on one OS thread. A thread of the block gets a fiber of its own only when it must wait.
#pragma once

#include "../core/faults.h"
#include "../random.h"
#include "../textures/texture.h"
#include "checker.h"
#include "fiber.h"

#include <chrono>
#include <deque>

namespace orochi::host {

class BlockRunner final : oro_host::Block, FaultHandler {
public:
    BlockRunner();

    void startLaunch(Grid& grid);
    void run(uint64_t blockNumber, uint64_t seed);
    void endLaunch();

private:
    using Mask = oro_host::Mask;
    using Clock = std::chrono::steady_clock;
    static constexpr unsigned kThreads = oro_host::kMaxBlockSize;

    struct alignas(64) Thread {
        void* context; ///< where it goes on
        Mask site;     ///< equal for threads that wait at one place
        Mask lanes, value;
        Mask caller;        ///< in the checking mode, equal for threads that came to a meeting by the same calls
        const Place* place; ///< null in a module that does not track its lanes
        oro_host::Meeting meeting;
    };

    struct Wave {
        Mask meeting, atBarrier, yielded;
        Mask leaders;       ///< the first lane that came to each meeting
        Mask askingForMask; ///< the lanes that wait in __activemask
        Clock::time_point heldSince;
        uint64_t blocksFinishedThen;
        unsigned char leaderOf[64];
        Mask groups[64]; ///< the lanes at each leader's meeting
        Mask values[64];
    };

    // What a module calls.
    template <bool IsChecked>
    static oro_host::BarrierCount onBarrier(Block* block, unsigned thread, Mask site, bool predicate);
    template <bool IsChecked>
    static const oro_host::Meeting* onMeet(Block* block, unsigned thread, Mask site, Mask lanes, Mask value);
    template <bool IsChecked>
    static const oro_host::Meeting* onMeetHere(Block* block, unsigned thread, const oro_host::Loop* loop, Mask value,
                                               bool asksForMask);
    static void onYield(Block* block, unsigned thread);
    static void onYieldHere(Block* block, unsigned thread, const oro_host::Loop* loop);
    static void onGridBarrier(Block* block, unsigned thread);
    static void onAbort(Block* block, const char* expression, const char* file, int line);
    static void onFetch(Block* block, const void* handle, const oro_host::TextureFetch* fetch, oro_host::Texel* texel);
    static void onSurface(Block* block, const void* handle, const oro_host::SurfaceAccess* access);
    static void runFiber(void* runner);

    unsigned laneOf(unsigned thread) const { return thread & ((1U << m_waveShift) - 1); }
    void suspend(unsigned thread, Mask Wave::*state);
    void suspend(unsigned thread, Mask Wave::*state, const Frame& frame);
    void arrive(unsigned thread, Mask site, Mask lanes, Mask value);
    void* const* chooseNext();
    void* const* freshFiber();
    bool refillReady();
    bool releaseMeetings(unsigned wave);
    bool releaseYielded();
    bool releaseBarrier();
    void releaseGroup(unsigned wave, Mask group);
    void makeReady(unsigned wave, Mask lanes);
    size_t earliestOf(const Thread* const* threads, size_t threadCount) const;
    bool waitsForYielded(unsigned wave, Mask group);

    const Texture& textureOf(const void* handle, const Frame& frame);
    void onFault(hipError_t error, const std::string& what, const void* code) override;
    /// These two end the launch from inside one of its threads, and never return.
    void fail(const Failure& failure);
    void failInThread(hipError_t error, const std::string& what, const Frame& frame);
    /// Whether it is a failure.
    bool record(const Failure& failure);
    std::string describeWait(unsigned thread) const;

    const unsigned m_waveShift;
    const bool m_isHostile;
    Grid* m_grid = nullptr;
    const ihipModule_t* m_module = nullptr;
    char* m_storage = nullptr;
    std::unique_ptr<Checker> m_ownChecker;
    Checker* m_checker = nullptr; ///< null unless the module is checked
    std::pair<const void*, std::shared_ptr<const Texture>> m_textures[61];
    Random m_random{};
    unsigned m_waveCount = 0, m_currentWave = 0, m_releases = 0;
    unsigned m_readyNext = 0, m_readyCount = 0, m_waitingCount = 0;
    uint64_t m_gridBarriersPassed = 0;
    oro_host::BarrierCount m_barrierCount{}, m_barrierResult{};

    void* m_worker = nullptr;
    void* m_fresh = nullptr;
    std::deque<Fiber> m_fibers;
    size_t m_fibersInUse = 0;
    oro_host::Index m_order[kThreads]{};
    unsigned short m_ready[kThreads]{};
    Thread m_threads[kThreads]{};
    Wave m_waves[kThreads / 32]{};
};

} // namespace orochi::host
