// Tile shapes, as data for the host. Only kHopper has been measured, on an H100.
#pragma once

namespace orochi::primitives {

struct Shape {
    unsigned threads, items;
    unsigned blocksPerUnit; ///< how many blocks should fit on a compute unit
    unsigned lookBack;      ///< how many earlier tiles a sort reads at once
    unsigned prefetch;      ///< how many tiles ahead to prefetch, or 0

    constexpr unsigned tile() const { return threads * items; }
};

/// A sort's shapes are for 4-byte items, those with origins, 8-byte items, and those with origins.
/// The other shapes count items of 4 bytes.
struct Tuning {
    Shape sortSmall[4];
    Shape sortMiddle[4];
    Shape sortLarge[4];
    unsigned middleTiles; ///< a sort of more middle tiles than this takes the large ones
    Shape scan, select, reduce;
};

/// For NVIDIA's GPUs with 227 KiB of shared memory.
constexpr Tuning kHopper = {{{512, 12, 1, 0, 0}, {}, {512, 12, 1, 0, 0}, {}},
                            {{256, 16, 2, 8, 0}, {512, 8, 2, 8, 0}, {512, 8, 2, 8, 0}, {512, 8, 2, 8, 0}},
                            {{256, 64, 2, 4, 0}, {512, 64, 1, 4, 0}, {512, 16, 2, 4, 0}, {512, 32, 1, 4, 0}},
                            256,
                            {512, 32, 2, 0, 0},
                            {512, 32, 2, 0, 0},
                            {512, 16, 4, 0, 0}};

/// Unmeasured, for every other device: within 48 KiB of shared memory, and modest in registers.
constexpr Tuning kConservative = {{{256, 8, 1, 0, 0}, {}, {256, 8, 1, 0, 0}, {}},
                                  {{256, 8, 2, 4, 0}, {256, 8, 2, 4, 0}, {256, 8, 2, 4, 0}, {256, 8, 2, 4, 0}},
                                  {{256, 20, 2, 4, 0}, {256, 16, 2, 4, 0}, {256, 12, 2, 4, 0}, {256, 12, 2, 4, 0}},
                                  16,
                                  {256, 16, 2, 0, 0},
                                  {256, 16, 2, 0, 0},
                                  {256, 16, 4, 0, 0}};

} // namespace orochi::primitives
