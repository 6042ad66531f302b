// Select and stable partition. A tile is compacted in shared memory, then written in order.
#include "look_back.h"
#include "rows.h"

static_assert(kItems <= 32, "a thread keeps its items' verdicts in one word");

ORO_DEVICE bool isWanted([[maybe_unused]] T x, [[maybe_unused]] T argument) {
    return static_cast<bool>(
#include "expression.h"
    );
}

/// One bit for each of this thread's items.
ORO_DEVICE u32 judge(const Pack (&rows)[kRows], const unsigned char* flags, u32 size, T argument) {
    u32 verdicts = 0;
#pragma unroll
    for (u32 i = 0; i < kItems; ++i) {
        const u32 place = placeInTile(i / kPack) + i % kPack;
        if (USES_FLAGS ? place < size && flags[place] != 0 : isWanted(rows[i / kPack].item[i % kPack], argument))
            verdicts |= 1U << i;
    }
    if (size == kTile) return verdicts;
#pragma unroll 1
    for (u32 i = 0; i < kItems; ++i)
        if (placeInTile(i / kPack) + i % kPack >= size) verdicts &= ~(1U << i);
    return verdicts;
}

/// Where most items are kept, lanes stage theirs a pack apart. This keeps them out of each other's banks.
ORO_DEVICE u32 spread(u32 place) { return place ^ place / (128 / sizeof(T)) % kPack; }

/// In rows that start on sectors of the output, as writing a part of one is slow.
ORO_DEVICE void writeStaged(T* to, const T* staged, u32 first, u32 end) {
    const int lead = static_cast<int>(reinterpret_cast<u64>(to) % 32 / sizeof(T));
#pragma unroll 4
    for (int i = static_cast<int>(threadIdx.x) - lead; i < static_cast<int>(end - first); i += kThreads)
        if (i >= 0) to[i] = staged[spread(first + i)];
}

/// A partition must know where its second part starts.
KERNEL countSelected(const T* input, const unsigned char* flags, u64 count, Control* control, T argument) {
    const u64 start = u64(blockIdx.x) * kTile;
    Pack rows[kRows];
    loadRows(rows, input + start, sizeOfTile(blockIdx.x, count));
    const u32 sum =
        scanWave(oro::popCount(judge(rows, flags + start, sizeOfTile(blockIdx.x, count), argument)), Plus());
    if (lane() == kWave - 1) atomicAdd(&control->selected, u64(sum));
}

KERNEL selectItems(const T* input, const unsigned char* flags, u64 count, Control* control, u32 stamp, T argument,
                   T* output, u64* selectedCount, u32 keepsRest) {
    extern __shared__ u64 sharedWords[];
    T* const staged = reinterpret_cast<T*>(sharedWords);
    __shared__ u32 waveCounts[kWaves];
    __shared__ u32 ticket;
    __shared__ u64 selectedBefore;
    const u32 index = takeTile(control, ticket);
    const u32 size = sizeOfTile(index, count);
    const u64 start = u64(index) * kTile;
    Pack rows[kRows];
    loadRows(rows, input + start, size);
    if (PREFETCH != 0) prefetchTile(input, index + PREFETCH, count);
    const u32 verdicts = afresh(judge(rows, flags + start, size, argument));

    // A row has at most 256 items, so one scan serves three rows.
    u32 ranks[kRows];
    u32 inWave = 0;
#pragma unroll
    for (u32 first = 0; first < kRows; first += 3) {
        u32 counts = 0;
#pragma unroll
        for (u32 row = first; row < lesser(first + 3, kRows); ++row)
            counts |= oro::popCount(verdicts >> row * kPack & ((1U << kPack) - 1)) << (row - first) * 10;
        const u32 upToLane = scanWave(counts, Plus());
        const u32 totals = oro::shuffle(upToLane, kWave - 1);
#pragma unroll
        for (u32 row = first; row < lesser(first + 3, kRows); ++row) {
            ranks[row] = inWave + ((upToLane - counts) >> (row - first) * 10 & 1023U);
            inWave += totals >> (row - first) * 10 & 1023U;
        }
    }
    if (lane() == 0) waveCounts[waveIndex()] = inWave;
    __syncthreads();
    u32 beforeWave = 0, inTile = 0;
#pragma unroll
    for (u32 wave = 0; wave < kWaves; ++wave) {
        if (wave == waveIndex()) beforeWave = inTile;
        inTile += waveCounts[wave];
    }
#pragma unroll
    for (u32 row = 0; row < kRows; ++row) {
        u32 rank = beforeWave + ranks[row];
#pragma unroll
        for (u32 i = 0; i < kPack; ++i)
            if ((verdicts >> (row * kPack + i) & 1U) != 0) staged[spread(rank++)] = rows[row].item[i];
    }
    if (keepsRest != 0) {
        const u32 rejected = afresh(~verdicts);
#pragma unroll
        for (u32 row = 0; row < kRows; ++row) {
            u32 rank = inTile + placeInTile(row) - afresh(beforeWave) - ranks[row];
#pragma unroll
            for (u32 i = 0; i < kPack; ++i)
                if ((rejected >> (row * kPack + i) & 1U) != 0) staged[spread(rank++)] = rows[row].item[i];
        }
    }
    // In place, later tiles may overwrite this one as soon as it publishes. A flag's item need not have been read yet.
    if (USES_FLAGS && input == output) __syncthreads();

    if (waveIndex() == 0) {
        auto* const statuses = reinterpret_cast<Status<u64>*>(control + 1);
        const u64 before = index != 0 ? lookBack(statuses, stamp, index, u64(inTile), Plus()) : 0;
        if (lane() == 0) {
            if (index == 0 && gridDim.x != 1) statuses->publish(stamp, Status<u64>::kRunningTotal, inTile);
            if (index + 1 == gridDim.x && selectedCount) *selectedCount = before + inTile;
            selectedBefore = before;
        }
    }
    __syncthreads();
    writeStaged(output + selectedBefore, staged, 0, inTile);
    if (keepsRest == 0) return;
    T* const rest = output + (gridDim.x == 1 ? inTile : control->selected) + (start - selectedBefore);
    writeStaged(rest, staged, inTile, size);
}
