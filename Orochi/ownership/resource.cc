#include "resource.h"

#include "../core/captures.h"
#include "../core/deferred_failure.h"
#include "../platform/exit.h"
#include "registry.h"

#include <algorithm>
#include <functional>
#include <thread>
#include <utility>

namespace orochi::ownership {
namespace {

using Oro::detail::ContextScope;

struct Deferred {
    std::mutex mutex;
    std::vector<std::unique_ptr<Resource>> resources;
    std::atomic<bool> hasAny{false};
};

ORO_THREAD_LOCAL int threadDeferrals;

oroStream_t handleOf(const Resource& stream) { return static_cast<oroStream_t>(stream.handle); }

oroError_t refuseForCapture() {
    return fail(oroErrorStreamCaptureUnsupported,
                "this must wait for a stream that has used the object, which it cannot do during a capture: pass a "
                "stream to the call, or make it after the capture");
}

// A wait may bring a kernel's fault, which is the program's to see. False if the wait could not be made.
bool passOnFault(oroError_t result) {
    if (result == oroErrorStreamCaptureUnsupported) return false;
    if (result == oroErrorLaunchFailure || result == oroErrorIllegalAddress || result == oroErrorAssert)
        deferLastFailure();
    return true;
}

bool hasFinished(const User& user) {
    if (user.context->lifetime->hasEnded) return true;
    if (!user.stream || !user.stream->isAbandoned || isAnyCaptureUnderway()) return false;
    const KeepLastFailure keep;
    const UnseenWaits unseen;
    const ContextScope scope(*user.context);
    const RelaxedCapture relaxed;
    const oroError_t result = oroStreamQuery(handleOf(*user.stream));
    return passOnFault(result) && result != oroErrorNotReady;
}

bool awaitUsers(Resource& resource) {
    if (resource.kind == Kind::Sampler) return passOnFault(User{resource.context, nullptr, false}.wait());
    for (const User& user : resource.users()) {
        // Freeing ordinary memory waits for its own device.
        const bool isCovered = resource.kind == Kind::PooledMemory
                                   ? user.stream ? user.stream == resource.needs
                                                 : !resource.home && user.isBlocking && user.context == resource.context
                                   : resource.kind == Kind::Memory && user.context == resource.context;
        if (!isCovered && !passOnFault(user.wait())) return false;
    }
    return true;
}

bool freeInOrder(Resource& memory) {
    if (memory.homeLifetime && memory.homeLifetime->hasEnded) {
        if (!passOnFault(User{memory.context, nullptr, false}.wait())) return false;
        return oroFree(memory.handle), true;
    }
    const auto lock = memory.needs ? std::unique_lock(memory.needs->captureGate) : std::unique_lock<std::mutex>();
    if (isCapturing(memory.home)) return false;
    return oroFreeAsync(memory.handle, memory.home), true;
}

// False if it has to wait for a capture.
bool tryToRelease(Resource& resource) {
    if (resource.kind == Kind::Lease && resource.users().empty()) return resource.release(resource.handle), true;
    // The drivers free everything as the process ends, and their own globals may be gone.
    if (platform::isExiting()) return true;
    if (threadDeferrals != 0 || isAnyCaptureUnderway()) return false;
    const KeepLastFailure keep;
    const UnseenWaits unseen;
    const ContextScope scope(*resource.context);
    // Other code may have reset the device, and the handle may be another object's by now.
    if (unsigned long long id = 0;
        scope.status() != oroSuccess || oroCtxGetId(&id) != oroSuccess || id != resource.context->id) {
        if (resource.kind == Kind::Program || resource.kind == Kind::Lease) resource.release(resource.handle);
        return true;
    }
    const RelaxedCapture relaxed;
    if (!awaitUsers(resource)) return false;
    if (resource.kind == Kind::PooledMemory) return freeInOrder(resource);
    return resource.release(resource.handle), true;
}

void releaseOrDefer(std::unique_ptr<Resource> resource) {
    if (tryToRelease(*resource)) return;
    Deferred& deferred = immortal<Deferred>();
    const std::lock_guard<std::mutex> lock(deferred.mutex);
    deferred.resources.push_back(std::move(resource));
    deferred.hasAny = true;
    callAfterCaptures(Oro::detail::releaseDeferred);
}

oroError_t retire(Resource* resource) ORO_BOUNDARY {
    std::unique_ptr<Resource> owned(resource);
    removeFromRegistry(*owned);
    releaseOrDefer(std::move(owned));
    return oroSuccess;
}
ORO_BOUNDARY_END(failWith)

} // namespace

ORO_THREAD_LOCAL int threadCaptures;

bool isCapturing(oroStream_t stream) {
    oroStreamCaptureStatus status = oroStreamCaptureStatusNone;
    return stream && oroStreamIsCapturing(stream, &status) == oroSuccess && status != oroStreamCaptureStatusNone;
}

oroError_t User::wait() const {
    if (context->lifetime->hasEnded) return oroSuccess;
    const ContextScope scope(*context);
    ORO_TRY(scope.status());
    const RelaxedCapture relaxed;
    // The captures of other threads are short, unless they are waiting for this one.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(threadCaptures == 0 ? 2 : 0);
    const std::lock_guard<std::mutex> gate(stream ? stream->captureGate : captureGate());
    while (stream ? isCapturing(handleOf(*stream)) : isAnyCaptureUnderway()) {
        if (std::chrono::steady_clock::now() >= deadline) return refuseForCapture();
        std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
    if (stream) return oroStreamSynchronize(handleOf(*stream));
    return isBlocking ? oroStreamSynchronize(nullptr) : oroDeviceSynchronize();
}

void Resource::addUser(const void* key, User user) {
    // Streams are asked and released outside the lock.
    std::vector<User> finished = users();
    finished.erase(std::remove_if(finished.begin(), finished.end(), std::not_fn(hasFinished)), finished.end());
    const std::lock_guard<std::mutex> lock(m_mutex);
    for (const User& each : finished) m_users.erase(std::remove(m_users.begin(), m_users.end(), each), m_users.end());
    if (std::find(m_users.begin(), m_users.end(), user) == m_users.end()) m_users.push_back(std::move(user));
    latestUser = key;
}

std::vector<User> Resource::users() {
    const std::lock_guard<std::mutex> lock(m_mutex);
    return m_users;
}

SharedResource share(std::unique_ptr<Resource> resource) {
    SharedResource shared(resource.release(), retire);
    addToRegistry(*shared);
    return shared;
}

DeferredReleases::DeferredReleases() { ++threadDeferrals; }
DeferredReleases::~DeferredReleases() { --threadDeferrals; }

} // namespace orochi::ownership

void Oro::detail::releaseDeferred() {
    using namespace orochi;
    ownership::Deferred& deferred = immortal<ownership::Deferred>();
    if (!deferred.hasAny || isAnyCaptureUnderway() || ownership::threadDeferrals != 0) return;
    std::unique_lock<std::mutex> lock(deferred.mutex);
    auto resources = std::exchange(deferred.resources, {});
    deferred.hasAny = false;
    lock.unlock();
    for (auto& resource : resources) ownership::releaseOrDefer(std::move(resource));
}

void Oro::detail::RelaxedCapture::exchange() {
    const orochi::KeepLastFailure keep;
    oroThreadExchangeStreamCaptureMode(&m_mode);
}

bool Oro::detail::isAnyStreamCaptured() { return orochi::isAnyCaptureUnderway(); }

oroError_t Oro::detail::requireLiving(const Resource* resource) {
    return !resource || !resource->context->lifetime->hasEnded ? oroSuccess : ContextScope(*resource->context).status();
}

std::shared_ptr<const std::atomic<bool>> Oro::detail::endOf(oroStream_t stream) {
    const auto lifetime = orochi::lifetimeOf(stream);
    return {lifetime, &lifetime->hasEnded};
}

void Oro::detail::deferLastFailure() { orochi::deferLastFailure(); }
