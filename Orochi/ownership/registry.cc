#include "registry.h"

#include <iterator>
#include <map>
#include <shared_mutex>

namespace orochi::ownership {
namespace {

struct Registry {
    std::shared_mutex mutex;
    std::map<uintptr_t, Resource*> byStart;
    std::multimap<const void*, Resource*> byHandle; ///< CUDA numbers the textures of each context from 1
    std::atomic<size_t> count{0};
};

bool isFoundByHandle(Kind kind) {
    return kind == Kind::Array || kind == Kind::Sampler || kind == Kind::Stream || kind == Kind::Event;
}

} // namespace

std::atomic<unsigned long long> streamChanges{1};
ORO_THREAD_LOCAL StreamMemo threadStreamMemo;

void addToRegistry(Resource& resource) {
    Registry& registry = immortal<Registry>();
    const std::lock_guard<std::shared_mutex> lock(registry.mutex);
    ++registry.count;
    if (resource.bytes != 0) registry.byStart[reinterpret_cast<uintptr_t>(resource.handle)] = &resource;
    if (isFoundByHandle(resource.kind)) registry.byHandle.emplace(resource.handle, &resource);
    if (resource.kind == Kind::Stream) resource.serial = ++streamChanges;
}

void removeFromRegistry(const Resource& resource) {
    Registry& registry = immortal<Registry>();
    const std::lock_guard<std::shared_mutex> lock(registry.mutex);
    --registry.count;
    // After a reset, another resource may have the address.
    if (const auto found = registry.byStart.find(reinterpret_cast<uintptr_t>(resource.handle));
        found != registry.byStart.end() && found->second == &resource)
        registry.byStart.erase(found);
    for (auto [entry, end] = registry.byHandle.equal_range(resource.handle); entry != end;)
        entry = entry->second == &resource ? registry.byHandle.erase(entry) : std::next(entry);
    if (resource.kind == Kind::Stream) ++streamChanges;
}

size_t resourceCount() { return immortal<Registry>().count; }

SharedResource findByAddress(const void* address) {
    Registry& registry = immortal<Registry>();
    const auto number = reinterpret_cast<uintptr_t>(address);
    const std::shared_lock<std::shared_mutex> lock(registry.mutex);
    const auto after = registry.byStart.upper_bound(number);
    if (after == registry.byStart.begin()) return nullptr;
    const auto [start, resource] = *std::prev(after);
    const bool isInside = number - start < resource->bytes && !resource->context->lifetime->hasEnded;
    return isInside ? resource->weak_from_this().lock() : nullptr;
}

SharedResource findByHandle(Kind kind, const void* handle, const Context* context) {
    Registry& registry = immortal<Registry>();
    const std::shared_lock<std::shared_mutex> lock(registry.mutex);
    Resource* found = nullptr;
    for (auto [entry, end] = registry.byHandle.equal_range(handle); entry != end; ++entry)
        if (entry->second->kind == kind && (!context || entry->second->context.get() == context)) found = entry->second;
    return found ? found->weak_from_this().lock() : nullptr;
}

Resource* findStream(oroStream_t stream) {
    if (!stream) return nullptr;
    StreamMemo& memo = threadStreamMemo;
    if (const unsigned long long changes = streamChanges; memo.handle != stream || memo.changes != changes) {
        const SharedResource found = findByHandle(Kind::Stream, stream);
        memo = {stream, found.get(), changes, 0, nullptr, nullptr, nullptr, false, false};
        if (const Context* const context = found ? found->context.get() : nullptr)
            memo = {stream,
                    found.get(),
                    changes,
                    found->serial,
                    context,
                    &context->vendor->table(),
                    &context->lifetime->hasEnded,
                    found->isBlocking,
                    context->launchesFollowStream};
    }
    // The handle of one whose context has ended may be another stream's by now.
    return memo.resource && !memo.resource->context->lifetime->hasEnded ? memo.resource : nullptr;
}

} // namespace orochi::ownership

namespace Oro::detail {

SharedResource ownerOf(const void* address) { return orochi::ownership::findByAddress(address); }
SharedResource ownerOf(oroStream_t stream) { return orochi::ownership::findByHandle(Kind::Stream, stream); }
SharedResource ownerOf(oroArray_t array) { return orochi::ownership::findByHandle(Kind::Array, array); }

} // namespace Oro::detail
