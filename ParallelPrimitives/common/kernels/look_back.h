// Decoupled look-back: a tile publishes its own total, combines those before it, and publishes the running total.
#pragma once

#include "common.h"

namespace oro::primitives {

constexpr u32 kPending = 0, kOwnTotal = 1, kRunningTotal = 2;

/// Each word has 32 bits of the value and its own copy of the state, so no fence is needed. States count from the
/// call's stamp, so that what earlier calls left reads as pending.
template <class V>
struct Status {
    static constexpr u32 kWords = statusBytes(sizeof(V)) / sizeof(u64);
    using Halves = Bits<kWords * 4, 4>;

    u64* words;
    u32 stamp;

    ORO_DEVICE Status(const LookBack& lookBack, u32 index)
        : words(lookBack.statuses + u64(index) * kWords), stamp(lookBack.stamp) {}

    ORO_DEVICE void publish(u32 state, V value) const {
        const auto halves = reinterpreted<Halves>(value);
#pragma unroll
        for (u32 i = 0; i < kWords; ++i) storeRelaxed(words + i, u64(stamp + state) << 32U | halves.words[i]);
    }

    ORO_DEVICE u32 read(V& value) const {
        u64 seen[kWords];
        Halves halves;
#pragma unroll
        for (u32 i = 0; i < kWords; ++i) halves.words[i] = static_cast<u32>(seen[i] = loadRelaxed(words + i));
        value = reinterpreted<V>(halves);
        const u32 stamped = static_cast<u32>(seen[0] >> 32U);
        bool isWhole = stamped > stamp;
#pragma unroll
        for (u32 i = 1; i < kWords; ++i) isWhole &= stamped == seen[i] >> 32U;
        return isWhole ? stamped - stamp : kPending;
    }

    ORO_DEVICE V awaitRunningTotal() const {
        V value;
        while (read(value) != kRunningTotal) {
        }
        return value;
    }
};

/// Calls `run(index, count)` for this block's tiles. With a count on the device the grid only fills the device, and
/// blocks come back for more. Then, and where there is no tile, one thread calls `finish(tiles, count)` once no block
/// will read the count again, so that a result may replace it.
template <bool MayBeOnDevice = true, class Run, class Finish>
ORO_DEVICE void forEachTile(const Count& count, u32 tileSize, const LookBack& lookBack, Run run, Finish finish) {
    __shared__ u32 ticket;
    __shared__ u64 realCount;
    const bool returns = MayBeOnDevice && count.onDevice.start != nullptr;
    if (MayBeOnDevice && threadIdx.x == 0) realCount = load(count);
#pragma unroll 1
    while (true) {
        if (threadIdx.x == 0) ticket = lookBack.tickets ? atomicAdd(lookBack.tickets, 1U) : 0;
        __syncthreads();
        const u32 index = ticket;
        const u64 items = MayBeOnDevice ? +realCount : +count.capacity;
        const bool isPastEnd = u64(index) * tileSize >= items;
        if (threadIdx.x == 0 && (isPastEnd || index + 1 == gridDim.x)) {
            const u32 tiles = static_cast<u32>(tilesFor(items, tileSize));
            const bool isLastTicket = index + 1 == gridDim.x + (returns ? tiles : 0);
            if (isLastTicket && lookBack.tickets) storeRelaxed(lookBack.tickets, 0U);
            if (isLastTicket && isPastEnd) finish(tiles, items);
        }
        if (isPastEnd) return;
        run(index, items);
        if (!returns) return;
        __syncthreads();
    }
}

template <class Run>
ORO_DEVICE void forEachTile(const Count& count, u32 tileSize, const LookBack& lookBack, Run run) {
    forEachTile(count, tileSize, lookBack, run, [](u32 /*tiles*/, u64 /*count*/) {});
}

/// Called by one whole wave of a tile other than the first. Returns all that comes before the tile.
template <class V, class Operator>
ORO_DEVICE V lookBackFrom(const LookBack& lookBack, u32 index, V total, Operator combine) {
    if (lane() == 0) Status<V>(lookBack, index).publish(kOwnTotal, total);
    V before = total;
    for (u32 end = index;; end -= kWave) {
        // Lane 0 has the nearest tile. Lanes past the first tile read it again, and are cut off by it.
        const Status<V> status(lookBack, end - 1 - minOf(lane(), end - 1));
        V value;
        WaveMask running, needed;
        for (bool isReady = false; !isReady;) {
            const u32 state = status.read(value);
            running = ballot(state == kRunningTotal);
            needed = running ^ (running - 1);
            isReady = (ballot(state == kPending) & needed) == 0;
        }
        value = waveReduce(
            value, [&](V later, V earlier) { return combine(earlier, later); }, popCount(needed));
        before = end == index ? value : combine(value, before);
        if (running != 0) break;
    }
    if (lane() == 0) Status<V>(lookBack, index).publish(kRunningTotal, combine(before, total));
    return before;
}

template <class V>
struct Prefix {
    V ofWave;   ///< all that comes before this wave; in the very first wave, the initial value
    V withTile; ///< all up to the tile's end
};

/// Combines the waves' totals with those of the earlier tiles. It has two barriers.
template <class P, class V, class Operator>
ORO_DEVICE Prefix<V> findPrefix(const LookBack& lookBack, u32 index, V waveTotal, bool hasInitial, V initial,
                                Operator combine) {
    __shared__ V totals[P::kWaves + 1];
    if (lane() == 0) totals[waveIndex() + 1] = waveTotal;
    __syncthreads();
    if (waveIndex() == 0) {
        V upToWave = waveInclusiveScan<P::kWaves>(totals[minOf(lane() + 1, P::kWaves)], combine);
        const V before =
            index != 0 ? lookBackFrom(lookBack, index, shuffle(upToWave, P::kWaves - 1), combine) : initial;
        if (index != 0 || hasInitial) upToWave = combine(before, upToWave);
        if (index == 0 && lookBack.tickets && lane() == P::kWaves - 1)
            Status<V>(lookBack, 0).publish(kRunningTotal, upToWave);
        syncWave();
        if (lane() == 0) totals[0] = before;
        if (lane() < P::kWaves) totals[lane() + 1] = upToWave;
    }
    __syncthreads();
    return {totals[waveIndex()], totals[P::kWaves]};
}

} // namespace oro::primitives
