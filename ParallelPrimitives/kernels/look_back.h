// Decoupled look-back: a tile publishes its own total, combines those before it, and publishes the running total.
#pragma once

#include "common.h"

/// All zero at launch. The tiles' statuses follow it.
struct alignas(128) Control {
    u32 tickets;
    u64 selected;
};

/// The block's tile. The last block to come leaves the counter zero again.
ORO_DEVICE u32 takeTile(Control* control, u32& shared) {
    if (gridDim.x == 1) return 0;
    const u32 index = takeTicket(&control->tickets, shared);
    if (index + 1 == gridDim.x && threadIdx.x == 0) oro::storeRelaxed(&control->tickets, 0U);
    return index;
}

/// Each word has 32 bits of the value and its own copy of the state, so no fence is needed. States count from the
/// call's stamp, so that what earlier calls left reads as pending.
template <class V>
struct Status {
    static constexpr u32 kWords = sizeof(V) / 4;
    static constexpr u32 kPending = 0, kOwnTotal = 1, kRunningTotal = 2;
    struct Halves {
        u32 half[kWords];
    };

    u64 words[kWords];

    ORO_DEVICE void publish(u32 stamp, u32 state, V value) {
        const Halves halves = oro::bitCast<Halves>(value);
#pragma unroll
        for (u32 i = 0; i < kWords; ++i) oro::storeRelaxed(words + i, u64(stamp + state) << 32U | halves.half[i]);
    }

    ORO_DEVICE u32 read(u32 stamp, V& value) const {
        u64 seen[kWords];
        Halves halves;
#pragma unroll
        for (u32 i = 0; i < kWords; ++i) halves.half[i] = static_cast<u32>(seen[i] = oro::loadRelaxed(words + i));
        value = oro::bitCast<V>(halves);
        const u32 stamped = static_cast<u32>(seen[0] >> 32U);
        return stamped > stamp && stamped == seen[kWords - 1] >> 32U ? stamped - stamp : kPending;
    }
};

/// Called by one whole wave of a tile other than the first. Returns all that comes before the tile.
template <class V, class Combine>
ORO_DEVICE V lookBack(Status<V>* statuses, u32 stamp, u32 index, V total, Combine combine) {
    using S = Status<V>;
    if (lane() == 0) statuses[index].publish(stamp, S::kOwnTotal, total);
    V before = total;
    for (u32 end = index;; end -= kWave) {
        // Lane 0 has the nearest tile. Lanes past the first tile read it again, and are cut off by it.
        const S& status = statuses[end - 1 - lesser(lane(), end - 1)];
        V value;
        oro::WaveMask running, needed;
        for (bool isReady = false; !isReady;) {
            const u32 state = status.read(stamp, value);
            running = oro::ballot(state == S::kRunningTotal);
            needed = running ^ (running - 1);
            isReady = (oro::ballot(state == S::kPending) & needed) == 0;
        }
        const u32 last = oro::popCount(needed) - 1;
#pragma unroll
        for (u32 distance = 1; distance < kWave; distance *= 2) {
            const V earlier = oro::shuffleDown(value, distance);
            if (lane() + distance <= last) value = combine(earlier, value);
        }
        value = oro::shuffle(value, 0);
        before = end == index ? value : combine(value, before);
        if (running != 0) break;
    }
    if (lane() == 0) statuses[index].publish(stamp, S::kRunningTotal, combine(before, total));
    return before;
}
