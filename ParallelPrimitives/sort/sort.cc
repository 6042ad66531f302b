// The radix sort of a whole array.
#include "sorting.h"

#include <cmath>

namespace orochi::primitives {
namespace {

/// In tiles of the local sort. Fewer keys of 4 bytes get all passes, as the local sort's launch would add a tenth where
/// it saves none.
constexpr uint64_t kLeastNarrowTilesForLocalSort = 115;

/// A block of the local sort's share is between these, in keys and in tiles. Smaller shares end more evenly, but each
/// needs a search.
constexpr uint64_t kLeastShare = 1024, kMostShareTiles = 16;

/// With a count on the device and a large capacity, few items get launches of their own, with smaller tiles.
constexpr uint64_t kLargeCapacity = 1U << 23U, kFewItems = 1U << 20U;

/// With shorter tiles, their rows would take more than a thirtieth of the scratch.
constexpr uint64_t kLeastShortenedTile = 8192;

/// Blocks work in rounds, and a round of few tiles takes nearly as long as a full one. Shorter tiles fill the last too.
unsigned tileForFullRounds(const Call& call, const Shape& shape, uint64_t count) {
    const uint64_t atOnce = call.gridFor(UINT64_MAX, shape),
                   rounds = count == 0 ? 1 : tilesFor(count, atOnce * shape.tile());
    return static_cast<unsigned>(
        minOf<uint64_t>(shape.tile(), maxOf<uint64_t>(tilesFor(count, rounds * atOnce), kLeastShortenedTile)));
}

/// What sorts the counts from `least` to `most`.
struct SortKernels {
    Kernels *plan = nullptr, *passes = nullptr, *localSort = nullptr;
    bool isOneBlock = false;
    uint64_t least = 1, most = 0;
    unsigned tile = 0;

    uint64_t tiles() const { return passes && !isOneBlock ? tilesFor(most, tile) : 0; }

    /// No tile looks back at the last one.
    size_t rowsBytes() const { return tiles() == 0 ? 0 : (tiles() - 1) * sortRowBytes(most >= kWideCount); }
};

Variant passesFor(const Call& call, const Sorting& s, uint64_t most, unsigned valueSize, bool allowsOneBlock = true) {
    const bool usesAllBits = s.desc.endBit - s.desc.beginBit == s.key.size * 8;
    return sortVariant(call.tuning(), most, s.key, valueSize, usesAllBits, allowsOneBlock);
}

SortKernels kernelsAround(const Call& call, const Sorting& s, uint64_t most, const Variant& passes,
                          bool maySortLocally) {
    const bool isPlain = !s.count.onDevice.start && !s.gathers && !s.has(oroSortIndices);
    SortKernels found = {nullptr, &call.lookUp(passes, isPlain), nullptr, passes.algorithm == &kSmallSort, 1, most};
    found.tile = found.passes->shape().tile();
    if (found.isOneBlock || found.passes->launchers().sort) return found;
    found.tile = tileForFullRounds(call, found.passes->shape(), most);
    const Variant local = localSortVariant(call.tuning(), passes, most);
    const uint64_t localSortTiles = tilesFor(most, local.shape.tile());
    if (localSortTiles > kMostTilesForOnePass || !maySortLocally ||
        !canPlanItself(found.passes->shape().items, s.key.size, passes.has(kOptionTracksSourceIndex)))
        found.plan = &call.lookUp(planVariant(call.tuning(), passes));
    const unsigned bits = s.desc.endBit - s.desc.beginBit;
    if (!maySortLocally || bits <= kMostBitsWithoutLocalSort ||
        (bits <= 32 && localSortTiles < kLeastNarrowTilesForLocalSort))
        return found;
    // A sort that needs no compiler makes all of its passes rather than ask for one.
    if (!found.passes->isPrebuilt() || call.hasPrebuilt(local)) found.localSort = &call.lookUp(local);
    return found;
}

bool loadInBackground(const SortKernels& kernels) {
    bool areLoaded = true;
    for (Kernels* each : {kernels.plan, kernels.passes, kernels.localSort})
        areLoaded &= !each || each->loadInBackground();
    return areLoaded;
}

SortKernels findSort(const Call& call, const Sorting& s, uint64_t most) {
    const Variant passes = passesFor(call, s, most, s.carriedBytes);
    SortKernels found = kernelsAround(call, s, most, passes, true);
    if (found.isOneBlock && most > found.tile) // a bundle's may be smaller
        found = kernelsAround(call, s, most, passesFor(call, s, most, s.carriedBytes, false), true);
    if (call.compilesInBackground() && !found.passes->isPrebuilt() && (call.isRehearsal() || !loadInBackground(found)))
        found = kernelsAround(call, s, most, standInVariant(passes), false);
    for (Kernels* each : {found.plan, found.passes, found.localSort})
        if (each) call.rehearse(*each);
    return found;
}

/// Values of 1 or 2 bytes follow their indices only where that spares the compiler.
unsigned leastCarriedBytes(const Call& call, const Sorting& s) {
    if (s.desc.valueSize != 1 && s.desc.valueSize != 2) return 4;
    const auto isPrebuilt = [&](size_t valueSize) {
        return call.hasPrebuilt(passesFor(call, s, s.count.capacity, static_cast<unsigned>(valueSize)));
    };
    return isPrebuilt(s.desc.valueSize) || !isPrebuilt(4) ? 1 : 4;
}

/// With room for as many heavy keys as the sample could show.
size_t planBytesFor(const Sorting& s, unsigned localSortTile) {
    const auto root = static_cast<u32>(std::sqrt(static_cast<double>(s.count.capacity))) + 1;
    const size_t heavyKeys = kMostSampleFactor * root / mostLightHits(localSortTile, root / kMostSampleFactor + 1);
    return padded(sizeof(SortPlan) + (s.key.size == 8 ? heavyKeys * sizeof(u64) : 0));
}

/// Many blocks share a small sort by counting, if at most two meet on a unit and the output is not the input.
unsigned blocksForSmallSort(const Call& call, const Sorting& s, const SortKernels& kernels, const SortParams& params) {
    const uint64_t blocks = tilesFor(kernels.most, kNarrowestWave);
    const bool hasFewDigits = s.desc.endBit - s.desc.beginBit <= 24;
    if (hasFewDigits || params.input.keys == params.output.keys) return 1;
    const unsigned fitting = call.gridFor(blocks, kernels.passes->shape().withBlocksPerUnit(2));
    return fitting == blocks ? fitting : 1;
}

oroError_t launchPasses(Call& call, const Sorting& s, const SortKernels& kernels, SortParams params) {
    params.leastCount = kernels.least;
    params.mostCount = kernels.most;
    params.tile = kernels.tile;
    params.isPlanned = kernels.plan != nullptr;
    if (kernels.isOneBlock)
        return call.launch(*kernels.passes, 0, blocksForSmallSort(call, s, kernels, params), params);
    if (kernels.plan) {
        // The sample takes a block for each digit.
        const uint64_t jobs = tilesFor(kernels.most, kLeastCountedShare) + (kernels.localSort ? s.key.size : 0);
        ORO_TRY(call.launch(*kernels.plan, 0, call.gridFor(jobs, kernels.plan->shape()), params));
    }
    return call.launch(*kernels.passes, 0, call.gridFor(kernels.tiles(), kernels.passes->shape()), params);
}

oroError_t launchLocalSort(Call& call, const Kernels& localSort, const SortParams& params) {
    const uint64_t capacity = params.count.capacity;
    const uint64_t atOnce = call.gridFor(tilesFor(capacity, kLeastShare), localSort.shape());
    return call.launch(localSort, 0, atOnce * tilesFor(capacity, atOnce * kMostShareTiles * localSort.shape().tile()),
                       params);
}

oroError_t runSort(Call call, const oroSortDesc* desc) {
    Sorting s;
    ORO_TRY(s.read(call, desc));
    s.planValues(call, leastCarriedBytes(call, s));
    const uint64_t capacity = s.count.capacity;
    for (uint64_t count = 1; call.isRehearsal() && count < kWideCount; count *= 2) findSort(call, s, count);
    SortKernels main = findSort(call, s, capacity), few;
    if (const auto stored = main.passes->launchers().sort) return stored(call, *main.passes, s);
    if (s.count.onDevice.start && capacity >= kLargeCapacity) few = findSort(call, s, kFewItems);
    if (few.passes && few.passes->launchers().sort) few = {};
    if (few.passes) {
        main.least = kFewItems + 1;
        few.localSort = main.localSort = few.localSort ? main.localSort : nullptr;
    }
    const size_t rowsBytes = maxOf(main.rowsBytes(), few.rowsBytes());
    const unsigned localSortTile = main.localSort ? main.localSort->shape().tile() : 0;
    const size_t ownBytes = rowsBytes + (main.localSort ? planBytesFor(s, localSortTile) : 0);
    const size_t controlBytes = sortControlBytes(s.key.size, capacity >= kWideCount, capacity >= kLeastSurveyed);
    const ScratchNeeds needs = {main.isOneBlock ? 0 : controlBytes, 0,
                                ownBytes + s.place(nullptr, !main.isOneBlock).scratchBytes};
    if (call.answer(needs) || capacity == 0) return oroSuccess;
    ORO_TRY(s.prepare(call, {main.passes, main.plan, main.localSort, few.passes, few.plan, s.gatherKernels()}, needs));
    const Sorting::Buffers buffers = s.place(call.scratch().plain + ownBytes, !main.isOneBlock);
    char* const plan = main.localSort    ? call.scratch().plain + rowsBytes
                       : main.isOneBlock ? nullptr
                                         : static_cast<char*>(call.scratch().zeroed) + kPlanOffsetInControl;
    SortParams params = s.paramsFor(buffers, call.scratch());
    params.localSortTile = localSortTile;
    params.plan = reinterpret_cast<SortPlan*>(plan);
    ORO_TRY(launchPasses(call, s, main, params));
    if (few.passes) ORO_TRY(launchPasses(call, s, few, params));
    if (main.localSort) ORO_TRY(launchLocalSort(call, *main.localSort, params));
    return s.gatherValues(call, buffers);
}

} // namespace

} // namespace orochi::primitives

oroError_t oroSort(oroPrimitives primitives, const oroSortDesc* desc, oroScratch* scratch,
                   oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runSort({primitives, scratch, stream}, desc);
}
ORO_BOUNDARY_END(oroSetLastError)
