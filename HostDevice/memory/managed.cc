// Managed memory has nowhere else to be, so hints are only checked and remembered, page by page.
#include "../../Orochi/platform/immortal.h"
#include "../core/allocations.h"
#include "../core/capture.h"
#include "../core/device.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

using namespace orochi;
using namespace orochi::host;

namespace {

constexpr size_t kPageSize = 4096;

struct Hints {
    bool isReadMostly = false;
    int preferred = hipInvalidDeviceId, prefetchedTo = hipInvalidDeviceId;
    std::set<int> accessedBy;
};

struct HintedAllocation {
    uint64_t id = 0;
    std::map<size_t, Hints> runs; ///< by their first page
};

struct AllHints {
    std::mutex mutex;
    std::map<const void*, HintedAllocation> byStart;
};

template <class Visit>
hipError_t forEachRun(const void* address, size_t size, Visit visit) {
    Allocation found;
    ORO_TRY(getAllocation(found, address));
    ORO_TRY(checkRange(address, size, true));
    if (found.origin != Origin::Managed || size == 0)
        return failWith(hipErrorInvalidValue, "the range must be managed memory, and not empty");
    const std::lock_guard<std::mutex> lock(immortal<AllHints>().mutex);
    HintedAllocation& hinted = immortal<AllHints>().byStart[found.start];
    if (hinted.id != found.id) hinted = {found.id, {{0, Hints()}}};
    const auto splitAt = [&](size_t page) {
        return hinted.runs.try_emplace(page, std::prev(hinted.runs.upper_bound(page))->second).first;
    };
    const size_t offset = found.size - found.bytesFrom(address);
    const auto end = splitAt((offset + size - 1) / kPageSize + 1);
    for (auto run = splitAt(offset / kPageSize); run != end; ++run) visit(run->second);
    return hipSuccess;
}

hipError_t checkProcessor(int ordinal) { return ordinal == hipCpuDeviceId ? hipSuccess : checkDevice(ordinal); }

} // namespace

hipError_t hipMemPrefetchAsync(const void* address, size_t size, int ordinal, hipStream_t stream) {
    ORO_TRY(checkProcessor(ordinal));
    ORO_TRY(refuseInCapture(stream, "a prefetch"));
    if (const auto found = findAllocation(address); found && found->origin != Origin::Managed)
        return checkRange(address, size, true);
    return forEachRun(address, size, [&](Hints& hints) { hints.prefetchedTo = ordinal; });
}

hipError_t hipMemAdvise(const void* address, size_t size, hipMemoryAdvise advice, int ordinal) {
    if (advice >= hipMemAdviseSetPreferredLocation && advice <= hipMemAdviseUnsetAccessedBy &&
        advice != hipMemAdviseUnsetPreferredLocation)
        ORO_TRY(checkProcessor(ordinal));
    if (const auto found = findAllocation(address); found && found->origin != Origin::Managed)
        return checkRange(address, size, true);
    return forEachRun(address, size, [&](Hints& hints) {
        switch (advice) {
        case hipMemAdviseSetReadMostly: hints.isReadMostly = true; break;
        case hipMemAdviseUnsetReadMostly: hints.isReadMostly = false; break;
        case hipMemAdviseSetPreferredLocation: hints.preferred = ordinal; break;
        case hipMemAdviseUnsetPreferredLocation: hints.preferred = hipInvalidDeviceId; break;
        case hipMemAdviseSetAccessedBy: hints.accessedBy.insert(ordinal); break;
        case hipMemAdviseUnsetAccessedBy: hints.accessedBy.erase(ordinal); break;
        default: break;
        }
    });
}

// A hint counts only if every page of the range has it.
hipError_t hipMemRangeGetAttribute(void* data, size_t capacity, hipMemRangeAttribute attribute, const void* address,
                                   size_t size) {
    std::optional<Hints> common;
    ORO_TRY(forEachRun(address, size, [&](const Hints& hints) {
        if (!common) common = hints;
        common->isReadMostly &= hints.isReadMostly;
        if (common->preferred != hints.preferred) common->preferred = hipInvalidDeviceId;
        if (common->prefetchedTo != hints.prefetchedTo) common->prefetchedTo = hipInvalidDeviceId;
        for (const int ordinal : std::set(common->accessedBy))
            if (hints.accessedBy.count(ordinal) == 0) common->accessedBy.erase(ordinal);
    }));
    const size_t count = capacity / sizeof(int);
    if (count == 0 || capacity % sizeof(int) != 0 || (count != 1 && attribute != hipMemRangeAttributeAccessedBy))
        return failWith(hipErrorInvalidValue, concat("the answer cannot have ", capacity, " bytes"));
    int* const answer = static_cast<int*>(data);
    switch (attribute) {
    case hipMemRangeAttributeReadMostly: *answer = common->isReadMostly ? 1 : 0; return hipSuccess;
    case hipMemRangeAttributePreferredLocation: *answer = common->preferred; return hipSuccess;
    case hipMemRangeAttributeLastPrefetchLocation: *answer = common->prefetchedTo; return hipSuccess;
    case hipMemRangeAttributeCoherencyMode: *answer = hipMemRangeCoherencyModeFineGrain; return hipSuccess;
    case hipMemRangeAttributeAccessedBy:
        std::fill_n(answer, count, hipInvalidDeviceId);
        std::copy_n(common->accessedBy.begin(), std::min(count, common->accessedBy.size()), answer);
        return hipSuccess;
    }
    return failWith(hipErrorInvalidValue, concat("there is no range attribute ", attribute));
}

hipError_t hipMemRangeGetAttributes(void** data, size_t* capacities, hipMemRangeAttribute* attributes, size_t count,
                                    const void* address, size_t size) {
    for (size_t i = 0; i < count; ++i)
        ORO_TRY(hipMemRangeGetAttribute(data[i], capacities[i], attributes[i], address, size));
    return hipSuccess;
}

hipError_t hipStreamAttachMemAsync(hipStream_t stream, void* address, size_t size, unsigned flags) {
    if (flags != hipMemAttachGlobal && flags != hipMemAttachHost && flags != hipMemAttachSingle)
        return failWith(hipErrorInvalidValue, concat("memory cannot be attached with the flags ", flags));
    ORO_TRY(refuseInCapture(stream, "attaching memory"));
    return forEachRun(address, std::max<size_t>(size, 1), [](const Hints& /*hints*/) {});
}
