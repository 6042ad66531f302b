// The state of a launch: its waves, their blocks and the grid.
#pragma once

#include "global_memory.h"
#include "instruction.h"

#include <array>
#include <memory>

namespace simulator {

using Register = std::array<u32, 64>;
using Dim3 = std::array<u32, 3>;

struct Grid {
    GlobalMemory memory;
    u64 changes = 0;         ///< stores that changed shared or global memory, and waves that ended
    u64 barrierArrivals = 0; ///< at the hardware's barrier for a whole grid
    void (*interruptHost)() = nullptr;
};

/// What the watchdog has seen of a wave since it began to watch.
struct Watch {
    u64 pc = 0, digest = 0;
    unsigned comparisonsLeft = 0;
    u64 polledAddress = 0;
    bool hasRun = false, repeats = false, polls = false;
};

struct Block;

struct Wave {
    enum State { Running, Yielding, AtBarrier, Ended };

    State state = Running;
    unsigned lanes = 64, number = 0; ///< the latter within its block
    u64 pc = 0;                      ///< of the next instruction
    u64 cycles = 0;                  ///< a count of our own, so that a seed repeats
    u32 mode = 0;                    ///< the MODE register
    u32 indexedOperands = 0;         ///< those that M0 is added to, as bits: three sources, then the destination
    u64 awaitedBarrier = 0, awaitedArrivals = 0;
    std::array<u32, kScalarRegisters> s{};
    std::unique_ptr<Register[]> v;
    unsigned vectorCount = 0, accumulatorCount = 0;
    std::vector<u8> scratch;
    u32 scratchPerLane = 0;
    Watch watch;
    Block* block = nullptr;
    Grid* grid = nullptr;

    u64 pair(unsigned at) const { return s[at] | u64{s[at + 1]} << 32; }
    u64 mask(unsigned at) const { return lanes == 64 ? pair(at) : s[at]; }
    u64 exec() const { return mask(kExec); }
    u64 pairOfLane(unsigned at, unsigned lane) const { return v[at][lane] | u64{v[at + 1][lane]} << 32; }

    void setScalar(unsigned at, u64 value, bool isWide) {
        if (at == kNull) return;
        s[at] = u32(value);
        if (isWide) s[at + 1] = u32(value >> 32);
    }
    void setMask(unsigned at, u64 value) { setScalar(at, value, lanes == 64); }
};

struct Block {
    Dim3 id{}, size{};
    std::vector<u8> shared;
    std::vector<Wave> waves;
    unsigned liveWaves = 0, barrierArrivals = 0;
    u64 barriersPassed = 0;

    /// A wave that has ended is not waited for.
    void openBarrierIfFull() {
        if (barrierArrivals == 0 || barrierArrivals < liveWaves) return;
        barrierArrivals = 0;
        ++barriersPassed;
        for (Wave& wave : waves)
            if (wave.state == Wave::AtBarrier) wave.state = Wave::Running;
    }
};

/// A Stop that one lane caused.
struct LaneStop {
    std::string reason;
    unsigned lane;
};

template <class Visit>
void forLanes(u64 mask, Visit visit) {
    for (; mask != 0; mask &= mask - 1) visit(unsigned(__builtin_ctzll(mask)));
}

/// Copies the lanes that a mask names, in a form that the host's compiler turns into vector code.
inline void storeUnderMask(Register& to, const Register& from, u64 active, u32 bits = ~0U) {
    for (size_t first = 0; active != 0; active >>= 32, first += 32) {
        u32 blended[32];
        for (u32 l = 0; l < 32; ++l) {
            const u32 taken = (0 - (u32(active) >> l & 1)) & bits;
            blended[l] = (from[first + l] & taken) | (to[first + l] & ~taken);
        }
        std::memcpy(&to[first], blended, sizeof blended);
    }
}

} // namespace simulator
