#include "recording.h"

#include <map>

namespace orochi::ownership {
namespace {

using CaptureKey = std::pair<const Vendor*, unsigned long long>;

struct Recordings {
    std::mutex mutex;
    std::map<CaptureKey, std::weak_ptr<Recording>> byCapture;

    void add(const CaptureKey& key, const std::shared_ptr<Recording>& recording) {
        for (auto entry = byCapture.begin(); entry != byCapture.end();)
            entry = entry->second.expired() ? byCapture.erase(entry) : std::next(entry);
        byCapture[key] = recording;
    }
};

void endRecording(void* share) {
    const DeferredReleases inCallback;
    delete static_cast<std::shared_ptr<Recording>*>(share);
}

oroError_t giveToGraph(oroGraph_t graph, const std::shared_ptr<Recording>& recording) {
    auto share = std::make_unique<std::shared_ptr<Recording>>(recording);
    oroUserObject_t object = nullptr;
    ORO_TRY(oroUserObjectCreate(&object, share.get(), endRecording, 1, oroUserObjectNoDestructorSync));
    static_cast<void>(share.release()); // NOLINT(bugprone-unused-return-value): the object owns it now
    const oroError_t error = oroGraphRetainUserObject(graph, object, 1, 0);
    oroUserObjectRelease(object, 1);
    return error;
}

} // namespace

oroError_t findRecording(std::shared_ptr<Recording>& recording, oroStream_t stream) {
    if (!isCapturing(stream)) return oroSuccess;
    oroStreamCaptureStatus status = oroStreamCaptureStatusNone;
    CaptureKey key = {currentVendor(), 0};
    oroGraph_t graph = nullptr;
    ORO_TRY(oroStreamGetCaptureInfo_v2(stream, &status, &key.second, &graph));
    if (status != oroStreamCaptureStatusActive)
        return fail(oroErrorStreamCaptureInvalidated, "an earlier error has ended the stream's capture");
    Recordings& recordings = immortal<Recordings>();
    const std::lock_guard<std::mutex> lock(recordings.mutex);
    if ((recording = recordings.byCapture[key].lock())) return oroSuccess;
    recordings.add(key, recording = std::make_shared<Recording>());
    return giveToGraph(graph, recording);
}

oroError_t attachRecording(const std::shared_ptr<Recording>& recording, oroStream_t stream) {
    oroStreamCaptureStatus status = oroStreamCaptureStatusNone;
    CaptureKey key = {currentVendor(), 0};
    ORO_TRY(oroStreamGetCaptureInfo_v2(stream, &status, &key.second));
    const std::lock_guard<std::mutex> lock(immortal<Recordings>().mutex);
    immortal<Recordings>().add(key, recording);
    return oroSuccess;
}

} // namespace orochi::ownership
