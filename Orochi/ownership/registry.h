// Finds a resource by what programs pass around: an address in its memory, or its handle.
#pragma once

#include "../core/captures.h"
#include "resource.h"

namespace orochi::ownership {

void addToRegistry(Resource& resource);
void removeFromRegistry(const Resource& resource);

/// In the whole process, for tests.
size_t resourceCount();

SharedResource findByAddress(const void* address);

/// With a context, only one of that context's.
SharedResource findByHandle(Kind kind, const void* handle, const Context* context = nullptr);

/// Null unless it is an Oro::Stream. Asking for the same one again takes no lock.
Resource* findStream(oroStream_t stream);

/// What findStream last found on this thread, with all that a launch needs of it in one line of the cache.
struct alignas(64) StreamMemo {
    oroStream_t handle;
    Resource* resource;
    unsigned long long changes, serial;
    const Context* context;
    const Table* table;
    const std::atomic<bool>* hasEnded;
    bool isBlocking, launchesFollowStream;
};

extern std::atomic<unsigned long long> streamChanges;
extern ORO_THREAD_LOCAL StreamMemo threadStreamMemo;

/// The memo, if this is the stream that was last found and a launch in it needs no change of context. Otherwise null.
ORO_INLINE const StreamMemo* streamReadyFor(oroStream_t stream, const Resource& launched) {
    const StreamMemo& memo = threadStreamMemo;
    const bool isReady = memo.handle == stream && memo.context == launched.context.get() && memo.table == threadTable &&
                         memo.changes == streamChanges && !*memo.hasEnded && !isAnyCaptureUnderway() &&
                         (memo.launchesFollowStream || memo.context->isCurrent());
    return ORO_LIKELY(isReady) ? &memo : nullptr;
}

} // namespace orochi::ownership
