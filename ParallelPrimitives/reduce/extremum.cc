// The position of the least or the greatest item.
#include "kernels/extremum.h"
#include "../common/call.h"

namespace orochi::primitives {
namespace {

Variant extremumVariant(const Type& type) {
    Variant variant(kExtremum, extremumShape(type.size));
    variant.input = type;
    variant.value = comparedAs(type);
    return variant;
}

void listExtrema(std::vector<Variant>& variants, const Tuning& /*tuning*/) {
    for (const Type& type : kNumbers) variants.push_back(extremumVariant(type));
}

oroError_t runExtremum(Call call, const oroExtremumDesc* desc, bool findsGreatest) {
    oroExtremumDesc d;
    Type type;
    Count count = {};
    ORO_TRY(call.begin(d, desc));
    ORO_TRY(readType(type, d.type));
    ORO_TRY(readCount(count, d.count, d.deviceCount));
    Kernels& kernels = call.find(extremumVariant(type));
    const unsigned blocks = call.gridFor(tilesFor(d.count, kernels.shape().tile()), kernels.shape());
    const ScratchNeeds needs = {sizeof(u32), 0, size_t{blocks} * kCandidateBytes};
    if (call.answer(needs)) return oroSuccess;
    ORO_TRY(call.prepare({Range::of("count", count), Range::of("input", d.input, d.count, type),
                          Range::of("position", d.position, 1, unsignedOfSize(8)).written(),
                          Range::of("item", d.item, d.item ? 1 : 0, type).written()},
                         {&kernels}, needs));
    const ReduceParams reduce = {
        d.input, d.item, count, reinterpret_cast<u32*>(call.scratch().zeroed), call.scratch().plain, 0};
    return call.launch(kernels, 0, blocks, ExtremumParams{reduce, reinterpret_cast<u64*>(d.position), findsGreatest});
}

} // namespace

const Algorithm kExtremum = {AlgorithmId::Extremum, "extremum",       "reduce/kernels/extremum.h",
                             "ExtremumParams",      {"findExtremum"}, listExtrema};

} // namespace orochi::primitives

oroError_t oroArgMin(oroPrimitives primitives, const oroExtremumDesc* desc, oroScratch* scratch,
                     oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runExtremum({primitives, scratch, stream}, desc, false);
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroArgMax(oroPrimitives primitives, const oroExtremumDesc* desc, oroScratch* scratch,
                     oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runExtremum({primitives, scratch, stream}, desc, true);
}
ORO_BOUNDARY_END(oroSetLastError)
