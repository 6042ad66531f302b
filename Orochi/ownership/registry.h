// Finds a resource by what programs pass around: an address in its memory, or its handle.
#pragma once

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

} // namespace orochi::ownership
