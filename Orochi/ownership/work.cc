// Checks what a stream's work uses, and keeps it alive.
#include "../core/captures.h"
#include "../platform/text.h"
#include "recording.h"
#include "registry.h"

#include <cstring>

namespace orochi::ownership {
namespace {

const char* nameOf(Kind kind) {
    switch (kind) {
    case Kind::Array: return "a texture array";
    case Kind::Sampler: return "a texture or surface";
    case Kind::Event: return "an event";
    case Kind::Program: return "a kernel";
    case Kind::Graph: return "a graph";
    default: return "a buffer";
    }
}

bool isDeviceMemory(Kind kind) { return kind == Kind::Memory || kind == Kind::PooledMemory; }

ORO_COLD oroError_t refuseMixing(const Resource& resource, const Context& working) {
    const Context& own = *resource.context;
    if (own.lifetime->hasEnded)
        return fail(oroErrorContextIsDestroyed, concat("the context of ", nameOf(resource.kind), " on ", own.name(),
                                                       " has been destroyed or reset"));
    const bool isSameVendor = own.vendor == working.vendor,
               isSameDevice = isSameVendor && own.ordinal == working.ordinal;
    return fail(oroErrorInvalidDevice,
                concat(nameOf(resource.kind), " of ", own.name(), " cannot be used in work for ",
                       isSameDevice ? "another context of " : "", working.name(),
                       isSameVendor && !isSameDevice && isDeviceMemory(resource.kind) ? " without peer access" : ""));
}

bool canUse(const Resource& resource, const Context& working) {
    const Context& own = *resource.context;
    if (own.vendor != working.vendor || own.lifetime->hasEnded) return false;
    if (!isDeviceMemory(resource.kind)) return resource.kind == Kind::PinnedMemory;
    return working.vendor->backend().canReach(resource.handle, own.ordinal, resource.kind == Kind::PooledMemory);
}

} // namespace
} // namespace orochi::ownership

namespace Oro::detail {

namespace ownership = orochi::ownership;

ContextScope::ContextScope(const Resource* resource, oroStream_t stream)
    : m_ownedStream(ownership::findStream(stream)) {
    if (m_ownedStream) resource = m_ownedStream;
    if (resource) enter(*resource->context);
}

Work::Work(const Resource* resource, oroStream_t stream) : ContextScope(resource, stream), m_stream(stream) {
    // Only the driver knows of the captures that another library has begun.
    if (m_status == oroSuccess && stream) m_status = ownership::findRecording(m_recording, stream);
}

Work::Work(oroStream_t stream, const Resource& launched) : m_stream(stream) {
    m_ownedStream = ownership::findStream(stream);
    enter(*(m_ownedStream ? m_ownedStream : &launched)->context);
    // A driver refuses to capture a graph's launch, so nothing would be kept for it.
    if (m_status == oroSuccess && stream && (launched.kind != Kind::Graph || orochi::isAnyCaptureUnderway()))
        m_status = ownership::findRecording(m_recording, stream);
}

void Work::moveToDeviceOfStream() {
    if (m_status != oroSuccess || !m_stream || m_ownedStream || !m_context || m_context->vendor->deviceCount() == 1)
        return;
    const ownership::Context& own = *m_context;
    int ofStream = 0, current = 0;
    if (const orochi::KeepLastFailure keep;
        m_recording || oroStreamGetDevice(m_stream, &ofStream) != oroSuccess || ofStream == own.ordinal)
        return;
    leave();
    m_context = nullptr;
    if (orochi::currentVendor() != own.vendor || oroGetDevice(&current) != oroSuccess || current != ofStream)
        m_status = orochi::fail(oroErrorInvalidDevice,
                                orochi::concat("the memory is on ", own.name(), ", and the stream is of device ",
                                               ofStream, ": make that device current, or use an Oro::Stream"));
}

oroError_t Work::findContext(const Resource& likely) {
    if (m_context) return oroSuccess;
    if (!likely.context->lifetime->hasEnded && likely.context->isCurrent())
        m_current = likely.context;
    else
        ORO_TRY(ownership::getCurrentContext(m_current));
    m_context = m_current.get();
    return oroSuccess;
}

oroError_t Work::use(Resource* resource) {
    if (!resource) return oroSuccess;
    if (!ORO_LIKELY(resource->context.get() == m_context)) {
        ORO_TRY(findContext(*resource));
        if (resource->context.get() != m_context && !ownership::canUse(*resource, *m_context))
            return ownership::refuseMixing(*resource, *m_context);
    }
    keep(*resource);
    return oroSuccess;
}

// Any device can copy pinned memory.
oroError_t Work::useForCopy(Resource* pinned) {
    if (!pinned || pinned->context->lifetime->hasEnded) return use(pinned);
    ORO_TRY(findContext(*pinned));
    keep(*pinned);
    return oroSuccess;
}

oroError_t Work::useMemoryAt(const void* address) {
    const SharedResource owner = address ? ownership::findByAddress(address) : nullptr;
    return owner && owner->kind == Kind::PinnedMemory ? useForCopy(owner.get()) : use(owner.get());
}

oroError_t Work::useEvent(oroEvent_t event, bool isRecorded) {
    const SharedResource owner = ownership::findByHandle(Kind::Event, event);
    if (!owner) return oroSuccess;
    ORO_TRY(findContext(*owner));
    return isRecorded || owner->context->vendor != m_context->vendor ? use(owner.get()) : oroSuccess;
}

void Work::keepWhatIsNamedIn(const void* bytes, size_t size) {
    for (size_t at = 0; m_recording && at + sizeof(void*) <= size; at += sizeof(void*)) {
        const void* word = nullptr;
        std::memcpy(&word, static_cast<const char*>(bytes) + at, sizeof word);
        for (const SharedResource& named :
             {ownership::findByAddress(word), ownership::findByHandle(Kind::Sampler, word, m_context)})
            if (named) keep(*named);
    }
}

void Work::keepWhatIsAt(const void* address) {
    if (!address || isBlocking()) return;
    if (const SharedResource owner = ownership::findByAddress(address)) keep(*owner);
}

void Work::keep(Resource& resource) {
    if (resource.kind == Kind::Sampler && resource.needs) keep(*resource.needs);
    if (m_recording) {
        const std::lock_guard<std::mutex> lock(m_recording->mutex);
        m_recording->used.insert(resource.shared_from_this());
        return;
    }
    if (!resource.tracksUsers() || (m_stream && m_stream == resource.home && !m_ownedStream)) return;
    const void* const key = m_ownedStream ? static_cast<const void*>(m_ownedStream)
                                          : reinterpret_cast<const char*>(m_context) + (isBlocking() ? 1 : 0);
    if (!ORO_LIKELY(resource.isLatestUser(key))) resource.addUser(key, user());
}

bool Work::isBlocking() {
    if (m_ownedStream) return m_ownedStream->isBlocking;
    if (unsigned flags = 0; m_isBlocking < 0) {
        if (m_stream && m_stream != oroStreamLegacy && m_stream != oroStreamPerThread)
            oroStreamGetFlags(m_stream, &flags);
        m_isBlocking = (flags & oroStreamNonBlocking) == 0 ? 1 : 0;
    }
    return m_isBlocking != 0;
}

ownership::User Work::user() {
    if (m_ownedStream) return {m_ownedStream->context, m_ownedStream->shared_from_this(), m_ownedStream->isBlocking};
    return {m_context->shared_from_this(), nullptr, isBlocking()};
}

oroError_t Work::finish() const {
    const RelaxedCapture relaxed;
    return oroStreamSynchronize(m_stream);
}

oroError_t Work::awaitEarlierUses(Resource* resource) {
    if (!resource) return oroSuccess;
    std::vector<ownership::User> users = resource->users();
    // Pooled memory is allocated in its own stream's order.
    if (resource->home && resource->home != m_stream)
        users.push_back({resource->context, resource->needs, resource->needs && resource->needs->isBlocking});
    for (const ownership::User& user : users) {
        const bool isInOrder = m_stream ? user.stream && user.stream.get() == m_ownedStream
                                        : user.isBlocking && user.context.get() == m_context;
        if (!isInOrder) ORO_TRY(user.wait());
    }
    return oroSuccess;
}

unsigned long long Work::graphNumber() const { return m_recording ? m_recording->graphNumber : 0; }

} // namespace Oro::detail
