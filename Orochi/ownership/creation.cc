// Makes resources.
#include "../platform/exit.h"
#include "registry.h"

namespace orochi::ownership {
namespace {

oroError_t describe(Resource& resource, Kind kind, void* handle, size_t bytes) {
    ORO_TRY(getCurrentContext(resource.context));
    if (kind != Kind::Scratch) resource.contextOwner = resource.context->owner.lock();
    resource.kind = kind;
    resource.handle = handle;
    resource.bytes = bytes;
    return oroSuccess;
}

void freeMemory(void* memory) { oroFree(memory); }

} // namespace
} // namespace orochi::ownership

namespace Oro::detail {

Creation::Creation(const Resource* beside, oroStream_t stream) : ContextScope(beside, stream) {
    orochi::platform::watchExit();
    if (!m_context) m_status = orochi::ownership::selectDefaultDevice();
    m_relaxed.emplace();
}

oroError_t Creation::own(SharedResource& resource, Kind kind, void* handle, void (*release)(void*), size_t bytes,
                         const SharedResource& needs) const {
    std::unique_ptr<void, void (*)(void*)> unowned(handle, release);
    auto made = std::make_unique<Resource>();
    ORO_TRY(orochi::ownership::describe(*made, kind, handle, bytes));
    made->release = unowned.get_deleter();
    made->needs = needs;
    if (unsigned flags = 0; kind == Kind::Stream) {
        const orochi::KeepLastFailure keep;
        oroStreamGetFlags(static_cast<oroStream_t>(handle), &flags);
        made->isBlocking = (flags & oroStreamNonBlocking) == 0;
    }
    made->handle = unowned.release();
    const SharedResource shared = orochi::ownership::share(std::move(made));
    // Those who have used a stream hold it, and let go once the program has and its work has ended.
    const auto abandon = [held = shared](Resource* stream) mutable { stream->isAbandoned = true, held = nullptr; };
    resource = kind == Kind::Stream ? SharedResource(shared.get(), abandon) : shared;
    return oroSuccess;
}

oroError_t Creation::allocate(SharedResource& resource, void*& memory, size_t bytes, oroStream_t stream) const {
    // A graph's own memory would exist only while a launch runs.
    if (orochi::KeepLastFailure keep; !orochi::ownership::isCapturing(stream)) {
        auto made = std::make_unique<Resource>();
        oroError_t error = orochi::ownership::describe(*made, Kind::PooledMemory, nullptr, bytes);
        if (m_ownedStream) made->needs = m_ownedStream->shared_from_this();
        if (stream && !m_ownedStream) made->homeLifetime = orochi::lifetimeOf(stream);
        // The thread that frees it would mean another stream by this name, and the default stream waits for both.
        made->home = stream == oroStreamPerThread ? nullptr : stream;
        if (error == oroSuccess) error = oroMallocAsync(&memory, bytes, stream);
        if (error == oroSuccess) made->handle = memory, resource = orochi::ownership::share(std::move(made));
        if (error != oroSuccess && error != oroErrorNotSupported) keep.dismiss();
        if (error != oroErrorNotSupported) return error;
    }
    ORO_TRY(oroMalloc(&memory, bytes));
    return own(resource, Kind::Memory, memory, orochi::ownership::freeMemory, bytes);
}

} // namespace Oro::detail
