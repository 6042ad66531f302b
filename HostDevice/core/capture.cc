#include "capture.h"

#include "../../Orochi/platform/immortal.h"
#include "device.h"
#include "graph.h"
#include "queues.h"

#include <algorithm>
#include <map>
#include <thread>
#include <unordered_set>
#include <utility>

using namespace orochi;
using namespace orochi::host;

namespace {

using Nodes = std::vector<hipGraphNode_t>;
using CaptureLock = std::lock_guard<std::mutex>;

struct Capture {
    uint64_t id;
    hipStream_t origin;
    hipStreamCaptureMode mode;
    std::thread::id thread;
    std::shared_ptr<ihipGraph> graph;
    std::string whyInvalid;
    Nodes dropped; ///< what the program has taken out of a tail, and need not join
};

// A stream's part in a capture.
struct Member {
    StreamInfo stream;
    std::shared_ptr<Capture> capture;
    Nodes tail; ///< what its next node depends on
};

struct Captures {
    std::mutex mutex;
    std::map<hipStream_t, Member> members;
    uint64_t begun = 0;
};

Captures& captures() { return immortal<Captures>(); }

thread_local hipStreamCaptureMode threadMode = hipStreamCaptureModeGlobal;

hipError_t invalidate(Capture& capture, hipError_t error, const std::string& reason) {
    if (capture.whyInvalid.empty()) capture.whyInvalid = reason;
    return failWith(error, reason);
}

template <class Matches>
hipError_t invalidateAll(hipError_t error, const char* what, const char* why, Matches matches) {
    hipError_t result = hipSuccess;
    for (auto& [handle, member] : captures().members)
        if (matches(member)) result = invalidate(*member.capture, error, concat(what, why));
    return result;
}

bool waitsFor(const Member& member, const StreamInfo& stream) {
    return stream.isDefault && member.stream.device == stream.device && member.stream.flags == hipStreamDefault;
}

// Null if the stream is not capturing.
hipError_t findMember(Member*& member, StreamInfo& info, hipStream_t stream) {
    ORO_TRY(describeStream(info, stream));
    const auto found = captures().members.find(info.handle);
    member = found == captures().members.end() ? nullptr : &found->second;
    return hipSuccess;
}

hipError_t checkValid(const Capture& capture) {
    if (capture.whyInvalid.empty()) return hipSuccess;
    return failWith(hipErrorStreamCaptureInvalidated, "the capture failed earlier: " + capture.whyInvalid);
}

// The same, for a call that gives the stream work.
hipError_t useMember(Member*& member, hipStream_t stream) {
    StreamInfo info;
    ORO_TRY(findMember(member, info, stream));
    if (member) return checkValid(*member->capture);
    return invalidateAll(hipErrorStreamCaptureImplicit, "the default stream",
                         " cannot be used while a blocking stream is capturing",
                         [&](const Member& other) { return waitsFor(other, info); });
}

void addTo(Nodes& tail, const Nodes& more) {
    for (hipGraphNode_t node : more)
        if (std::count(tail.begin(), tail.end(), node) == 0) tail.push_back(node);
}

bool hasJoined(const Nodes& tail, const Member& origin) {
    Nodes open = origin.tail;
    for (hipGraphNode_t node : origin.capture->dropped)
        if (checkNode(node) == hipSuccess) open.push_back(node); // it may have been destroyed since
    std::unordered_set<hipGraphNode_t> reached(open.begin(), open.end());
    while (!open.empty()) {
        hipGraphNode_t node = open.back();
        open.pop_back();
        for (hipGraphNode_t earlier : node->dependencies)
            if (reached.insert(earlier).second) open.push_back(earlier);
    }
    return std::all_of(tail.begin(), tail.end(), [&](hipGraphNode_t node) { return reached.count(node) != 0; });
}

} // namespace

namespace orochi::host {

hipError_t submit(hipStream_t stream, Operation operation) {
    const CaptureLock lock(captures().mutex);
    Member* member = nullptr;
    ORO_TRY(useMember(member, stream));
    if (!member) return operation.enqueue(stream);
    ORO_TRY(checkMembers(member->capture->graph.get(), member->tail));
    member->tail = {&member->capture->graph->add(std::move(operation), member->tail)};
    return hipSuccess;
}

bool isCapturing(hipStream_t stream) {
    const CaptureLock lock(captures().mutex);
    Member* member = nullptr;
    StreamInfo info;
    return !captures().members.empty() && findMember(member, info, stream) == hipSuccess && member;
}

hipError_t refuseInCapture(hipStream_t stream, const char* what) {
    const CaptureLock lock(captures().mutex);
    Member* member = nullptr;
    ORO_TRY(useMember(member, stream));
    if (!member) return hipSuccess;
    return invalidate(*member->capture, hipErrorStreamCaptureUnsupported, concat(what, " cannot be captured"));
}

hipError_t refuseIfUnsafe(const char* what) {
    const CaptureLock lock(captures().mutex);
    if (threadMode == hipStreamCaptureModeRelaxed) return hipSuccess;
    return invalidateAll(hipErrorStreamCaptureUnsupported, what,
                         " is not allowed during a capture, except in the relaxed mode", [](const Member& member) {
                             const Capture& capture = *member.capture;
                             if (capture.thread == std::this_thread::get_id())
                                 return capture.mode != hipStreamCaptureModeRelaxed;
                             return capture.mode == hipStreamCaptureModeGlobal && threadMode == capture.mode;
                         });
}

hipError_t refuseInAnyCapture(const char* what) {
    const CaptureLock lock(captures().mutex);
    return invalidateAll(hipErrorStreamCaptureUnsupported, what,
                         " is not allowed while one of its streams is capturing",
                         [](const Member& member) { return member.stream.device == currentDevice(); });
}

hipError_t invalidateCapture(hipStream_t stream, hipError_t error, const std::string& reason) {
    const CaptureLock lock(captures().mutex);
    Member* member = nullptr;
    ORO_TRY(useMember(member, stream));
    return member ? invalidate(*member->capture, error, reason) : failWith(error, reason);
}

hipError_t invalidateCapture(const CapturePoint& point, hipError_t error, const std::string& reason) {
    const CaptureLock lock(captures().mutex);
    for (const auto& [handle, member] : captures().members)
        if (member.capture->id == point.capture) return invalidate(*member.capture, error, reason);
    return failWith(error, reason);
}

void leaveCapture(hipStream_t stream) {
    const CaptureLock lock(captures().mutex);
    auto& members = captures().members;
    for (auto entry = members.begin(); entry != members.end();)
        entry = entry->first == stream || entry->second.capture->origin == stream ? members.erase(entry) : ++entry;
}

hipError_t getCapturePoint(std::shared_ptr<const CapturePoint>& point, hipStream_t stream) {
    const CaptureLock lock(captures().mutex);
    Member* member = nullptr;
    ORO_TRY(useMember(member, stream));
    if (member) point = std::make_shared<CapturePoint>(CapturePoint{member->capture->id, member->tail});
    return hipSuccess;
}

hipError_t joinCapture(hipStream_t stream, const CapturePoint& point) {
    const CaptureLock lock(captures().mutex);
    Member* member = nullptr;
    StreamInfo info;
    ORO_TRY(findMember(member, info, stream));
    std::shared_ptr<Capture> capture;
    for (const auto& [handle, other] : captures().members)
        if (other.capture->id == point.capture) capture = other.capture;
    if (!capture) return failWith(hipErrorInvalidValue, "the event was last recorded in a capture that has ended");
    if (info.isDefault)
        return invalidate(*capture, hipErrorStreamCaptureImplicit, "the default stream cannot join a capture");
    if (member && member->capture != capture)
        return invalidate(*member->capture, hipErrorStreamCaptureMerge, "two captures cannot be merged");
    addTo(captures().members.try_emplace(info.handle, Member{info, capture, {}}).first->second.tail, point.nodes);
    return hipSuccess;
}

} // namespace orochi::host

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
    std::swap(threadMode, *mode);
    return hipSuccess;
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
    const CaptureLock lock(captures().mutex);
    Member* member = nullptr;
    StreamInfo info;
    ORO_TRY(findMember(member, info, stream));
    if (mode < hipStreamCaptureModeGlobal || mode > hipStreamCaptureModeRelaxed)
        return failWith(hipErrorInvalidValue, concat("there is no capture mode ", mode));
    if (info.isDefault) return failWith(hipErrorStreamCaptureUnsupported, "the default stream cannot be captured");
    if (member) return failWith(hipErrorIllegalState, "the stream is capturing already");
    const Capture capture = {
        ++captures().begun, info.handle, mode, std::this_thread::get_id(), std::make_shared<ihipGraph>(), "", {}};
    captures().members[info.handle] = {info, std::make_shared<Capture>(capture), {}};
    return hipSuccess;
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
    std::shared_ptr<Capture> capture; // its user objects may end with it, and so after the lock
    const CaptureLock lock(captures().mutex);
    Member* origin = nullptr;
    StreamInfo info;
    ORO_TRY(findMember(origin, info, stream));
    if (graph) *graph = nullptr;
    if (!origin) return failWith(hipErrorIllegalState, "the stream is not capturing");
    capture = origin->capture;
    if (capture->origin != info.handle)
        return invalidate(*capture, hipErrorStreamCaptureUnmatched, "a capture must end in the stream that began it");
    if (capture->mode != hipStreamCaptureModeRelaxed && capture->thread != std::this_thread::get_id())
        return failWith(hipErrorStreamCaptureWrongThread, "a capture must end in the thread that began it");
    const Member ended = *origin;
    Nodes tails;
    auto& members = captures().members;
    for (auto entry = members.begin(); entry != members.end();) {
        if (entry->second.capture == capture) addTo(tails, entry->second.tail);
        entry = entry->second.capture == capture ? members.erase(entry) : ++entry;
    }
    ORO_TRY(checkValid(*capture));
    ORO_TRY(checkMembers(capture->graph.get(), tails));
    if (!hasJoined(tails, ended))
        return failWith(hipErrorStreamCaptureUnjoined, "the first stream must wait for the work of every other one");
    if (graph) *graph = ownedGraphs().add(capture->graph);
    return hipSuccess;
}

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id,
                                      hipGraph_t* graph, const hipGraphNode_t** tail, size_t* count) {
    const CaptureLock lock(captures().mutex);
    Member* member = nullptr;
    StreamInfo info;
    ORO_TRY(findMember(member, info, stream));
    *status = hipStreamCaptureStatusNone;
    for (const auto& [handle, other] : captures().members)
        if (waitsFor(other, info)) return failWith(hipErrorStreamCaptureImplicit, "a blocking stream is capturing");
    if (!member) return hipSuccess;
    *status = member->capture->whyInvalid.empty() ? hipStreamCaptureStatusActive : hipStreamCaptureStatusInvalidated;
    if (id) *id = member->capture->id;
    if (graph) *graph = member->capture->graph.get();
    if (tail) *tail = member->tail.data();
    if (count) *count = member->tail.size();
    return hipSuccess;
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
    return hipStreamGetCaptureInfo_v2(stream, status, nullptr, nullptr, nullptr, nullptr);
}

hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t* nodes, size_t count, unsigned flags) {
    const CaptureLock lock(captures().mutex);
    const Nodes given(nodes, nodes + count);
    Member* member = nullptr;
    ORO_TRY(useMember(member, stream));
    if (!member) return failWith(hipErrorIllegalState, "the stream is not capturing");
    if (flags > hipStreamSetCaptureDependencies) return failWith(hipErrorInvalidValue, concat("the flags are ", flags));
    ORO_TRY(checkMembers(member->capture->graph.get(), given));
    if (flags == hipStreamSetCaptureDependencies) addTo(member->capture->dropped, std::exchange(member->tail, {}));
    addTo(member->tail, given);
    return hipSuccess;
}
