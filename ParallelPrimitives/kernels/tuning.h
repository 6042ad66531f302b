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

/// How to sort up to some number of items. The shapes are for 4-byte items, those with origins, 8-byte items, and
/// those with origins. Large tiles have an odd number of items a thread, or ordered keys would meet in one bank.
struct SortTier {
    unsigned long long mostItems;
    Shape shapes[4];
};

constexpr unsigned kSortTiers = 4;

struct Tuning {
    Shape shortSort, oneBlockSort; ///< both for one block; the first is faster for what it can hold
    SortTier sort[kSortTiers];
    Shape scan, select, reduce; ///< these count items of 4 bytes
};

/// For NVIDIA's GPUs with 227 KiB of shared memory.
constexpr Tuning kHopper = {
    {512, 5, 1, 0, 0},
    {512, 10, 1, 0, 0},
    {{1U << 19U, {{512, 8, 2, 8, 0}, {512, 8, 2, 8, 0}, {512, 8, 1, 8, 0}, {512, 8, 1, 8, 0}}},
     {1U << 20U, {{512, 17, 1, 8, 0}, {512, 17, 1, 12, 0}, {512, 17, 1, 8, 0}, {512, 17, 1, 8, 0}}},
     {3U << 22U, {{512, 33, 1, 4, 0}, {512, 33, 1, 4, 0}, {512, 33, 1, 4, 0}, {512, 33, 1, 4, 0}}},
     {~0ULL, {{512, 63, 1, 4, 0}, {512, 53, 1, 4, 0}, {512, 33, 1, 4, 0}, {512, 33, 1, 4, 0}}}},
    {256, 28, 4, 0, 240},
    {512, 32, 2, 0, 128},
    {512, 16, 4, 0, 0}};

constexpr Shape kSmallTile = {256, 8, 2, 4, 0};
constexpr SortTier kConservativeTier = {
    ~0ULL, {{256, 19, 2, 4, 0}, {256, 15, 2, 4, 0}, {256, 11, 2, 4, 0}, {256, 11, 2, 4, 0}}};

/// Unmeasured, for every other device: within 48 KiB of shared memory, and modest in registers.
constexpr Tuning kConservative = {kSmallTile,
                                  kSmallTile,
                                  {{1U << 15U, {kSmallTile, kSmallTile, kSmallTile, kSmallTile}},
                                   kConservativeTier,
                                   kConservativeTier,
                                   kConservativeTier},
                                  {256, 16, 2, 0, 0},
                                  {256, 16, 2, 0, 0},
                                  {256, 16, 4, 0, 0}};

} // namespace orochi::primitives
