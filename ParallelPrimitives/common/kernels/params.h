// The parts of kernels' parameters that several algorithms have. The host compiles this file, and of each
// algorithm's header the part before ORO_PRIMITIVES_ON_DEVICE.
#pragma once

#ifdef ORO_PRIMITIVES_ON_DEVICE
#define ORO_LAYOUT __host__ __device__ constexpr
#else
#define ORO_LAYOUT constexpr
#endif

namespace oro::primitives {

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;

template <class T>
ORO_LAYOUT T minOf(T a, T b) {
    return b < a ? b : a;
}

template <class T>
ORO_LAYOUT T maxOf(T a, T b) {
    return a < b ? b : a;
}

ORO_LAYOUT u64 tilesFor(u64 count, u64 tile) { return (count + tile - 1) / tile; }

/// How many consecutive items a lane holds.
ORO_LAYOUT u32 packFor(u64 largestItemBytes) { return largestItemBytes <= 4 ? 4 : largestItemBytes <= 8 ? 2 : 1; }

/// A block's threads, and the items that each of them holds. The other fields are set by name.
struct Shape {
    u32 threads = 0, items = 0;
    u32 blocksPerUnit = 1; ///< how many blocks should fit on a compute unit
    u32 lookBack = 0;      ///< how many earlier tiles a sort reads at once
    u32 prefetch = 0;      ///< how many tiles ahead to prefetch; for a sort's passes, 1 means a round ahead

    ORO_LAYOUT u32 tile() const { return threads * items; }
    ORO_LAYOUT Shape withBlocksPerUnit(u32 blocks) const { return {threads, items, blocks, lookBack, prefetch}; }
    ORO_LAYOUT Shape withLookBack(u32 tiles) const { return {threads, items, blocksPerUnit, tiles, prefetch}; }
    ORO_LAYOUT Shape withPrefetch(u32 tiles) const { return {threads, items, blocksPerUnit, lookBack, tiles}; }

    /// With at least so many threads, and about the same tile. An odd number of items stays odd.
    ORO_LAYOUT Shape withThreads(u32 least) const {
        if (threads >= least) return *this;
        return {least, maxOf(tile() / least, 1U) | items % 2, blocksPerUnit, lookBack, prefetch};
    }

    /// From a shape for items of 4 bytes, one for larger items that needs about as many registers.
    ORO_LAYOUT Shape forItemsOf(u32 bytes) const {
        const u32 pack = packFor(bytes), fitting = maxOf(items * 4 / maxOf(bytes, 4U) / pack, 1U) * pack;
        return {threads, fitting, bytes <= 32 ? blocksPerUnit : 1, lookBack, prefetch};
    }
};

/// What the host code must know of some kernels to launch them.
struct Policy {
    Shape shape = {};
    u32 sharedBytes = 0;
    u32 options = 0;

    ORO_LAYOUT bool has(u32 option) const { return (options & option) != 0; }
};

/// An array of unsigned numbers of 4 or 8 bytes.
struct Indices {
    void* start;
    u32 size;
};

/// The capacity itself, or a number on the device that is cut off at the capacity.
struct Count {
    Indices onDevice;
    u64 capacity;
};

struct Segments {
    Indices offsets;
    Count count;
};

/// How tiles find their order and each other. A single tile of a known count needs none of it.
struct LookBack {
    u32* tickets; ///< zero before and after a launch
    u64* statuses;
    u32 stamp; ///< no status is later than this
};

/// A tile's status has a word for every 4 bytes of its total.
ORO_LAYOUT u64 statusBytes(u64 totalBytes) { return (totalBytes + 3) / 4 * 8; }

/// The order of a sort. A key's rank is its bits, flipped so that they compare as an unsigned number.
struct KeyOrder {
    u64 flip;
    u32 beginBit, endBit;
};

} // namespace oro::primitives
