// What a memory instruction does, as the words of its name say it, and where its lanes' addresses lead.
#pragma once

#include "operands.h"

namespace simulator {

enum class Space { Scalar, Global, Flat, Scratch, Buffer, Shared };

struct Access {
    Space space;
    bool isLoad = false, isStore = false;
    std::string atomic{}; ///< the operation, if it is one
    char kind = 'u';      ///< or i, f, and h and g for pairs of halves and of bfloats
    unsigned bytes = 4;
    bool usesHalfRegister = false, usesHighHalf = false;
    unsigned pairStride = 0; ///< if it has two addresses, the items that a step of their offsets counts
    bool comparesFirst = false;
};

/// Empty if the name is not that of an access.
std::optional<Access> readAccess(const std::string& name);

/// Takes the modifiers that choose a cache policy, and returns whether they ask for a value that others may change.
bool takeCachePolicy(Modifiers& modifiers);

/// Stops the launch if the bytes are not the lane's to access.
inline u8* globalAt(Wave& wave, unsigned lane, u64 address, unsigned bytes, Range::Access access) {
    if (u8* place = wave.grid->memory.locate(address, bytes, access)) return place;
    throw LaneStop{GlobalMemory::explain(address, bytes, access), lane};
}

class Addressing {
public:
    /// `own` is the operand with the lane's part of the address. A scalar part is always among the last operands.
    Addressing(const Instruction& instruction, const Access& access, size_t own);

    /// Calls `visit(lane, bytes)` for each active lane.
    template <class Visit>
    void forEachLane(Wave& wave, i64 offset, Visit visit) const {
        const u64 common = commonPart(wave) + u64(offset);
        if (m_space == Space::Global)
            forLanes(wave.exec(),
                     [&](unsigned l) { visit(l, globalAt(wave, l, common + ownPart(wave, l), m_bytes, m_access)); });
        else if (m_space == Space::Shared)
            forLanes(wave.exec(), [&](unsigned l) { visit(l, sharedAt(wave, l, u32(common + ownPart(wave, l)))); });
        else
            forLanes(wave.exec(), [&](unsigned l) { visit(l, elsewhereAt(wave, l, common + ownPart(wave, l))); });
    }

private:
    u64 commonPart(const Wave& wave) const;
    u64 ownPart(const Wave& wave, unsigned lane) const {
        return m_ownWords == 2 ? wave.pairOfLane(m_own, lane) : m_ownWords == 1 ? wave.v[m_own][lane] : 0;
    }

    u8* sharedAt(Wave& wave, unsigned lane, u32 offset) const {
        std::vector<u8>& shared = wave.block->shared;
        if (u64{offset} + m_bytes > shared.size())
            stopOutside(lane, offset, "the block's shared memory", shared.size());
        return shared.data() + offset;
    }

    u8* elsewhereAt(Wave& wave, unsigned lane, u64 address) const;
    [[noreturn]] void stopOutside(unsigned lane, u32 offset, const char* memory, size_t size) const;

    Space m_space;
    unsigned m_bytes;
    Range::Access m_access;
    unsigned m_own = 0, m_ownWords = 0, m_descriptor = 0;
    Operand m_base;
};

/// For the watchdog: the wave has read a value that others may change.
inline void notePoll(Wave& wave, const u8* place) {
    Watch& watch = wave.watch;
    watch.polls |= watch.polledAddress == addressOf(place);
    if (watch.polledAddress == 0) watch.polledAddress = addressOf(place);
}

/// For the watchdog: a store has changed memory. A wave's private memory is only part of its own state.
inline void noteChange(Wave& wave, const u8* place) {
    if (addressOf(place) - addressOf(wave.scratch.data()) >= wave.scratch.size()) ++wave.grid->changes;
}

/// Empty if the operation is not known for this type.
Handler bindAtomic(Instruction& instruction, const Access& access);

} // namespace simulator
