// Histograms with even bins.
#include "kernels/histogram.h"
#include "call.h"

#include <cmath>

namespace orochi::primitives {
namespace {

constexpr uint64_t kMostBins = uint64_t{1} << 31U;

Variant histogramVariant(const Type& type) {
    Variant variant = {&kHistogram,
                       Shape{512, 16}.withBlocksPerUnit(2).forItemsOf(type.size),
                       kSharedCounters * sizeof(u32),
                       {type.kind == Type::Floating}};
    variant.input = type;
    variant.value = comparedAs(type);
    return variant;
}

void listHistograms(std::vector<Variant>& variants, const Tuning& /*tuning*/) {
    for (const Type& type : kNumbers) variants.push_back(histogramVariant(type));
}

oroError_t scaleReals(HistogramParams& params, double low, double high) {
    if (!(low < high) || !std::isfinite((high - low) * params.binCount) || !std::isfinite(1 / (high - low)))
        return reject("the bins from ", low, " to ", high, " are not a finite, rising range");
    params.lowReal = low;
    params.highReal = high;
    params.inverseWidth = 1 / (high - low);
    return oroSuccess;
}

template <class Bound>
oroError_t scaleIntegers(HistogramParams& params, Bound low, Bound high) {
    if (low >= high) return reject("the bins from ", low, " to ", high, " are not a rising range");
    params.low = static_cast<u64>(low);
    params.width = static_cast<u64>(high) - params.low;
    params.whole = params.binCount / params.width;
    u64 remainder = params.binCount % params.width;
    for (u64& word : params.fraction) // long division, bit by bit
        for (int bit = 0; bit < 64; ++bit) {
            const bool fits = remainder >= params.width - remainder;
            remainder = 2 * remainder - (fits ? params.width : 0);
            word = 2 * word + (fits ? 1 : 0);
        }
    if (remainder != 0 && ++params.fraction[1] == 0) ++params.fraction[0];
    return oroSuccess;
}

template <class Bound>
Bound boundAt(const void* bound) {
    Bound value = 0;
    std::memcpy(&value, bound, sizeof value);
    return value;
}

oroError_t scaleBins(HistogramParams& params, const oroHistogramDesc& d, const Type& type) {
    if (d.binCount == 0 || d.binCount > kMostBins)
        return reject("binCount is ", d.binCount, "; it may be from 1 to 2^31");
    if (!d.low || !d.high) return reject(d.low ? "high" : "low", " is null");
    params.binCount = static_cast<u32>(d.binCount);
    if (type.kind == Type::Floating) return scaleReals(params, boundAt<double>(d.low), boundAt<double>(d.high));
    return d.type == oroDataTypeUint64 ? scaleIntegers(params, boundAt<uint64_t>(d.low), boundAt<uint64_t>(d.high))
                                       : scaleIntegers(params, boundAt<int64_t>(d.low), boundAt<int64_t>(d.high));
}

oroError_t runHistogram(Call call, const oroHistogramDesc* desc) {
    oroHistogramDesc d;
    Type type;
    HistogramParams params = {};
    ORO_TRY(call.begin(d, desc));
    ORO_TRY(readType(type, d.type));
    ORO_TRY(readCount(params.count, d.count, d.deviceCount));
    ORO_TRY(checkIndexSize(d.counterSize, "a counter", d.count));
    ORO_TRY(scaleBins(params, d, type));
    Kernels& kernels = call.find(histogramVariant(type));
    if (call.answer({})) return oroSuccess;
    const Range bins = Range::of("bins", d.bins, d.binCount, unsignedOfSize(d.counterSize)).written();
    ORO_TRY(call.prepare({Range::of("count", params.count), Range::of("input", d.input, d.count, type), bins},
                         {&kernels}, {}));
    params.input = d.input;
    params.bins = {d.bins, static_cast<u32>(d.counterSize)};
    const uint64_t tiles = tilesFor(d.count, kernels.shape().tile());
    const uint64_t blocks =
        maxOf<uint64_t>(call.gridFor(tiles, kernels.shape()), (d.count >> 31U) + 1); // a block counts in 32 bits
    ORO_TRY(call.fill(d.bins, bins.size));
    const uint64_t fitting = kernels.sharedBytes() / sizeof(u32) / d.binCount;
    if (fitting == 0) return call.launchSharing(0, kernels, 1, blocks, params);
    // Clearing and summing many columns pays only for many items.
    while (params.columnBits < (tiles > blocks ? 5U : 2U) && 2U << params.columnBits <= fitting) ++params.columnBits;
    return call.launchSharing(static_cast<unsigned>(d.binCount * sizeof(u32) << params.columnBits), kernels, 0, blocks,
                              params);
}

} // namespace

const Algorithm kHistogram = {"histogram",
                              "histogram.h",
                              "HistogramParams",
                              false,
                              {"countInShared", "countInOutput"},
                              {{{"kIsReal", nullptr}}},
                              listHistograms};

} // namespace orochi::primitives

oroError_t oroHistogram(oroPrimitives primitives, const oroHistogramDesc* desc, oroScratch* scratch,
                        oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runHistogram({primitives, scratch, stream}, desc);
}
ORO_BOUNDARY_END(oroSetLastError)
