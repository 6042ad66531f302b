#include "sorting.h"
#include "kernels/gather.h"

namespace orochi::primitives {
namespace {

Variant gatherVariant() { return {&kGather, Shape{256, 2}.withBlocksPerUnit(4)}; }

void listGather(std::vector<Variant>& variants, const Tuning& /*tuning*/) { variants.push_back(gatherVariant()); }

} // namespace

const Algorithm kGather = {"sort_gather", "gather.h", "GatherParams", false, {"gather"}, {}, listGather};

oroError_t Sorting::read(Call& call, const oroSortDesc* described) {
    oroSortDescEx full;
    ORO_TRY(call.begin(full, described));
    const oroSortDesc& d = desc = full.base;
    ORO_TRY(readType(key, d.keyType));
    ORO_TRY(readCount(count, d.count, full.deviceCount));
    if (d.valueSize > kMostMovedBytes)
        return reject("valueSize is ", d.valueSize, "; it may be up to ", kMostMovedBytes);
    if (d.flags > (oroSortDescending | oroSortOverwriteInput | oroSortIndices))
        return reject(d.flags, " is not a mask of oroSortFlags");
    if (d.beginBit > d.endBit || d.endBit > key.size * 8)
        return reject("the bits from ", d.beginBit, " to ", d.endBit, " are not a range of a ", key.size * 8,
                      "-bit key");
    carriedBytes = static_cast<unsigned>(d.valueSize);
    if (has(oroSortIndices))
        return d.valuesIn ? reject("a sort that gives indices takes no valuesIn")
                          : checkIndexSize(d.valueSize, "an index", d.count);
    if (d.valueSize == 0) return oroSuccess;
    if (d.count != 0 && d.keysIn && (d.keysIn == d.keysOut) != (d.valuesIn == d.valuesOut))
        return reject("keys and values must both be sorted in place, or neither");
    const uintptr_t addresses = reinterpret_cast<uintptr_t>(d.valuesIn) | reinterpret_cast<uintptr_t>(d.valuesOut);
    gathers = (d.valueSize != 4 && d.valueSize != 8) || addresses % d.valueSize != 0;
    if (!gathers) return oroSuccess;
    carriedBytes = d.count > UINT32_MAX ? 8 : 4;
    m_gather = &call.find(gatherVariant());
    return oroSuccess;
}

KeyOrder Sorting::order() const {
    const u64 sign = key.kind != Type::Unsigned ? u64{1} << (key.size * 8 - 1) : 0;
    return {has(oroSortDescending) ? ~sign : sign, desc.beginBit, desc.endBit};
}

Sorting::Buffers Sorting::place(char* scratch, bool needsSpare) const {
    Buffers b = {{const_cast<void*>(desc.keysIn), gathers ? nullptr : const_cast<void*>(desc.valuesIn)},
                 {desc.keysOut, desc.valuesOut},
                 {},
                 nullptr,
                 0};
    const auto take = [&](size_t itemBytes) {
        char* const start = scratch ? scratch + b.scratchBytes : nullptr;
        b.scratchBytes += padded(desc.count * itemBytes);
        return start;
    };
    if (dropsKeys()) b.output.keys = take(key.size);
    if (gathers) b.output.values = take(carriedBytes);
    if (gathers && desc.valuesIn == desc.valuesOut) b.gathered = take(desc.valueSize);
    if (!needsSpare) return b;
    const bool spareIsInput = has(oroSortOverwriteInput) && desc.keysIn != desc.keysOut;
    b.spare.keys = spareIsInput ? b.input.keys : take(key.size);
    b.spare.values = spareIsInput && !gathers && !has(oroSortIndices) ? b.input.values : take(carriedBytes);
    return b;
}

oroError_t Sorting::gatherValues(Call& call, const Buffers& buffers) const {
    if (!gathers) return oroSuccess;
    const Shape& shape = m_gather->shape();
    const unsigned blocks = call.gridFor(tilesFor(desc.count, shape.tile()), shape.withBlocksPerUnit(8));
    const auto bytes = static_cast<u32>(desc.valueSize);
    const Indices sourceIndices = {buffers.output.values, carriedBytes};
    void* const target = buffers.gathered ? buffers.gathered : desc.valuesOut;
    ORO_TRY(
        call.launch(*m_gather, 0, blocks, GatherParams{desc.valuesIn, target, sourceIndices, segments, count, bytes}));
    if (!buffers.gathered) return oroSuccess;
    return call.launch(*m_gather, 0, blocks, GatherParams{target, desc.valuesOut, {}, segments, count, bytes});
}

} // namespace orochi::primitives
