// The kernels of a sort: one for a single tile, or else the plan, the passes and the local sort.
#pragma once

#include "../common/algorithms.h"
#include "kernels/sort_layout.h"

namespace orochi::primitives {

/// With no more bits than this there are too few passes to save any.
constexpr unsigned kMostBitsWithoutLocalSort = 16;

/// One pass makes buckets that the local sort can hold out of at most so many of its tiles. The rest is room for
/// chance.
constexpr uint64_t kMostTilesForOnePass = 241;

/// The kernel for a single tile if that holds the items and `allowsOneBlock`, and otherwise the passes.
Variant sortVariant(const Tuning& tuning, uint64_t count, const Type& key, unsigned valueSize, bool usesAllBits,
                    bool allowsOneBlock = true);

/// Passes with a small tile, which compile soon, fit every GPU and serve any count and range of bits.
Variant standInVariant(const Variant& wanted);

Variant planVariant(const Tuning& tuning, const Variant& passes);
Variant localSortVariant(const Tuning& tuning, const Variant& passes, uint64_t count);

/// Adds the plans and local sorts that go with the passes among the variants, and a segmented sort's other kernels.
void completeSorts(std::vector<Variant>& variants, std::string_view target);

} // namespace orochi::primitives
