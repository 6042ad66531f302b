// Scan, reduce, select and partition: the primitives that read their input once.
#include "call.h"

#include <cstring>

namespace orochi::primitives {
namespace {

/// A counter, then a status for each tile. One tile alone needs none.
size_t lookBackBytes(uint64_t tiles, size_t valueSize) { return tiles <= 1 ? 0 : 128 + tiles * valueSize * 2; }

/// An item as a kernel's argument, which reads as many of these bytes as it needs.
uint64_t itemAt(const void* item, oroDataType type) {
    uint64_t bits = 0;
    if (item) std::memcpy(&bits, item, sizeOf(type));
    return bits;
}

oroError_t checkExpression(const char* expression, const char* name) {
    if (!expression || std::string_view(expression).find_first_not_of(" \t\r\n") != std::string_view::npos)
        return oroSuccess;
    return reject("the ", name, " is empty");
}

oroError_t beginCombine(Call& call, Variant& variant, Algorithm algorithm, const oroCombineDesc* desc) {
    ORO_TRY(call.begin(desc, &oroCombineDesc::type));
    variant = streamVariant(call.tuning(), algorithm, desc->type, desc->operation ? desc->operation : ORO_OPERATOR_SUM);
    return checkExpression(desc->operation, "operation");
}

oroError_t runScan(Call call, const oroCombineDesc* desc, bool isExclusive) {
    Variant variant{};
    ORO_TRY(beginCombine(call, variant, Algorithm::Scan, desc));
    const oroCombineDesc& d = *desc;
    if (d.initial && !isExclusive) return reject("an inclusive scan takes no initial value");
    const uint64_t tiles = tilesFor(d.count, variant.shape);
    const size_t size = sizeOf(d.type), scratchBytes = lookBackBytes(tiles, size);
    if (call.answerQuery(scratchBytes) || d.count == 0) return oroSuccess;
    ORO_TRY(call.prepare(
        {{"input", d.input, d.count * size, size, false}, {"output", d.output, d.count * size, size, true, 0}}, variant,
        scratchBytes));
    Statuses statuses;
    ORO_TRY(call.findStatuses(statuses, scratchBytes));
    return call.launch(call.kernels().main, tiles, d.input, d.output, d.count, statuses.memory, statuses.stamp,
                       uint32_t{isExclusive}, itemAt(d.initial, d.type));
}

oroError_t runSelect(Call call, const oroSelectDesc* desc, bool keepsRest, oroStream_t stream) {
    ORO_TRY(call.begin(desc, &oroSelectDesc::type));
    const oroSelectDesc& d = *desc;
    if (d.flags && d.predicate) return reject("a selection has flags or a predicate, not both");
    ORO_TRY(checkExpression(d.predicate, "predicate"));
    const Variant variant = streamVariant(call.tuning(), Algorithm::Select, d.type, d.predicate ? d.predicate : "");
    const uint64_t tiles = tilesFor(d.count, variant.shape);
    const size_t size = sizeOf(d.type), scratchBytes = lookBackBytes(tiles, sizeof(uint64_t));
    if (call.answerQuery(scratchBytes)) return oroSuccess;
    ORO_TRY(call.prepare(
        {{"input", d.input, d.count * size, size, false},
         {"output", d.output, d.count * size, size, true, keepsRest ? -1 : 0},
         {"flags", d.flags, d.predicate ? 0 : d.count, 1, false},
         {"selectedCount", d.selectedCount, d.selectedCount ? sizeof(uint64_t) : 0, sizeof(uint64_t), true}},
        variant, scratchBytes));
    if (d.count == 0)
        return d.selectedCount ? oroMemsetAsync(d.selectedCount, 0, sizeof(uint64_t), stream) : oroSuccess;
    const uint64_t argument = itemAt(d.argument, d.type);
    Statuses statuses;
    ORO_TRY(keepsRest ? call.clearStatuses(statuses, scratchBytes) // a partition leaves its count behind
                      : call.findStatuses(statuses, scratchBytes));
    if (keepsRest && tiles > 1)
        ORO_TRY(call.launch(call.kernels().helper, tiles, d.input, d.flags, d.count, statuses.memory, argument));
    return call.launch(call.kernels().main, tiles, d.input, d.flags, d.count, statuses.memory, statuses.stamp, argument,
                       d.output, d.selectedCount, uint32_t{keepsRest});
}

oroError_t runReduce(Call call, const oroCombineDesc* desc) {
    constexpr uint64_t kTilesForOneBlock = 4; // fewer cost less than a second step
    Variant variant{};
    ORO_TRY(beginCombine(call, variant, Algorithm::Reduce, desc));
    const oroCombineDesc& d = *desc;
    const uint64_t tiles = tilesFor(d.count, variant.shape);
    const unsigned blocks = tiles <= kTilesForOneBlock ? 1 : call.gridFor(tiles, variant.shape);
    const size_t size = sizeOf(d.type), scratchBytes = blocks == 1 ? 0 : (blocks + 1) * size;
    if (call.answerQuery(scratchBytes)) return oroSuccess;
    ORO_TRY(call.prepare({{"input", d.input, d.count * size, size, false}, {"output", d.output, size, size, true}},
                         variant, scratchBytes));
    void* arrivals = nullptr;
    if (blocks != 1) ORO_TRY(call.findZeroed(arrivals, sizeof(uint32_t)));
    return call.launch(call.kernels().main, blocks, d.input, d.output, d.count, arrivals,
                       blocks != 1 ? call.scratch() + size : nullptr, uint32_t{d.initial != nullptr},
                       itemAt(d.initial, d.type));
}

} // namespace
} // namespace orochi::primitives

oroError_t oroInclusiveScan(oroPrimitives primitives, const oroCombineDesc* desc, oroScratch* scratch,
                            oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runScan({primitives, scratch, stream}, desc, false);
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroExclusiveScan(oroPrimitives primitives, const oroCombineDesc* desc, oroScratch* scratch,
                            oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runScan({primitives, scratch, stream}, desc, true);
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroReduce(oroPrimitives primitives, const oroCombineDesc* desc, oroScratch* scratch,
                     oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runReduce({primitives, scratch, stream}, desc);
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroSelect(oroPrimitives primitives, const oroSelectDesc* desc, oroScratch* scratch,
                     oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runSelect({primitives, scratch, stream}, desc, false, stream);
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroPartition(oroPrimitives primitives, const oroSelectDesc* desc, oroScratch* scratch,
                        oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runSelect({primitives, scratch, stream}, desc, true, stream);
}
ORO_BOUNDARY_END(oroSetLastError)
