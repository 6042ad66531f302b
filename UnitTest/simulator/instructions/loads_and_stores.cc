// Loads and stores in global, shared and private memory. Each is complete and visible at once.
#include "access.h"
#include "instructions.h"

#include "../gpu/settings.h"

namespace simulator {
namespace {

u32 loadNarrow(const u8* from, const Access& access) {
    const u32 value = access.bytes == 1 ? *from : u32(from[0] | from[1] << 8);
    return access.kind == 'i' ? u32(signExtended(value, access.bytes * 8)) : value;
}

// With error-correcting registers, which CDNA has, a load into half of one clears the other half.
void loadNarrowInto(u32& word, const u8* from, const Access& access) {
    const u32 value = loadNarrow(from, access), old = access.usesHalfRegister && !target().isCdna() ? word : 0;
    word = !access.usesHalfRegister ? value
           : access.usesHighHalf    ? (old & 0xffff) | value << 16
                                    : (old & 0xffff0000) | (value & 0xffff);
}

inline void loadLane(Wave& wave, unsigned to, unsigned lane, const u8* from, const Access& access) {
    if (access.bytes < 4) return loadNarrowInto(wave.v[to][lane], from, access);
    Register* words = &wave.v[to];
    for (const u8* end = from + access.bytes; from != end; from += 4) std::memcpy(&(*words++)[lane], from, 4);
}

template <class T>
void storePart(Wave& wave, u8* to, T value) {
    if (std::memcmp(to, &value, sizeof value) != 0) noteChange(wave, to);
    std::memcpy(to, &value, sizeof value);
}

// The host and other queues may be reading, so an aligned word or pair of words is written in one piece.
inline void storeLane(Wave& wave, unsigned from, unsigned lane, u8* to, const Access& access) {
    const u32 narrow = wave.v[from][lane] >> (access.usesHighHalf ? 16 : 0);
    if (access.bytes == 1) return storePart(wave, to, u8(narrow));
    if (access.bytes == 2) return storePart(wave, to, u16(narrow));
    unsigned n = 0;
    for (; n + 2 <= access.bytes / 4; n += 2) storePart(wave, to + size_t{4} * n, wave.pairOfLane(from + n, lane));
    if (n < access.bytes / 4) storePart(wave, to + size_t{4} * n, wave.v[from + n][lane]);
}

// The compiler widens a scalar load to a whole word, or to a power of two that its address is aligned to.
unsigned bytesThatMustExist(u64 address, unsigned bytes) {
    return bytes == 4 ? 1 : bytes >= 16 && address % bytes == 0 ? bytes / 2 + 1 : bytes;
}

Handler bindScalarLoad(Instruction& i, const Access& access) {
    i.requireOperands(3);
    takeCachePolicy(i.modifiers);
    return [access, to = plainRegister(i.operands[0], Operand::Scalar),
            base = plainRegister(i.operands[1], Operand::Scalar),
            extra = i.operands[2].kind == Operand::Scalar ? i.operands[2] : resolved(i.operands[2], kType<u64>),
            offset = u64(i.modifiers.takeNumber("offset"))](Wave& wave) {
        const u64 address = (wave.pair(base) + offset + readScalar(wave, extra)) & ~u64{access.bytes < 4 ? 0U : 3U};
        const auto lane = unsigned(std::max(trailingZeros(wave.exec()), 0));
        const u8* from = wave.grid->memory.locate(address, bytesThatMustExist(address, access.bytes), Range::Read);
        if (!from) throw LaneStop{GlobalMemory::explain(address, access.bytes, Range::Read), lane};
        if (access.bytes < 4)
            wave.s[to] = loadNarrow(from, access);
        else
            std::memcpy(&wave.s[to], from, access.bytes);
    };
}

Handler bindTransfer(Instruction& i, const Access& access) {
    i.requireOperands(access.space == Space::Buffer                                     ? 4
                      : access.space == Space::Global || access.space == Space::Scratch ? 3
                                                                                        : 2);
    if (access.space == Space::Buffer) i.modifiers.take("offen"); // the address is "off" without it
    const size_t own = access.isStore && access.space != Space::Buffer ? 0 : 1;
    const Addressing addressing(i, access, own);
    const unsigned data = plainRegister(i.operands[1 - own]);
    const bool polls = takeCachePolicy(i.modifiers);
    const i64 offset = i.modifiers.takeNumber("offset");
    if (access.isStore)
        return [=](Wave& wave) {
            addressing.forEachLane(wave, offset, [&](unsigned l, u8* to) { storeLane(wave, data, l, to, access); });
        };
    return [=](Wave& wave) {
        const u8* last = nullptr;
        addressing.forEachLane(wave, offset,
                               [&](unsigned l, u8* from) { loadLane(wave, data, l, last = from, access); });
        if (polls && last) notePoll(wave, last);
    };
}

Handler bindPair(Instruction& i, const Access& access) {
    i.requireOperands(access.isStore ? 3 : 2);
    const Addressing addressing(i, access, access.isStore ? 0 : 1);
    const i64 unit = i64{access.pairStride} * access.bytes;
    const std::array offsets = {i.modifiers.takeNumber("offset0") * unit, i.modifiers.takeNumber("offset1") * unit};
    const unsigned first = plainRegister(i.operands[access.isStore ? 1 : 0]);
    const std::array data = {first, access.isStore ? plainRegister(i.operands[2]) : first + access.bytes / 4};
    return [=](Wave& wave) {
        u8* places[2][64]; // all are found first, since a load may overwrite the address
        for (size_t n = 0; n < 2; ++n)
            addressing.forEachLane(wave, offsets[n], [&](unsigned l, u8* at) { places[n][l] = at; });
        for (size_t n = 0; n < 2; ++n)
            forLanes(wave.exec(), [&](unsigned l) {
                access.isStore ? storeLane(wave, data[n], l, places[n][l], access)
                               : loadLane(wave, data[n], l, places[n][l], access);
            });
    };
}

} // namespace

Handler bindMemoryAccess(Instruction& instruction) {
    const std::optional<Access> access = readAccess(instruction.name);
    if (!access) return {};
    if (!access->atomic.empty()) return bindAtomic(instruction, *access);
    if (access->space == Space::Scalar) return bindScalarLoad(instruction, *access);
    return access->pairStride != 0 ? bindPair(instruction, *access) : bindTransfer(instruction, *access);
}

} // namespace simulator
