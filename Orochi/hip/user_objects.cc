// On CUDA, a graph's copies and instances hold its user objects until their launches have ended. HIP's do not, so they
// get references of their own here.
#include "user_objects.h"

#include "../core/captures.h"
#include "../platform/handle_map.h"

#include <algorithm>

namespace orochi::hip {
namespace {

using UserObjects = std::vector<oroUserObject_t>;

struct Holder {
    UserObjects objects;
    oroEvent_t lastLaunch = nullptr;
};

struct Holders {
    std::mutex mutex;
    HandleMap<const void*, Holder> byHandle; ///< of a graph or an instance
    std::atomic<bool> hasAny{false};
};

Holders& holders() { return immortal<Holders>(); }

void addReferences(const void* holder, const UserObjects& objects) {
    if (objects.empty()) return;
    const std::lock_guard<std::mutex> lock(holders().mutex);
    holders().hasAny = true;
    for (oroUserObject_t object : objects)
        if (ORO_HIP(UserObjectRetain)(object, 1) == oroSuccess) holders().byHandle[holder].objects.push_back(object);
}

} // namespace

void shareUserObjects(const void* holder, oroGraph_t graph) {
    if (ORO_LIKELY(!holders().hasAny)) return;
    const KeepLastFailure keep;
    std::unique_lock<std::mutex> lock(holders().mutex);
    Holder* const found = holders().byHandle.find(graph);
    const UserObjects objects = found ? found->objects : UserObjects();
    lock.unlock();
    addReferences(holder, objects);
}

void dropUserObjects(const void* holder) {
    if (ORO_LIKELY(!holders().hasAny)) return;
    const KeepLastFailure keep;
    std::unique_lock<std::mutex> lock(holders().mutex);
    Holder dropped;
    holders().byHandle.take(holder, dropped);
    lock.unlock();
    if (oroEvent_t event = dropped.lastLaunch) {
        const RelaxedCapture relaxed;
        EventSynchronize(event);
        EventDestroy(event);
    }
    for (oroUserObject_t object : dropped.objects) ORO_HIP(UserObjectRelease)(object, 1);
}

oroError_t GraphRetainUserObject(oroGraph_t graph, oroUserObject_t object, unsigned int count, unsigned int flags) {
    if (isHostDevice(*vendor().runtime())) return ORO_HIP(GraphRetainUserObject)(graph, object, count, flags);
    if (count == 0 || count > INT32_MAX || (flags & ~unsigned{oroGraphUserObjectMove}) != 0)
        return fail(oroErrorInvalidValue,
                    "a graph takes 1 or more references, and oroGraphUserObjectMove is the only flag");
    if (flags == 0) ORO_TRY(ORO_HIP(UserObjectRetain)(object, count));
    const std::lock_guard<std::mutex> lock(holders().mutex);
    UserObjects& objects = holders().byHandle[graph].objects;
    objects.insert(objects.end(), count, object);
    holders().hasAny = true;
    return oroSuccess;
}

oroError_t GraphReleaseUserObject(oroGraph_t graph, oroUserObject_t object, unsigned int count) {
    std::unique_lock<std::mutex> lock(holders().mutex);
    Holder* const found = holders().byHandle.find(graph);
    if (!found) return lock.unlock(), ORO_HIP(GraphReleaseUserObject)(graph, object, count);
    UserObjects& objects = found->objects;
    const auto first = std::partition(objects.begin(), objects.end(), [&](oroUserObject_t o) { return o != object; });
    if (count == 0 || objects.end() - first < count)
        return fail(oroErrorInvalidValue, "the graph does not hold so many references");
    objects.resize(objects.size() - count);
    lock.unlock();
    return ORO_HIP(UserObjectRelease)(object, count);
}

oroError_t GraphLaunch(oroGraphExec_t graphExec, oroStream_t stream) {
    if (isAnyCaptureUnderway() && isCapturing(stream) && !isHostDevice(*vendor().runtime())) // HIP would run it at once
        return fail(oroErrorStreamCaptureUnsupported, "a graph's launch cannot be captured");
    noteGraphLaunch(graphExec, stream);
    if (ORO_LIKELY(!holders().hasAny)) return ORO_HIP(GraphLaunch)(graphExec, stream);
    std::unique_lock<std::mutex> lock(holders().mutex);
    Holder* const found = holders().byHandle.find(graphExec);
    if (!found) return lock.unlock(), ORO_HIP(GraphLaunch)(graphExec, stream);
    oroEvent_t& event = found->lastLaunch;
    // Each launch comes after the one before, as on CUDA, so one event stands for them all.
    ORO_TRY(event ? StreamWaitEvent(stream, event, 0) : ORO_HIP(EventCreateWithFlags)(&event, oroEventDisableTiming));
    ORO_TRY(ORO_HIP(GraphLaunch)(graphExec, stream));
    return EventRecord(event, stream);
}

} // namespace orochi::hip
