#include "../common/combining.h"
#include "../sort/sorting.h"
#include "revisions.h"

#include <cmath>

namespace orochi::primitives::revision2 {
namespace {

/// A counter, then a status for each tile. One tile alone needs none.
size_t lookBackBytes(uint64_t tiles, size_t valueSize) { return tiles <= 1 ? 0 : 128 + tiles * valueSize * 2; }

template <class Key>
oroError_t sortKeys(Call& call, Kernels& kernels, const Sorting& s) {
    struct Buffers {
        const void *keys, *values;
    };
    struct Ordering {
        Key flip;
        uint32_t beginBit, endBit;
    };
    struct Sample {
        uint32_t size, seed;
    };
    const oroSortDesc& d = s.desc;
    const bool isSmall = kernels.wanted().algorithm == &kSmallSort;
    const uint64_t tiles = tilesFor(d.count, kernels.shape().tile());
    const bool spareIsInput = (d.flags & oroSortOverwriteInput) != 0 && d.keysIn != d.keysOut;
    const size_t keyBytes = padded(d.count * sizeof(Key)), rowBytes = d.count >> 30U != 0 ? 2048 : 1024;
    const ScratchNeeds needs =
        isSmall ? ScratchNeeds{}
                : ScratchNeeds{256 + sizeof(Key) * rowBytes, 0,
                               tiles * rowBytes + (spareIsInput ? 0 : keyBytes + d.count * d.valueSize)};
    if (call.answer(needs) || d.count == 0) return oroSuccess;
    ORO_TRY(s.prepare(call, {&kernels}, needs));
    const Key sign = kNumbers[d.keyType].kind != Type::Unsigned ? Key{1} << (sizeof(Key) * 8 - 1) : 0;
    const Ordering ordering = {(d.flags & oroSortDescending) != 0 ? static_cast<Key>(~sign) : sign, d.beginBit,
                               d.endBit};
    if (isSmall)
        return call.launch(kernels, 0, 1, d.keysIn, d.keysOut, d.valuesIn, d.valuesOut, static_cast<uint32_t>(d.count),
                           ordering);
    char* const copy = call.scratch().plain + tiles * rowBytes;
    const Buffers input = {d.keysIn, d.valuesIn}, output = {d.keysOut, d.valuesOut};
    const Sample sample = {static_cast<uint32_t>(4 * std::sqrt(static_cast<double>(d.count))), 0};
    // The count is little-endian, so a kernel with 32-bit offsets reads its low half.
    return call.launch(kernels, 0, call.gridFor(tiles + (sizeof(Key) == 8 ? 5 : 0), kernels.shape()), input, output,
                       spareIsInput ? input : Buffers{copy, copy + keyBytes}, call.scratch().zeroed,
                       call.scratch().plain, d.count, ordering, sample);
}

oroError_t launchSort(Call& call, Kernels& kernels, const Sorting& s) {
    return s.key.size == 4 ? sortKeys<uint32_t>(call, kernels, s) : sortKeys<uint64_t>(call, kernels, s);
}

oroError_t launchScan(Call& call, Kernels& kernels, Ranges ranges, const Combining& c, bool isExclusive) {
    const oroCombineDesc& d = c.desc;
    const Type& type = c.variant.value;
    const uint64_t tiles = tilesFor(d.count, kernels.shape().tile());
    const ScratchNeeds needs = {0, 0, lookBackBytes(tiles, type.size)};
    if (call.answer(needs) || d.count == 0) return oroSuccess;
    ORO_TRY(call.prepare(ranges, {&kernels}, needs));
    if (tiles > 1) ORO_TRY(call.fill(call.scratch().plain, needs.plain));
    return call.launch(kernels, 0, tiles, d.input, d.output, d.count, call.scratch().plain, uint32_t{0},
                       uint32_t{isExclusive}, Constant(d.initial, type));
}

oroError_t launchReduce(Call& call, Kernels& kernels, Ranges ranges, const Combining& c) {
    const oroCombineDesc& d = c.desc;
    const Type& type = c.variant.value;
    const uint64_t tiles = tilesFor(d.count, kernels.shape().tile());
    const unsigned blocks = tiles <= 4 ? 1 : call.gridFor(tiles, kernels.shape());
    const ScratchNeeds needs = blocks == 1 ? ScratchNeeds{} : ScratchNeeds{4, 0, size_t{blocks} * type.size};
    if (call.answer(needs)) return oroSuccess;
    ORO_TRY(call.prepare(ranges, {&kernels}, needs));
    return call.launch(kernels, 0, blocks, d.input, d.output, d.count, call.scratch().zeroed, call.scratch().plain,
                       uint32_t{d.initial != nullptr}, Constant(d.initial, type));
}

oroError_t launchSelect(Call& call, Kernels& kernels, Ranges ranges, const oroSelectDesc& d, bool keepsRest) {
    const uint64_t tiles = tilesFor(d.count, kernels.shape().tile()), argument = 0;
    const ScratchNeeds needs = {0, 0, lookBackBytes(tiles, 8)};
    if (call.answer(needs)) return oroSuccess;
    ORO_TRY(call.prepare(ranges, {&kernels}, needs));
    if (d.count == 0) return d.selectedCount ? call.fill(d.selectedCount, 8) : oroSuccess;
    char* const statuses = call.scratch().plain;
    if (tiles > 1) ORO_TRY(call.fill(statuses, needs.plain));
    if (tiles > 1 && keepsRest)
        ORO_TRY(call.launchSharing(0, kernels, 1, tiles, d.input, d.flags, d.count, statuses, argument));
    return call.launch(kernels, 0, tiles, d.input, d.flags, d.count, statuses, uint32_t{0}, argument, d.output,
                       d.selectedCount, uint32_t{keepsRest});
}

} // namespace

const Launchers kLaunchers = {launchSort, launchScan, launchReduce, nullptr, launchSelect, nullptr, nullptr};

std::array<const char*, kMostKernels> kernelsOf(const Algorithm& algorithm) {
    if (&algorithm == &kSelect) return {"selectItems", "countSelected"};
    return {&algorithm == &kSmallSort ? "sortSmall" : algorithm.name};
}

unsigned sharedBytesOf(const StoredVariant& stored) {
    const std::string& label = stored.label;
    const unsigned tile = stored.shape.tile(), keyBytes = contains(label, "-u64") || contains(label, "-f64") ? 8 : 4;
    const unsigned ranking = stored.shape.threads * 32 + (contains(label, "-origins") ? 2 * tile : 0);
    if (startsWith(label, "sort_small")) return tile * keyBytes + ranking + 2048;
    if (startsWith(label, "sort")) return tile * (contains(label, "-v64") ? 8 : keyBytes) + ranking + 11520;
    return startsWith(label, "select") ? tile * keyBytes : 0;
}

} // namespace orochi::primitives::revision2
