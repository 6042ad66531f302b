// A scan in one pass. The operator needs no identity, and need not commute.
#include "look_back.h"
#include "rows.h"

KERNEL scan(const T* input, T* output, u64 count, Control* control, u32 stamp, u32 isExclusive, T initial) {
    __shared__ T waveTotals[kWaves];
    __shared__ u32 ticket;
    const Operation combine;
    const u32 index = takeTile(control, ticket);
    const u32 size = sizeOfTile(index, count);
    Pack rows[kRows];
    loadRows(rows, input + u64(index) * kTile, size);
    if (PREFETCH != 0) prefetchTile(input, index + PREFETCH, count);

    // Each item becomes the inclusive scan of the wave's items.
    T total = T();
#pragma unroll
    for (u32 row = 0; row < kRows; ++row) {
        T* const items = rows[row].item;
        if (row != 0 && lane() == 0) items[0] = combine(total, items[0]);
#pragma unroll
        for (u32 i = 1; i < kPack; ++i) items[i] = combine(items[i - 1], items[i]);
        items[kPack - 1] = scanWave(items[kPack - 1], combine);
        const T before = oro::shuffleUp(items[kPack - 1], 1);
#pragma unroll
        for (u32 i = 0; i + 1 < kPack; ++i)
            if (lane() != 0) items[i] = combine(before, items[i]);
        total = oro::shuffle(items[kPack - 1], kWave - 1);
    }
    if (lane() == 0) waveTotals[waveIndex()] = total;
    __syncthreads();

    // The first wave replaces each wave's total with all that comes before that wave.
    const bool hasPrefix = index != 0 || isExclusive != 0;
    if (waveIndex() == 0) {
        const T upToWave = scanWave<kWaves>(waveTotals[lesser(lane(), kWaves - 1)], combine);
        const T tileTotal = oro::shuffle(upToWave, kWaves - 1);
        const T inTile = oro::shuffleUp(upToWave, 1);
        auto* const statuses = reinterpret_cast<Status<T>*>(control + 1);
        T prefix = initial;
        if (index != 0)
            prefix = lookBack(statuses, stamp, index, tileTotal, combine);
        else if (gridDim.x != 1 && lane() == 0)
            statuses->publish(stamp, Status<T>::kRunningTotal, hasPrefix ? combine(prefix, tileTotal) : tileTotal);
        oro::syncWave();
        if (lane() < kWaves) waveTotals[lane()] = lane() == 0 ? prefix : hasPrefix ? combine(prefix, inTile) : inTile;
    }
    __syncthreads();

    const T prefix = waveTotals[waveIndex()];
    T* const tile = output + u64(index) * kTile;
    T* const own = tile + afresh(placeInTile(0));
    const int left = static_cast<int>(afresh(size) - placeInTile(0));
    T carried = prefix;
#pragma unroll
    for (u32 row = 0; row < kRows; ++row) {
        Pack pack = rows[row];
#pragma unroll
        for (u32 i = 0; i < kPack; ++i)
            if (hasPrefix || waveIndex() != 0) pack.item[i] = combine(prefix, pack.item[i]);
        if (isExclusive != 0) {
            const T rotated = oro::shuffle(pack.item[kPack - 1], (lane() + kWave - 1) % kWave);
#pragma unroll
            for (u32 i = kPack - 1; i != 0; --i) pack.item[i] = pack.item[i - 1];
            pack.item[0] = lane() == 0 ? carried : rotated;
            carried = rotated;
        }
        if (isPacked(tile, size)) {
            *reinterpret_cast<Pack*>(own + offsetOfItem(row * kPack)) = pack;
        } else {
#pragma unroll
            for (u32 i = 0; i < kPack; ++i)
                if (offsetOfItem(row * kPack + i) < left) own[offsetOfItem(row * kPack + i)] = pack.item[i];
        }
    }
}
