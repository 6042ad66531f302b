// Tile shapes, as data for the host. Only kHopper has been measured, on an H100.
#pragma once

namespace orochi::primitives {

struct Shape {
    unsigned threads, items;
    unsigned blocksPerUnit; ///< how many blocks should fit on a compute unit
    unsigned lookBack;      ///< how many earlier tiles a sort reads at once

    constexpr unsigned tile() const { return threads * items; }
};

/// A sort's shapes are for items of 4, up to 8, and up to 16 bytes. The others count items of 4 bytes.
struct Tuning {
    Shape sortSmall[3];
    Shape sortMiddle[3];
    Shape sortLarge[3];
    unsigned middleTiles; ///< a sort of more middle tiles than this takes the large ones
    Shape scan, select, reduce;
};

/// For NVIDIA's GPUs with 227 KiB of shared memory.
constexpr Tuning kHopper = {{{512, 12, 1, 0}, {512, 12, 1, 0}, {512, 10, 1, 0}},
                            {{512, 8, 2, 16}, {512, 8, 2, 16}, {512, 8, 2, 16}},
                            {{512, 32, 2, 4}, {512, 16, 2, 4}, {512, 10, 2, 4}},
                            512,
                            {256, 32, 4, 0},
                            {256, 32, 4, 0},
                            {512, 16, 4, 0}};

/// Unmeasured, for every other device: within 48 KiB of shared memory, and modest in registers.
constexpr Tuning kConservative = {{{256, 8, 1, 0}, {256, 8, 1, 0}, {256, 8, 1, 0}},
                                  {{256, 8, 2, 4}, {256, 8, 2, 4}, {256, 4, 2, 4}},
                                  {{256, 20, 2, 4}, {256, 12, 2, 4}, {256, 7, 2, 4}},
                                  16,
                                  {256, 16, 2, 0},
                                  {256, 16, 2, 0},
                                  {256, 16, 4, 0}};

} // namespace orochi::primitives
