// Atomics in global and shared memory.
#include "access.h"
#include "float_bits.h"

#include "../gpu/settings.h"

namespace simulator {
namespace {

using std::string;
using Combine = u64 (*)(u64 old, u64 value, u64 compared);

template <class T>
Combine floatOperation(const string& name) {
    if (name == "add") return [](u64 a, u64 b, u64) { return bitCast<u64>(bitCast<T>(a) + bitCast<T>(b)); };
    if (name == "min")
        return [](u64 a, u64 b, u64) { return bitCast<u64>(extremeNumber(true, bitCast<T>(b), bitCast<T>(a))); };
    if (name == "max")
        return [](u64 a, u64 b, u64) { return bitCast<u64>(extremeNumber(false, bitCast<T>(b), bitCast<T>(a))); };
    return nullptr;
}

template <class T>
Combine integerOperation(const string& name) {
    if (name == "swap") return [](u64, u64 b, u64) { return b; };
    if (name == "cmpswap") return [](u64 a, u64 b, u64 compared) { return a == compared ? b : a; };
    if (name == "add") return [](u64 a, u64 b, u64) { return a + b; };
    if (name == "sub") return [](u64 a, u64 b, u64) { return a - b; };
    if (name == "rsub") return [](u64 a, u64 b, u64) { return b - a; };
    if (name == "csub") return [](u64 a, u64 b, u64) { return a < b ? 0 : a - b; };
    if (name == "and") return [](u64 a, u64 b, u64) { return a & b; };
    if (name == "or") return [](u64 a, u64 b, u64) { return a | b; };
    if (name == "xor") return [](u64 a, u64 b, u64) { return a ^ b; };
    if (name == "min") return [](u64 a, u64 b, u64) { return T(a) < T(b) ? a : b; };
    if (name == "max") return [](u64 a, u64 b, u64) { return T(a) > T(b) ? a : b; };
    if (name == "inc") return [](u64 a, u64 b, u64) { return a >= b ? 0 : a + 1; };
    if (name == "dec") return [](u64 a, u64 b, u64) { return a == 0 || a > b ? b : a - 1; };
    return nullptr;
}

u64 addHalves(u64 a, u64 b, u64) {
    const auto sum = [=](unsigned at) {
        return u64{halfBits(halfValue(u32(a >> at)) + halfValue(u32(b >> at)))} << at;
    };
    return sum(0) | sum(16);
}

u64 addBfloats(u64 a, u64 b, u64) {
    const auto sum = [=](unsigned at) {
        return u64{bfloatBits(bfloatValue(u32(a >> at)) + bfloatValue(u32(b >> at)))} << at;
    };
    return sum(0) | sum(16);
}

u64 addFlushing(u64 a, u64 b, u64) {
    return bitCast<u32>(flushed(flushed(bitCast<float>(a)) + flushed(bitCast<float>(b))));
}

Combine operationOf(const Access& access) {
    const bool isWide = access.bytes == 8;
    switch (access.kind) {
    case 'h': return access.atomic == "add" ? addHalves : nullptr;
    case 'g': return access.atomic == "add" ? addBfloats : nullptr;
    case 'f': return isWide ? floatOperation<double>(access.atomic) : floatOperation<float>(access.atomic);
    case 'i': return isWide ? integerOperation<i64>(access.atomic) : integerOperation<i32>(access.atomic);
    default: return integerOperation<u64>(access.atomic);
    }
}

// In shared memory a sum of floats follows the wave's mode. In global memory it is flushed on gfx90a alone.
bool flushesSum(const Wave& wave, Space space) {
    return space == Space::Shared ? flushesResults(wave, 32) : target().name == "gfx90a";
}

// The host, and kernels of other queues, may work on the same word.
template <class T>
u64 update(Wave& wave, unsigned lane, u8* place, Combine combine, u64 value, u64 compared) {
    if (addressOf(place) % sizeof(T) != 0) throw LaneStop{"an atomic's address is not aligned to its size", lane};
    T* word = reinterpret_cast<T*>(place);
    T old = __atomic_load_n(word, __ATOMIC_SEQ_CST);
    for (T next; (next = T(combine(old, value, compared))) != old;) {
        if (!__atomic_compare_exchange_n(word, &old, next, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) continue;
        noteChange(wave, place);
        break;
    }
    return old;
}

} // namespace

// The operands are a destination, if the old value is wanted, then the address and the data.
Handler bindAtomic(Instruction& i, const Access& access) {
    const Combine operation = operationOf(access);
    if (!operation || access.space == Space::Buffer || access.pairStride != 0) return {};
    const bool isWide = access.bytes == 8, compares = access.atomic == "cmpswap";
    const bool hasTwoData = compares && access.space == Space::Shared;
    const size_t needed = hasTwoData || access.space == Space::Global ? 3 : 2;
    if (i.operands.size() != needed) i.requireOperands(needed + 1);
    const size_t own = i.operands.size() - needed;
    const unsigned to = own == 1 ? plainRegister(i.operands[0]) : kSpare;
    unsigned value = plainRegister(i.operands[own + 1]);
    unsigned compared = hasTwoData ? plainRegister(i.operands[own + 2]) : compares ? value + access.bytes / 4 : value;
    if (access.comparesFirst) std::swap(value, compared);
    takeCachePolicy(i.modifiers);
    const bool addsFloats = access.kind == 'f' && !isWide && access.atomic == "add";
    return [=, addressing = Addressing(i, access, own), offset = i.modifiers.takeNumber("offset")](Wave& wave) {
        const Combine combine = addsFloats && flushesSum(wave, access.space) ? addFlushing : operation;
        const u8* last = nullptr;
        addressing.forEachLane(wave, offset, [&](unsigned l, u8* place) {
            const u64 old =
                isWide ? update<u64>(wave, l, place, combine, wave.pairOfLane(value, l), wave.pairOfLane(compared, l))
                       : update<u32>(wave, l, place, combine, wave.v[value][l], wave.v[compared][l]);
            wave.v[to][l] = u32(old);
            if (isWide) wave.v[to + 1][l] = u32(old >> 32);
            last = place;
        });
        if (last) notePoll(wave, last);
    };
}

} // namespace simulator
