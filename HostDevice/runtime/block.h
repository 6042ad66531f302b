// Runs one block at a time on one OS thread. A thread of the block gets a fiber of its own only when it must wait.
#pragma once

#include "fiber.h"
#include "grid.h"

#include <deque>

namespace orochi::host {

/// SplitMix64, which unlike the standard generators is cheap to seed for every block.
struct Random {
    uint64_t state;

    uint64_t operator()() {
        uint64_t bits = state += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
        return bits ^ bits >> 31U;
    }

    template <class T>
    void shuffle(T* items, size_t count) {
        for (; count > 1; --count) std::swap(items[count - 1], items[(*this)() % count]);
    }
};

class BlockRunner : oro_host::Block {
public:
    BlockRunner();

    void prepare(Grid& grid);
    void run(uint64_t blockNumber, uint64_t seed);

    /// Ends the launch from inside one of its threads. Never returns.
    void fail(hipError_t error, const std::string& what);

    /// The runner whose kernel the calling OS thread is in, or null.
    static BlockRunner* active();

private:
    using Mask = oro_host::Mask;
    static constexpr unsigned kThreads = oro_host::kMaxBlockSize;

    struct alignas(64) Thread {
        void* context; ///< where it goes on
        Mask site, lanes, value;
        oro_host::Meeting meeting;
    };

    struct Wave {
        Mask meeting, atBarrier, yielded;
        Mask site, lanes; ///< of the first lane that came to a meeting
        bool hasParted;   ///< whether another came with others
        Mask values[64];
    };

    static oro_host::BarrierCount onBarrier(Block* block, unsigned thread, Mask site, bool predicate);
    static const oro_host::Meeting* onMeet(Block* block, unsigned thread, Mask site, Mask lanes, Mask value);
    static void onYield(Block* block, unsigned thread);
    static void onGridBarrier(Block* block, unsigned thread);
    static void onAbort(Block* block, const char* expression, const char* file, int line);
    static void runFiber(void* runner);

    void suspend(unsigned thread, Mask Wave::*state);
    void* const* chooseNext();
    void* const* freshFiber();
    bool refillReady();
    bool releaseMeetings(unsigned wave);
    bool releaseYielded();
    bool releaseBarrier();
    void releaseGroup(unsigned wave, Mask group);
    void makeReady(unsigned wave, Mask lanes);
    Mask lanesLike(unsigned wave, unsigned lane) const;
    void record(hipError_t error, const std::string& what);
    std::string describeThread(unsigned thread) const;

    const unsigned m_waveShift;
    const bool m_isHostile;
    Grid* m_grid = nullptr;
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

/// Makes a memory fault or an illegal instruction in a kernel end its launch, not the process.
void catchKernelFaults();

} // namespace orochi::host
