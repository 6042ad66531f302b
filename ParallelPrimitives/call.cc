#include "call.h"

#include "../Orochi/platform/immortal.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <thread>

struct ioroPrimitives_t {
    struct Workspace {
        // A fill costs as much as a small call. So the scratch comes after two parts that are filled only once: one
        // that kernels leave zero, and one for statuses, whose stamp grows from call to call.
        static constexpr size_t kZeroedBytes = size_t{17} * 1024, kStampedBytes = size_t{65} * 1024;
        static constexpr size_t kKeptBytes = kZeroedBytes + kStampedBytes;
        static constexpr uint32_t kStatesInStamp = 2, kLastStamp = 1U << 31U;

        char* memory = nullptr;
        size_t size = 0;
        bool isFilled = false;
        uint32_t stamp = 0;

        oroError_t fill(oroStream_t stream) {
            ORO_TRY(oroMemsetAsync(memory, 0, kKeptBytes, stream));
            isFilled = true;
            stamp = 0;
            return oroSuccess;
        }
    };

    std::mutex mutex;
    std::map<std::tuple<unsigned long long, oroStream_t, std::thread::id>, Workspace> workspaces;

    // Outgrown ones too: queued work or a graph may still use them, and freeing would synchronise.
    std::vector<std::pair<unsigned long long, void*>> allocations;

    Workspace& workspaceFor(unsigned long long context, oroStream_t stream) {
        // Two threads' calls in one stream would interleave their steps, so they share nothing.
        return workspaces[{context, stream, std::this_thread::get_id()}];
    }
};

namespace orochi::primitives {
namespace {

using Workspace = ioroPrimitives_t::Workspace;

struct KnownDevices {
    std::mutex mutex;
    std::map<unsigned long long, std::pair<const Tuning*, unsigned>> byContext;
};

bool overlap(const Range& a, const Range& b) {
    const auto first = reinterpret_cast<uintptr_t>(a.start), second = reinterpret_cast<uintptr_t>(b.start);
    return (a.isWritten || b.isWritten) && a.size != 0 && b.size != 0 && first < second + b.size &&
           second < first + a.size;
}

oroError_t checkRanges(std::initializer_list<Range> ranges, const Range& scratch) {
    for (const Range& range : ranges) {
        if (range.size == 0) continue;
        if (!range.start) return reject(range.name, " is null");
        if (reinterpret_cast<uintptr_t>(range.start) % range.alignment != 0)
            return reject(range.name, " is not aligned to ", range.alignment, " bytes");
        if (overlap(range, scratch)) return reject(range.name, " overlaps the scratch");
        for (const Range* earlier = ranges.begin(); earlier != &range; ++earlier)
            if (overlap(range, *earlier) && (earlier - ranges.begin() != range.twin || earlier->start != range.start))
                return reject(range.name, " overlaps ", earlier->name);
    }
    return oroSuccess;
}

oroError_t findIfCapturing(bool& isCapturing, oroStream_t stream) {
    oroStreamCaptureStatus status = oroStreamCaptureStatusNone;
    ORO_TRY(oroStreamIsCapturing(stream, &status));
    isCapturing = status != oroStreamCaptureStatusNone;
    return oroSuccess;
}

// The caller's scratch may start anywhere.
size_t withSlack(size_t bytes) { return bytes + kScratchAlignment; }

} // namespace

oroError_t Call::findDevice() {
    ORO_TRY(oroCtxGetId(&m_context));
    KnownDevices& known = immortal<KnownDevices>();
    const std::lock_guard<std::mutex> lock(known.mutex);
    auto& device = known.byContext[m_context];
    if (!device.first) {
        int ordinal = 0;
        int units = 0;
        char target[64];
        ORO_TRY(oroGetDevice(&ordinal));
        const oroDevice handle = oroSetRawDevice(oroGetCurAPI(), ordinal);
        ORO_TRY(oroDeviceGetAttribute(&units, oroDeviceAttributeMultiprocessorCount, handle));
        ORO_TRY(oroDeviceGetTarget(target, sizeof target, handle));
        device = {&tuningFor(target), static_cast<unsigned>((std::max)(units, 1))};
    }
    std::tie(m_tuning, m_computeUnits) = device;
    return oroSuccess;
}

unsigned Call::gridFor(uint64_t tiles, const Shape& shape) const {
    return static_cast<unsigned>(std::clamp<uint64_t>(tiles, 1, uint64_t{m_computeUnits} * shape.blocksPerUnit));
}

bool Call::answerQuery(size_t scratchBytes) const {
    if (!m_scratch || m_scratch->memory) return false;
    m_scratch->size = withSlack(scratchBytes);
    return true;
}

oroError_t Call::prepare(std::initializer_list<Range> ranges, const Variant& variant, size_t scratchBytes) {
    if (m_scratch && m_scratch->size < withSlack(scratchBytes))
        return reject("the scratch has ", m_scratch->size, " bytes, and ", withSlack(scratchBytes), " are needed");
    ORO_TRY(checkRanges(
        ranges, {"", m_scratch ? m_scratch->memory : nullptr, m_scratch ? withSlack(scratchBytes) : 0, 1, true}));
    ORO_TRY(loadKernels(m_kernels, variant, m_context));
    if (!m_scratch) return scratchBytes != 0 ? findOwnScratch(scratchBytes) : oroSuccess;
    const auto address = reinterpret_cast<uintptr_t>(m_scratch->memory);
    m_memory = static_cast<char*>(m_scratch->memory) + (padded(address) - address);
    return oroSuccess;
}

oroError_t Call::findOwnScratch(size_t bytes) {
    const std::lock_guard<std::mutex> lock(m_owner->mutex);
    Workspace& workspace = m_owner->workspaceFor(m_context, m_stream);
    if (workspace.size < bytes) {
        const OutsideCapture outside;
        const size_t size = (std::max)(bytes, workspace.size + workspace.size / 2);
        void* memory = nullptr;
        ORO_TRY(oroMalloc(&memory, Workspace::kKeptBytes + size));
        m_owner->allocations.emplace_back(m_context, memory);
        workspace = {static_cast<char*>(memory), size};
    }
    m_memory = workspace.memory + Workspace::kKeptBytes;
    return oroSuccess;
}

oroError_t Call::findZeroed(void*& memory, size_t bytes) const {
    memory = m_scratch ? m_memory : m_memory - Workspace::kKeptBytes;
    if (m_scratch) return oroMemsetAsync(memory, 0, bytes, m_stream);
    const std::lock_guard<std::mutex> lock(m_owner->mutex);
    Workspace& workspace = m_owner->workspaceFor(m_context, m_stream);
    if (workspace.isFilled) return oroSuccess;
    bool isCapturing = false; // then the fill does not run now
    ORO_TRY(findIfCapturing(isCapturing, m_stream));
    return isCapturing ? oroMemsetAsync(memory, 0, bytes, m_stream) : workspace.fill(m_stream);
}

oroError_t Call::clearStatuses(Statuses& statuses, size_t bytes) const {
    statuses = {m_memory, 0};
    return bytes != 0 ? oroMemsetAsync(m_memory, 0, bytes, m_stream) : oroSuccess;
}

oroError_t Call::findStatuses(Statuses& statuses, size_t bytes) const {
    if (m_scratch || bytes == 0 || bytes > Workspace::kStampedBytes) return clearStatuses(statuses, bytes);
    bool isCapturing = false; // then every replay would have the same stamp
    ORO_TRY(findIfCapturing(isCapturing, m_stream));
    if (isCapturing) return clearStatuses(statuses, bytes);
    const std::lock_guard<std::mutex> lock(m_owner->mutex);
    Workspace& workspace = m_owner->workspaceFor(m_context, m_stream);
    if (!workspace.isFilled || workspace.stamp == Workspace::kLastStamp) ORO_TRY(workspace.fill(m_stream));
    statuses = {workspace.memory + Workspace::kZeroedBytes, workspace.stamp};
    workspace.stamp += Workspace::kStatesInStamp;
    return oroSuccess;
}

} // namespace orochi::primitives

oroError_t oroPrimitivesCreate(oroPrimitives* primitives) ORO_BOUNDARY {
    if (!primitives) return orochi::primitives::reject("primitives is null");
    *primitives = new ioroPrimitives_t;
    return oroSuccess;
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroPrimitivesDestroy(oroPrimitives primitives) ORO_BOUNDARY {
    // Memory of another context is left to that context's end, which may have come: its address may be in use again.
    oroCtx current = nullptr;
    unsigned long long context = 0;
    if (primitives && !primitives->allocations.empty() && oroCtxGetCurrent(&current) == oroSuccess &&
        oroCtxGetId(&context) == oroSuccess)
        for (const auto& [owner, memory] : primitives->allocations)
            if (owner == context) oroFree(memory);
    delete primitives;
    return oroSuccess;
}
ORO_BOUNDARY_END(oroSetLastError)
