#include "call.h"

#include "../../Orochi/support/parallel.h"

#include <algorithm>
#include <set>

namespace orochi::primitives {
namespace {

struct Rehearsal {
    oroPrimitives owner;
    std::set<Kernels*> kernels;
};

thread_local Rehearsal* currentRehearsal = nullptr;
thread_local const CompiledCall* currentCompiled = nullptr;

// The program has made its own choice of the other options.
const CompiledKernels* compiledFor(const Variant& variant) {
    for (size_t i = 0; currentCompiled && i < currentCompiled->count; ++i) {
        const CompiledKernels& each = currentCompiled->kernels[i];
        if (each.algorithm == variant.algorithm->id && each.valueBytes == variant.value.size &&
            ((each.policy.options ^ variant.options) & (kOptionTracksSourceIndex | kOptionIsWide)) == 0)
            return &each;
    }
    return nullptr;
}

// The caller's scratch may start anywhere.
size_t givenBytesFor(const ScratchNeeds& needs) {
    return padded(needs.zeroed) + padded(needs.stamped) + needs.plain + kScratchAlignment;
}

oroError_t loadInParallel(const std::vector<Kernels*>& all) {
    oroCtx context = nullptr;
    ORO_TRY(oroCtxGetCurrent(&context));
    const std::thread::id caller = std::this_thread::get_id();
    runInParallel(all.size(), [&](size_t i) {
        if (std::this_thread::get_id() == caller || (context && oroCtxSetCurrent(context) == oroSuccess))
            all[i]->load();
    });
    // Errors and logs belong to a thread, so this one repeats what has failed.
    for (Kernels* kernels : all) ORO_TRY(kernels->load());
    return oroSuccess;
}

} // namespace

Call::~Call() {
    if (m_block) m_owner->pool.giveBack(*m_block, m_isIntact);
}

// A call runs on the device of its Oro::Stream, or with no stream on that of its input.
oroError_t Call::findDevice(const void* input) {
    if (!m_stream && !isRehearsal()) m_input = Oro::detail::ownerOf(input);
    ORO_TRY(m_work.emplace(m_input.get(), m_stream).status());
    ORO_TRY(KernelStore::ofCurrentContext(m_store));
    m_budget = m_owner->budget;
    if (m_budget != 0) m_ownTuning = tuningFor(m_store->limits, m_budget);
    if (m_owner->trialTuning) m_ownTuning = m_owner->trialTuning;
    return oroSuccess;
}

bool Call::isRehearsal() const { return currentRehearsal && currentRehearsal->owner == m_owner; }

Kernels& Call::lookUp(const Variant& variant, bool isPlain) const {
    if (const CompiledKernels* compiled = compiledFor(variant))
        return m_compiled.emplace_back(*compiled, *currentCompiled);
    return m_store->find(variant, {m_budget, isPlain});
}

Kernels& Call::rehearse(Kernels& kernels) const {
    if (isRehearsal() && !kernels.isCompiledIn()) currentRehearsal->kernels.insert(&kernels);
    return kernels;
}

bool Call::hasPrebuilt(const Variant& variant, bool isPlain) const {
    return compiledFor(variant) || m_store->hasPrebuilt(variant, {m_budget, isPlain});
}

unsigned Call::gridFor(uint64_t tiles, const Shape& shape) const {
    return static_cast<unsigned>(
        std::clamp<uint64_t>(tiles, 1, uint64_t{m_store->limits.computeUnits} * shape.blocksPerUnit));
}

bool Call::answer(const ScratchNeeds& needs) const {
    if (!m_given || m_given->memory) return isRehearsal();
    m_given->size = givenBytesFor(needs);
    return true;
}

oroError_t Call::prepare(Ranges ranges, std::initializer_list<Kernels*> kernels, const ScratchNeeds& needs) {
    const size_t bytes = givenBytesFor(needs);
    if (m_given && m_given->size < bytes)
        return reject("the scratch has ", m_given->size, " bytes, and ", bytes, " are needed");
    ORO_TRY(checkRanges(ranges, {"", m_given ? m_given->memory : nullptr, m_given ? bytes : 0, 1, true}));
    for (const Range& range : ranges)
        if (range.isMemory()) ORO_TRY(m_work->useMemoryAt(range.start));
    if (m_given) ORO_TRY(m_work->useMemoryAt(m_given->memory));
    std::vector<Kernels*> missing;
    for (Kernels* each : kernels) {
        if (!each) continue;
        if (each->isCompiledIn())
            ORO_TRY(each->load());
        else if (currentCompiled && !isRadixSort(each->wanted().algorithm->id)) // it lacks the closure
            return reject("the kernels that are compiled with the program take fewer than 2^32 items here");
        if (!each->isLoaded()) missing.push_back(each);
    }
    if (!missing.empty()) ORO_TRY(loadInParallel(missing));
    if (bytes == kScratchAlignment) return oroSuccess;
    if (!m_given)
        return m_owner->pool.lend(m_block, m_scratch, needs, m_store->context, m_stream, *m_work,
                                  !m_store->survivesFaults || m_owner->assumesNoFaults);
    const auto address = reinterpret_cast<uintptr_t>(m_given->memory);
    char* const start = static_cast<char*>(m_given->memory) + (padded(address) - address);
    const size_t filled = padded(needs.zeroed) + padded(needs.stamped);
    m_scratch = {start, start + padded(needs.zeroed), start + filled};
    return filled != 0 ? fill(start, filled) : oroSuccess;
}

TilePlan::TilePlan(const Call& call, const Count& count, const Shape& shape, unsigned tile, size_t bytesOfStatus) {
    const uint64_t tiles = maxOf<u64>(tilesFor(count.capacity, tile), 1);
    blocks = count.onDevice.start ? call.gridFor(tiles, shape) : static_cast<unsigned>(tiles);
    if (tiles > 1 || count.onDevice.start) needs = {sizeof(u32), tiles * bytesOfStatus, 0};
}

} // namespace orochi::primitives

void oro::primitives::useCompiled(const CompiledCall* call) { orochi::primitives::currentCompiled = call; }

oroError_t oroPrimitivesPrepare(oroPrimitives primitives, oroHostFn_t makeCalls, void* userData) ORO_BOUNDARY {
    using namespace orochi::primitives;
    if (!primitives || !makeCalls) return reject(primitives ? "makeCalls" : "primitives", " is null");
    if (currentRehearsal) return reject("oroPrimitivesPrepare was called within itself");
    Rehearsal rehearsal = {primitives, {}};
    {
        const auto end = [](Rehearsal* /*ended*/) { currentRehearsal = nullptr; };
        const std::unique_ptr<Rehearsal, decltype(end)> scope(currentRehearsal = &rehearsal, end);
        makeCalls(userData);
    }
    return loadInParallel({rehearsal.kernels.begin(), rehearsal.kernels.end()});
}
ORO_BOUNDARY_END(oroSetLastError)
