// Histograms with even bins.
#include "kernels/histogram.h"
#include "../common/call.h"

#include <cmath>

namespace orochi::primitives {
namespace {

enum HistogramKernel { kCountInSharedKernel, kCountInOutputKernel };

constexpr uint64_t kMostBins = uint64_t{1} << 31U;

/// Reading the items more often than this would take longer than an atomic in the output for each.
constexpr uint64_t kMostWindows = 6;

Variant histogramVariant(const Tuning& tuning, const Type& type) {
    Variant variant(kHistogram, histogramShape(type.size));
    variant.sharedBytes = tuning.histogramCounters * sizeof(u32);
    variant.options = optionIf(type.kind == Type::Floating, kOptionIsReal);
    variant.input = type;
    variant.value = comparedAs(type);
    return variant;
}

void listHistograms(std::vector<Variant>& variants, const Tuning& tuning) {
    for (const Type& type : kNumbers) variants.push_back(histogramVariant(tuning, type));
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

oroError_t launchCounting(Call& call, const Kernels& kernels, HistogramParams params, unsigned itemBytes) {
    const uint64_t count = params.count.capacity, counters = kernels.sharedBytes() / sizeof(u32);
    const bool isAligned = reinterpret_cast<uintptr_t>(params.input) % 16 == 0;
    const uint64_t tiles = tilesFor(count, kernels.shape().tile()) + (isAligned ? 0 : 1);
    const auto sharesFor = [&](uint64_t windows) {
        const uint64_t filling = call.gridFor(tiles * windows, kernels.shape()) / windows;
        return maxOf(filling, (count >> 31U) + 1); // a block counts in 32 bits
    };
    const uint64_t rows = countsValues(itemBytes) ? 256 : params.binCount, windows = tilesFor(rows, counters);
    if (windows > kMostWindows)
        return call.launchSharing(2 * sizeof(u32) << kCachedBinBits, kernels, kCountInOutputKernel, sharesFor(1),
                                  params);
    params.windows = static_cast<u32>(windows);
    params.windowBins = static_cast<u32>(tilesFor(rows, windows));
    // Clearing and summing many columns pays only for many items.
    const uint64_t shares = sharesFor(windows),
                   fitting = minOf<uint64_t>(counters, kLeastBudget / sizeof(u32)) / params.windowBins;
    while (params.columnBits < (tiles > shares ? 5U : 2U) && 2U << params.columnBits <= fitting) ++params.columnBits;
    return call.launchSharing(params.windowBins * 4 << params.columnBits, kernels, kCountInSharedKernel,
                              shares * windows, params);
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
    Kernels& kernels = call.find(histogramVariant(call.tuning(), type));
    if (call.answer({})) return oroSuccess;
    const Range bins = Range::of("bins", d.bins, d.binCount, unsignedOfSize(d.counterSize)).written();
    ORO_TRY(call.prepare({Range::of("count", params.count), Range::of("input", d.input, d.count, type), bins},
                         {&kernels}, {}));
    params.input = d.input;
    params.bins = {d.bins, static_cast<u32>(d.counterSize)};
    ORO_TRY(call.fill(d.bins, bins.size));
    if (const auto stored = kernels.launchers().countBins) return stored(call, kernels, params);
    return launchCounting(call, kernels, params, type.size);
}

} // namespace

const Algorithm kHistogram = Algorithm{AlgorithmId::Histogram,
                                       "histogram",
                                       "histogram/kernels/histogram.h",
                                       "HistogramParams",
                                       {"countInShared", "countInOutput"},
                                       listHistograms}
                                 .withOptions({kOptionIsReal});

} // namespace orochi::primitives

oroError_t oroHistogram(oroPrimitives primitives, const oroHistogramDesc* desc, oroScratch* scratch,
                        oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runHistogram({primitives, scratch, stream}, desc);
}
ORO_BOUNDARY_END(oroSetLastError)
