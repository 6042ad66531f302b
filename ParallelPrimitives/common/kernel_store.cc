#include "kernel_store.h"

#include "../../Orochi/abi/host_device.h"
#include "../../Orochi/platform/immortal.h"
#include "checks.h"
#include "variant_list.h"

#include <map>
#include <utility>

namespace orochi::primitives {
namespace {

struct Stores {
    std::mutex mutex;
    std::map<unsigned long long, KernelStore> byContext;
    std::shared_ptr<Bundle> bundle;
};

} // namespace

oroError_t KernelStore::describeDevice() {
    int ordinal = 0;
    ORO_TRY(oroGetDevice(&ordinal));
    ORO_TRY(readLimits(limits, oroSetRawDevice(oroGetCurAPI(), ordinal)));
    std::string target = limits.target;
    ORO_TRY(applyForcedLimits(limits));
    tuning = tuningFor(limits);
    survivesFaults = host::isTarget(target);
    m_target = std::move(target);
    return oroSuccess;
}

oroError_t KernelStore::ofCurrentContext(KernelStore*& store) {
    unsigned long long context = 0;
    ORO_TRY(oroCtxGetId(&context));
    Stores& stores = immortal<Stores>();
    const std::lock_guard<std::mutex> lock(stores.mutex);
    store = &stores.byContext[context];
    if (!store->m_target.empty()) return oroSuccess;
    store->context = context;
    return store->describeDevice();
}

size_t KernelStore::loadedCount() {
    Stores& stores = immortal<Stores>();
    const std::lock_guard<std::mutex> lock(stores.mutex);
    size_t count = 0;
    for (const auto& [id, store] : stores.byContext)
        for (const Entry& entry : store.m_entries) count += entry.kernels.isLoaded() ? 1 : 0;
    return count;
}

void KernelStore::useBundle(std::shared_ptr<Bundle> bundle) {
    Stores& stores = immortal<Stores>();
    const std::lock_guard<std::mutex> lock(stores.mutex);
    stores.bundle = std::move(bundle);
}

KernelStore::Entry& KernelStore::entryFor(const Variant& variant, Demands demands,
                                          const std::shared_ptr<Bundle>& bundle) {
    demands.isPlain = demands.isPlain && bundle && bundle->hasPlainKernels(m_target);
    for (Entry& entry : m_entries)
        if (entry.kernels.wanted().identity() == variant.identity() && entry.demands.isPlain == demands.isPlain &&
            entry.demands.budget == demands.budget && (entry.kernels.isLoaded() || entry.bundle == bundle))
            return entry;
    std::optional<Prebuilt> prebuilt =
        bundle ? bundle->find(variant, demands, m_target, limits.sharedPerBlock) : std::nullopt;
    std::string problem = bundle ? concat("the primitives' bundle lacks ", variant.name(), " for this device") : "";
    if (!prebuilt) prebuilt = m_precompiled.find(variant, problem);
    return m_entries.emplace_front(variant, demands, bundle, std::move(prebuilt), std::move(problem));
}

Kernels& KernelStore::find(const Variant& variant, Demands demands) {
    Stores& stores = immortal<Stores>();
    const std::lock_guard<std::mutex> lock(stores.mutex);
    Entry& entry = entryFor(variant, demands, stores.bundle);
    if (!std::exchange(entry.isListed, true)) noteVariantInUse(variant, m_target);
    return entry.kernels;
}

bool KernelStore::hasPrebuilt(const Variant& variant, Demands demands) {
    Stores& stores = immortal<Stores>();
    const std::lock_guard<std::mutex> lock(stores.mutex);
    return entryFor(variant, demands, stores.bundle).kernels.isPrebuilt();
}

} // namespace orochi::primitives
