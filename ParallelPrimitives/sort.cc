#include "call.h"

#include <chrono>
#include <cmath>

namespace orochi::primitives {
namespace {

// These mirror the kernels' parameters.
struct Buffers {
    const void* keys;
    const void* values;
};

template <class Key>
struct Ordering {
    Key flip;
    uint32_t beginBit, endBit;
};

struct Sample {
    uint32_t size, seed;
};

/// Blocks for the sample of 64-bit keys, beyond those that the tiles need.
constexpr unsigned kSamplingBlocks = 5;

// The seed changes the passes that are run, never the result.
Sample sampleFor(uint64_t count) {
    const auto seed = static_cast<uint32_t>(std::chrono::steady_clock::now().time_since_epoch().count());
    return {static_cast<uint32_t>(4 * std::sqrt(static_cast<double>(count))), seed};
}

oroError_t checkSort(const oroSortDesc& d) {
    if (d.valueSize != 0 && d.valueSize != 4 && d.valueSize != 8)
        return reject("valueSize is ", d.valueSize, "; it must be 0, 4 or 8");
    if (d.flags > (oroSortDescending | oroSortOverwriteInput)) return reject(d.flags, " is not a mask of oroSortFlags");
    if (d.beginBit > d.endBit || d.endBit > sizeOf(d.keyType) * 8)
        return reject("the bits from ", d.beginBit, " to ", d.endBit, " are not a range of a ", sizeOf(d.keyType) * 8,
                      "-bit key");
    if (d.valueSize != 0 && d.count != 0 && d.keysIn && (d.keysIn == d.keysOut) != (d.valuesIn == d.valuesOut))
        return reject("keys and values must both be sorted in place, or neither");
    return oroSuccess;
}

template <class Key>
oroError_t sortKeys(Call& call, const oroSortDesc& d) {
    const Variant variant =
        sortVariant(call.tuning(), d.count, d.keyType, d.valueSize, d.beginBit == 0 && d.endBit == sizeof(Key) * 8);
    const uint64_t tiles = tilesFor(d.count, variant.shape);
    const bool overwrites = (d.flags & oroSortOverwriteInput) != 0;
    const bool spareIsInput = overwrites && d.keysIn != d.keysOut;

    // The scratch: counters and a histogram for each pass, the tiles' statuses, and a spare copy of the items.
    const size_t keyBytes = d.count * sizeof(Key), valueBytes = d.count * d.valueSize;
    const size_t rowBytes = variant.isWide ? 256 * 8 : 256 * 4;
    const size_t controlBytes = 256 + sizeof(Key) * rowBytes, spareStart = controlBytes + tiles * rowBytes;
    const size_t scratchBytes =
        variant.algorithm == Algorithm::SortSmall ? 0 : spareStart + (spareIsInput ? 0 : padded(keyBytes) + valueBytes);
    if (call.answerQuery(scratchBytes) || d.count == 0) return oroSuccess;
    ORO_TRY(call.prepare({{"keysIn", d.keysIn, keyBytes, sizeof(Key), overwrites},
                          {"keysOut", d.keysOut, keyBytes, sizeof(Key), true, 0},
                          {"valuesIn", d.valuesIn, valueBytes, d.valueSize, overwrites},
                          {"valuesOut", d.valuesOut, valueBytes, d.valueSize, true, 2}},
                         variant, scratchBytes));

    const bool isSigned = d.keyType != oroDataTypeUint32 && d.keyType != oroDataTypeUint64;
    const Key sign = isSigned ? Key{1} << (sizeof(Key) * 8 - 1) : 0;
    const Ordering<Key> ordering = {(d.flags & oroSortDescending) != 0 ? static_cast<Key>(~sign) : sign, d.beginBit,
                                    d.endBit};
    oroFunction_t kernel = call.kernels().main;
    if (variant.algorithm == Algorithm::SortSmall)
        return call.launch(kernel, 1, d.keysIn, d.keysOut, d.valuesIn, d.valuesOut, static_cast<uint32_t>(d.count),
                           ordering);

    void* control = nullptr;
    ORO_TRY(call.findZeroed(control, controlBytes));
    char* const scratch = call.scratch();
    const Buffers input = {d.keysIn, d.valuesIn}, output = {d.keysOut, d.valuesOut};
    const Buffers spare = spareIsInput ? input : Buffers{scratch + spareStart, scratch + spareStart + padded(keyBytes)};
    const unsigned blocks = call.gridFor(tiles + (sizeof(Key) == 8 ? kSamplingBlocks : 0), variant.shape);
    // The count is little-endian, so a kernel with 32-bit offsets reads its low half.
    return call.launch(kernel, blocks, input, output, spare, control, scratch + controlBytes, d.count, ordering,
                       sampleFor(d.count));
}

} // namespace
} // namespace orochi::primitives

oroError_t oroSort(oroPrimitives primitives, const oroSortDesc* desc, oroScratch* scratch,
                   oroStream_t stream) ORO_BOUNDARY {
    using namespace orochi::primitives;
    Call call(primitives, scratch, stream);
    ORO_TRY(call.begin(desc, &oroSortDesc::keyType));
    ORO_TRY(checkSort(*desc));
    return sizeOf(desc->keyType) == 4 ? sortKeys<uint32_t>(call, *desc) : sortKeys<uint64_t>(call, *desc);
}
ORO_BOUNDARY_END(oroSetLastError)
