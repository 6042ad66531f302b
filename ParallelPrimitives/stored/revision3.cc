#include "../sort/sorting.h"
#include "revisions.h"

namespace orochi::primitives::revision3 {
namespace {

// The kernel reads today's parameters up to `tile`, which seeds its sample.
static_assert(offsetof(SortParams, tile) == 120);

oroError_t sortInOneLaunch(Call& call, Kernels& kernels, const Sorting& s) {
    const uint64_t capacity = s.count.capacity, tiles = tilesFor(capacity, kernels.shape().tile());
    const bool hasPasses = kernels.wanted().algorithm == &kSort, isWide = capacity >= kWideCount;
    const size_t rowsBytes = hasPasses ? tiles * sortRowBytes(isWide) : 0;
    const ScratchNeeds needs = {hasPasses ? sortControlBytes(s.key.size, isWide, capacity >= kLeastSurveyed) : 0, 0,
                                rowsBytes + s.place(nullptr, hasPasses).scratchBytes};
    if (call.answer(needs) || capacity == 0) return oroSuccess;
    ORO_TRY(s.prepare(call, {&kernels, s.gatherKernels()}, needs));
    const Sorting::Buffers buffers = s.place(call.scratch().plain + rowsBytes, hasPasses);
    SortParams params = s.paramsFor(buffers, call.scratch());
    params.tile = kernels.shape().tile();
    ORO_TRY(call.launch(kernels, 0, hasPasses ? call.gridFor(tiles, kernels.shape()) : 1, params));
    return s.gatherValues(call, buffers);
}

} // namespace

const Launchers kLaunchers = {
    sortInOneLaunch,     nullptr, nullptr, revision4::reduceFewSegments, nullptr, revision4::sortSegments,
    revision4::countBins};

} // namespace orochi::primitives::revision3
