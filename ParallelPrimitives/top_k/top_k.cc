// The first k items in the order of a sort.
#include "kernels/top_k.h"
#include "../sort/sorting.h"

#include <cmath>

namespace orochi::primitives {
namespace {

static_assert(sizeof(TopCounters) <= ScratchPool::kZeroedBytes, "the pool keeps too little at zero");

Variant topKVariant(unsigned keySize) {
    Variant variant(kTopK, kTopKShape.forItemsOf(keySize));
    variant.key = unsignedOfSize(keySize);
    return variant;
}

void listTopK(std::vector<Variant>& variants, const Tuning& /*tuning*/) {
    for (const unsigned keySize : {1U, 2U, 4U, 8U}) variants.push_back(topKVariant(keySize));
}

/// Room for what a sample lets through, with k ties. It is 0 where the further stages would cost more than the
/// readings that they save.
uint64_t mostCandidatesFor(uint64_t k, uint64_t count) {
    constexpr uint64_t kLeastSampled = 1U << 22U;
    if (count < kLeastSampled || k > count / 8) return 0;
    const double sampled = sampledWithMargin(k, count) + kMostSampledSurplus;
    return k + static_cast<uint64_t>((sampled + 6 * std::sqrt(sampled) + 8) / kTopSample * static_cast<double>(count));
}

oroError_t runTopK(Call call, const oroSortDesc* desc, uint64_t k) {
    Sorting s;
    ORO_TRY(s.read(call, desc));
    const oroSortDesc& d = s.desc;
    Kernels& kernels = call.find(topKVariant(s.key.size));
    if (k > d.count && !call.isRehearsal()) return reject("k is ", k, ", and there are only ", d.count, " items");
    TopKParams params = {};
    params.mostCandidates = mostCandidatesFor(k, d.count);
    params.candidateIndices.size = d.valueSize == 0 ? 0 : d.count > UINT32_MAX ? 8 : 4;
    const size_t statusWords = tilesFor(d.count, kernels.shape().tile()) * statusBytes(sizeof(TopTally)) / sizeof(u64);
    const size_t keysAt = padded(sizeof(TopSearch)), indicesAt = keysAt + padded(params.mostCandidates * s.key.size);
    const ScratchNeeds needs = {sizeof(TopCounters), (params.mostCandidates != 0 ? 2 : 1) * statusWords * sizeof(u64),
                                indicesAt + params.mostCandidates * params.candidateIndices.size};
    if (call.answer(needs) || k == 0) return oroSuccess;
    if (s.has(oroSortIndices)) s.planValues(call);
    ORO_TRY(s.prepare(call, {&kernels}, needs, k));
    const Scratch& scratch = call.scratch();
    params.input = {const_cast<void*>(d.keysIn), const_cast<void*>(d.valuesIn)};
    params.output = {d.keysOut, d.valuesOut};
    params.count = s.count;
    params.k = k;
    params.masks = s.masks();
    params.beginBit = d.beginBit, params.endBit = d.endBit;
    params.valueBytes = static_cast<u32>(d.valueSize);
    params.candidateKeys = scratch.plain + keysAt;
    params.candidateIndices.start = scratch.plain + indicesAt;
    params.counters = reinterpret_cast<TopCounters*>(scratch.zeroed);
    params.search = reinterpret_cast<TopSearch*>(scratch.plain);
    params.lookBack = lookBackIn(scratch);
    return call.launch(kernels, 0, call.gridFor(tilesFor(d.count, kernels.shape().tile()), kernels.shape()), params);
}

} // namespace

const Algorithm kTopK = {AlgorithmId::TopK, "top_k", "top_k/kernels/top_k.h", "TopKParams", {"topK"}, listTopK};

} // namespace orochi::primitives

oroError_t oroTopK(oroPrimitives primitives, const oroSortDesc* desc, uint64_t k, oroScratch* scratch,
                   oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runTopK({primitives, scratch, stream}, desc, k);
}
ORO_BOUNDARY_END(oroSetLastError)
