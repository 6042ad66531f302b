#include "lifetimes.h"

#include "../platform/handle_map.h"
#include "../platform/immortal.h"

#include <mutex>

namespace orochi {
namespace {

struct Lifetimes {
    std::mutex mutex;
    HandleMap<const void*, std::shared_ptr<Lifetime>> byHandle;
    unsigned long long begun = 0;
};

} // namespace

std::shared_ptr<const Lifetime> lifetimeOf(const void* handle) {
    Lifetimes& all = immortal<Lifetimes>();
    const std::lock_guard<std::mutex> lock(all.mutex);
    std::shared_ptr<Lifetime>& lifetime = all.byHandle[handle];
    if (!lifetime) (lifetime = std::make_shared<Lifetime>())->serial = ++all.begun;
    return lifetime;
}

void endLifetime(const void* handle) {
    Lifetimes& all = immortal<Lifetimes>();
    const std::lock_guard<std::mutex> lock(all.mutex);
    if (std::shared_ptr<Lifetime> ended; all.byHandle.take(handle, ended) && ended) ended->hasEnded = true;
}

} // namespace orochi
