#include "sorting.h"
#include "kernels/gather.h"

namespace orochi::primitives {
namespace {

Variant gatherVariant() { return Variant(kGather, kGatherShape); }

u64 bitsBelow(unsigned bit) { return bit == 64 ? ~u64{0} : (u64{1} << bit) - 1; }

void listGather(std::vector<Variant>& variants, const Tuning& /*tuning*/) { variants.push_back(gatherVariant()); }

} // namespace

const Algorithm kGather = {AlgorithmId::Gather, "sort_gather", "sort/kernels/gather.h",
                           "GatherParams",      {"gather"},    listGather};

oroError_t Sorting::read(Call& call, const oroSortDesc* described) {
    oroSortDescEx full;
    ORO_TRY(call.begin(full, described));
    const oroSortDesc& d = desc = full.base;
    ORO_TRY(readType(key, d.keyType));
    ORO_TRY(readCount(count, d.count, full.deviceCount));
    if (d.flags > (oroSortDescending | oroSortOverwriteInput | oroSortIndices))
        return reject(d.flags, " is not a mask of oroSortFlags");
    if (d.beginBit > d.endBit || d.endBit > key.size * 8)
        return reject("the bits from ", d.beginBit, " to ", d.endBit, " are not a range of a ", key.size * 8,
                      "-bit key");
    return checkValues();
}

oroError_t Sorting::checkValues() const {
    const oroSortDesc& d = desc;
    if (d.valueSize > kMostMovedBytes)
        return reject("valueSize is ", d.valueSize, "; it may be up to ", kMostMovedBytes);
    if (has(oroSortIndices))
        return d.valuesIn ? reject("a sort that gives indices takes no valuesIn")
                          : checkIndexSize(d.valueSize, "an index", d.count);
    return oroSuccess;
}

bool Sorting::hasAlignedValues() const {
    const uintptr_t addresses =
        reinterpret_cast<uintptr_t>(desc.valuesIn) | reinterpret_cast<uintptr_t>(desc.valuesOut);
    return desc.valueSize <= 8 && ((desc.valueSize | addresses) & (desc.valueSize - 1)) == 0;
}

void Sorting::planValues(const Call& call, unsigned leastBytes) {
    gathers = desc.valueSize != 0 && !has(oroSortIndices) && (desc.valueSize < leastBytes || !hasAlignedValues());
    carriedBytes = !gathers ? static_cast<unsigned>(desc.valueSize) : desc.count > UINT32_MAX ? 8 : 4;
    if (gathers) m_gather = &call.find(gatherVariant());
}

oroError_t Sorting::prepare(Call& call, std::initializer_list<Kernels*> kernels, const ScratchNeeds& needs,
                            std::optional<uint64_t> outputs) const {
    const size_t alignment = gathers ? 1 : maxOf(carriedBytes, 1U);
    const bool overwrites = has(oroSortOverwriteInput), mayBeInPlace = !outputs;
    if (mayBeInPlace && desc.valuesIn && desc.valueSize != 0 && desc.count != 0 && desc.keysIn &&
        (desc.keysIn == desc.keysOut) != (desc.valuesIn == desc.valuesOut))
        return reject("keys and values must both be sorted in place, or neither");
    const uint64_t written = outputs.value_or(desc.count);
    return call.prepare(
        {Range::of("count", count), Range::of("segmentCount", segments.count), Range::offsetsOf(segments),
         Range{"keysIn", desc.keysIn, desc.count * key.size, key.alignment, overwrites},
         Range::of("keysOut", desc.keysOut, dropsKeys() ? 0 : written, key).written(mayBeInPlace ? "keysIn" : ""),
         Range{"valuesIn", desc.valuesIn, has(oroSortIndices) ? 0 : desc.count * desc.valueSize, alignment, overwrites},
         Range{"valuesOut", desc.valuesOut, written * desc.valueSize, alignment}.written(mayBeInPlace ? "valuesIn"
                                                                                                      : "")},
        kernels, needs);
}

SortParams Sorting::paramsFor(const Buffers& buffers, const Scratch& scratch) const {
    SortParams params = {};
    params.input = buffers.input, params.output = buffers.output, params.spare = buffers.spare;
    params.control = scratch.zeroed;
    params.statuses = scratch.plain;
    params.count = count;
    params.leastCount = 1, params.mostCount = count.capacity;
    params.order = order();
    params.makesIndices = carriedBytes != 0 && !buffers.input.values;
    return params;
}

RankMasks Sorting::masks() const {
    return {order().flip, key.kind == Type::Floating ? bitsBelow(key.size * 8 - 1) : 0,
            bitsBelow(desc.endBit) & ~bitsBelow(desc.beginBit)};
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
