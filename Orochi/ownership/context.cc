#include "context.h"

#include "../platform/exit.h"
#include "../platform/text.h"

#include <map>
#include <utility>

namespace orochi::ownership {
namespace {

struct Contexts {
    std::mutex mutex;
    std::map<unsigned long long, std::weak_ptr<const Context>> byId;
};

oroError_t makeContext(SharedContext& context, unsigned long long id, const std::weak_ptr<void>& owner) {
    const auto made = std::make_shared<Context>();
    made->vendor = currentVendor();
    ORO_TRY(made->vendor->backend().getCurrentContext(&made->raw));
    ORO_TRY(oroGetDevice(&made->ordinal));
    made->id = id;
    made->launchesFollowStream = made->vendor->tag != ORO_API_HIP && made->vendor->runtime()->versionMajor >= 13;
    made->lifetime = lifetimeOf(made->raw);
    made->owner = owner;
    context = made;
    auto& all = immortal<Contexts>().byId;
    for (auto entry = all.begin(); entry != all.end();) entry = entry->second.expired() ? all.erase(entry) : ++entry;
    all[id] = context;
    return oroSuccess;
}

struct OwnedContext {
    oroCtx handle = nullptr;
    SharedContext record;

    ~OwnedContext() {
        const KeepLastFailure keep;
        if (handle && !platform::isExiting()) oroCtxDestroy(handle);
    }
};

} // namespace

bool Context::isCurrent() const {
    oroCtx_t current = nullptr;
    return (threadTable == &vendor->table() || threadChoice().vendor == vendor) &&
           vendor->backend().getCurrentContext(&current) == oroSuccess && current == raw;
}

std::string Context::name() const {
    const KeepLastFailure keep;
    oroDeviceProp_t properties{};
    oroGetDeviceProperties(&properties, oroSetRawDevice(vendor->tag, ordinal));
    return concat(vendor->name, " device ", ordinal, " (", properties.name, ')');
}

oroError_t getCurrentContext(SharedContext& context) {
    unsigned long long id = 0;
    ORO_TRY(oroCtxGetId(&id));
    const std::lock_guard<std::mutex> lock(immortal<Contexts>().mutex);
    context = immortal<Contexts>().byId[id].lock();
    return context && !context->lifetime->hasEnded ? oroSuccess : makeContext(context, id, {});
}

} // namespace orochi::ownership

namespace Oro::detail {

oroError_t createContext(std::shared_ptr<ioroCtx_t>& context, unsigned flags, oroDevice device) {
    using namespace orochi::ownership;
    auto owned = std::make_shared<OwnedContext>();
    ORO_TRY(oroCtxCreate(&owned->handle, flags, device));
    // On HIP, destroying a context ends nothing that was made in it.
    if (oroGetCurAPI() != ORO_API_HIP) {
        unsigned long long id = 0;
        ORO_TRY(oroCtxGetId(&id));
        const std::lock_guard<std::mutex> lock(orochi::immortal<Contexts>().mutex);
        ORO_TRY(makeContext(owned->record, id, owned));
    }
    context.reset(owned->handle, [owned](oroCtx /*handle*/) mutable {
        const orochi::KeepLastFailure keep;
        releaseDeferred();
        if (owned.use_count() > 1 && owned->record && owned->record->isCurrent()) oroCtxSetCurrent(nullptr);
        owned = nullptr;
    });
    return oroSuccess;
}

void ContextScope::enter(const orochi::ownership::Context& context) {
    m_context = &context;
    if (context.lifetime->hasEnded) {
        m_status = orochi::fail(oroErrorContextIsDestroyed,
                                "the object's context on " + context.name() + " has been destroyed or reset");
        return;
    }
    if (ORO_LIKELY(m_hasPushed || context.isCurrent())) return;
    m_status = context.vendor->requireStarted();
    if (m_status == oroSuccess) m_status = context.vendor->backend().pushContext(context.raw);
    if (m_status != oroSuccess) return;
    const orochi::ThreadChoice before = orochi::threadChoice();
    m_vendorBefore = before.vendor;
    m_hadDevice = before.hasDevice;
    m_hasPushed = true;
    orochi::selectVendor(*context.vendor);
}

void ContextScope::leave() {
    if (!std::exchange(m_hasPushed, false)) return;
    const orochi::KeepLastFailure keep;
    oroCtx_t popped = nullptr;
    m_context->vendor->backend().popContext(&popped);
    orochi::restoreThreadChoice({static_cast<orochi::Vendor*>(m_vendorBefore), m_hadDevice});
}

} // namespace Oro::detail
