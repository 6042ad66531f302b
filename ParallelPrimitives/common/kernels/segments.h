// Finding one's way in the offsets of segments, which may be anything: they come from the user's memory.
#pragma once

#include "common.h"

namespace oro::primitives {

/// The first index below `end` for which `holds` is true, or `end`. A whole wave searches together.
template <class Predicate>
ORO_DEVICE u64 waveSearch(u64 begin, u64 end, Predicate holds) {
    while (begin < end) {
        const u64 step = tilesFor(end - begin, kWave), at = begin + (lane() + 1) * step - 1;
        const WaveMask holding = ballot(at >= end || holds(at));
        if (holding == 0) break;
        begin += lowestBit(holding) * step;
        end = minOf(end, begin + step - 1);
    }
    return end;
}

struct Offsets {
    Indices offsets;
    u64 segments, items;

    ORO_DEVICE Offsets(const Segments& all, u64 count)
        : offsets(all.offsets), segments(load(all.count)), items(count) {}

    ORO_DEVICE u64 operator[](u64 segment) const { return minOf(load(offsets, segment), items); }

    /// The first segment that begins at or after a position, or the number of segments.
    ORO_DEVICE u64 firstFrom(u64 position) const {
        return waveSearch(0, segments, [&](u64 segment) { return (*this)[segment] >= position; });
    }
};

/// Sets a bit for each of the `size` items from `start` on where a segment from `first` on begins. The bits must be
/// clear. It starts and ends with a barrier.
template <class P>
ORO_DEVICE void markHeads(u32* bits, const Offsets& offsets, u64 first, u64 start, u32 size) {
    __syncthreads();
#pragma unroll 1
    for (u64 segment = first + threadIdx.x; segment < offsets.segments; segment += P::kThreads) {
        const u64 place = offsets[segment] - start;
        if (place >= size) break;
        atomicOr(bits + place / 32, 1U << place % 32);
    }
    __syncthreads();
}

} // namespace oro::primitives
