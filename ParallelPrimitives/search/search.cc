// Lower and upper bounds.
#include "kernels/search.h"
#include "../common/call.h"

namespace orochi::primitives {
namespace {

Variant searchVariant(const Type& type) {
    Variant variant(kSearch, kSearchShape);
    variant.input = type;
    variant.value = comparedAs(type);
    return variant;
}

void listSearches(std::vector<Variant>& variants, const Tuning& /*tuning*/) {
    for (const Type& type : kNumbers) variants.push_back(searchVariant(type));
}

oroError_t runSearch(Call call, const oroSearchDesc* desc, bool findsUpper) {
    oroSearchDesc d;
    Type type;
    SearchParams params = {};
    ORO_TRY(call.begin(d, desc));
    ORO_TRY(readType(type, d.type));
    ORO_TRY(readCount(params.count, d.count, d.deviceCount));
    ORO_TRY(readCount(params.valueCount, d.valueCount, d.deviceValueCount));
    ORO_TRY(checkIndexSize(d.positionSize, "a position", d.count));
    Kernels& kernels = call.find(searchVariant(type));
    if (call.answer({}) || d.valueCount == 0) return oroSuccess;
    ORO_TRY(
        call.prepare({Range::of("count", params.count), Range::of("valueCount", params.valueCount),
                      Range::of("sorted", d.sorted, d.count, type), Range::of("values", d.values, d.valueCount, type),
                      Range::of("positions", d.positions, d.valueCount, unsignedOfSize(d.positionSize)).written()},
                     {&kernels}, {}));
    params = {d.sorted,     d.values,          {d.positions, static_cast<u32>(d.positionSize)},
              params.count, params.valueCount, findsUpper};
    const Shape& shape = kernels.shape();
    return call.launch(kernels, 0, call.gridFor(tilesFor(d.valueCount, shape.tile()), shape.withBlocksPerUnit(8)),
                       params);
}

} // namespace

const Algorithm kSearch = {AlgorithmId::Search, "search",   "search/kernels/search.h",
                           "SearchParams",      {"search"}, listSearches};

} // namespace orochi::primitives

oroError_t oroLowerBound(oroPrimitives primitives, const oroSearchDesc* desc, oroScratch* scratch,
                         oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runSearch({primitives, scratch, stream}, desc, false);
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroUpperBound(oroPrimitives primitives, const oroSearchDesc* desc, oroScratch* scratch,
                         oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runSearch({primitives, scratch, stream}, desc, true);
}
ORO_BOUNDARY_END(oroSetLastError)
