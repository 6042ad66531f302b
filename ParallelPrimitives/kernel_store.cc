#include "kernel_store.h"

#include "../Orochi/Ownership.h"
#include "../Orochi/abi/host_device.h"
#include "../Orochi/platform/immortal.h"
#include "checks.h"
#include "revision2.h"
#include "variant_list.h"
#include "variant_source.h"

#include <algorithm>
#include <map>

namespace orochi::primitives {

struct PrimitivesBundle {
    std::string bytes;
};

namespace {

struct Stores {
    std::mutex mutex;
    std::map<unsigned long long, KernelStore> byContext;
    std::shared_ptr<const PrimitivesBundle> bundle;
};

/// Lower is better: the present revision, and then the tile that is nearest in size.
auto distanceOf(const StoredVariant& stored, const Variant& wanted) {
    const unsigned a = stored.shape.tile(), b = wanted.shape.tile();
    return std::tuple(kRevision - stored.revision, maxOf(a, b) - minOf(a, b), stored.name != wanted.name());
}

/// A sort's block of more threads would take all of a unit's registers.
bool isWithinBudget(const StoredVariant& stored, unsigned budget) {
    return fitsWithin(budget, stored.sharedBytes) && (!contains(stored.label, "sort") || stored.shape.threads <= 256);
}

} // namespace

Kernels::Kernels(const Variant& wanted, bool allowsRevision2, std::shared_ptr<const PrimitivesBundle> bundle,
                 const StoredVariant* stored)
    : m_wanted(wanted), m_allowsRevision2(allowsRevision2), m_isInBundle(stored != nullptr),
      m_bundle(std::move(bundle)),
      m_stored(stored ? *stored : StoredVariant{wanted.name(), "", wanted.shape, wanted.sharedBytes, kRevision}) {
    Variant& v = m_wanted;
    for (std::string_view* text : {&v.source, &v.transform, &v.operation, &v.predicate, &v.key.name, &v.input.name,
                                   &v.value.name, &v.constant.name})
        *text = m_texts.emplace_back(*text);
}

oroError_t Kernels::loadProgram() {
    if (m_isPrecompiled) return oroSuccess;
    if (m_isInBundle)
        return oroProgramLoad(&m_program, m_bundle->bytes.data(), m_bundle->bytes.size(), m_stored.name.c_str());
    const oroError_t error = oroProgramBuild(&m_program, &VariantSource(m_wanted).desc());
    if (error == oroSuccess || m_whyCompiled.empty()) return error;
    return oroSetLastError(error, concat(m_whyCompiled, ", and ", oroGetLastErrorInfo()->message).c_str());
}

oroError_t Kernels::findFunctions() {
    const auto names = isRevision2() ? revision2::kernelsOf(*m_wanted.algorithm) : m_wanted.algorithm->kernels;
    for (size_t i = 0; i < names.size() && names[i]; ++i) {
        const std::string symbol = m_isPrecompiled ? m_stored.name : concat(isRevision2() ? "" : "oro_", names[i]);
        ORO_TRY(oroProgramGetFunction(&m_functions[i], m_program, symbol.c_str()));
        ORO_TRY(oroFuncSetAttribute(m_functions[i], oroFuncAttributeMaxDynamicSharedMemorySize,
                                    static_cast<int>(sharedBytes())));
    }
    return oroSuccess;
}

oroError_t Kernels::load() {
    if (m_isLoaded) return oroSuccess;
    const std::lock_guard<std::mutex> lock(m_loading);
    if (m_isLoaded) return oroSuccess;
    const Oro::detail::RelaxedCapture relaxed;
    ORO_TRY(loadProgram());
    const oroError_t error = findFunctions();
    if (error != oroSuccess && !m_isPrecompiled) oroProgramRelease(m_program);
    m_isLoaded = error == oroSuccess;
    return error;
}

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
        for (const Kernels& kernels : store.m_kernels) count += kernels.m_isLoaded ? 1 : 0;
    return count;
}

void KernelStore::indexBundle() {
    m_stored.clear();
    const auto add = [](const char* name, void* self) {
        auto& store = *static_cast<KernelStore*>(self);
        std::optional<StoredVariant> stored = StoredVariant::parse(name);
        if (stored && stored->revision == 2) stored->sharedBytes = revision2::sharedBytesOf(*stored);
        if (stored && stored->revision <= kRevision && fitsWithin(store.limits.sharedPerBlock, stored->sharedBytes))
            store.m_stored.push_back(*stored);
    };
    oroBundleListPrograms(m_bundle->bytes.data(), m_bundle->bytes.size(), m_target.c_str(), add, this);
    m_hasRevision2 = std::any_of(m_stored.begin(), m_stored.end(), [](const auto& s) { return s.revision == 2; });
}

Kernels& KernelStore::find(const Variant& variant, bool allowsRevision2, unsigned budget) {
    Stores& stores = immortal<Stores>();
    const std::lock_guard<std::mutex> lock(stores.mutex);
    if (m_bundle != stores.bundle) {
        m_bundle = stores.bundle;
        indexBundle();
    }
    allowsRevision2 &= m_hasRevision2;
    for (Kernels& kernels : m_kernels)
        if (kernels.m_wanted.identity() == variant.identity() && kernels.m_allowsRevision2 == allowsRevision2 &&
            kernels.m_budget == budget && (kernels.m_isLoaded || kernels.m_bundle == m_bundle))
            return kernels;
    std::string label = variant.label();
    if (std::none_of(m_stored.begin(), m_stored.end(), [&](const StoredVariant& s) { return s.label == label; }))
        label = variant.withoutWidening().label();
    const StoredVariant* best = nullptr;
    for (const StoredVariant& stored : m_stored)
        if (stored.label == label && (stored.revision >= kLeastRevision || (stored.revision == 2 && allowsRevision2)) &&
            (budget == 0 || isWithinBudget(stored, budget)) &&
            (!best || distanceOf(stored, variant) < distanceOf(*best, variant)))
            best = &stored;
    noteVariantInUse(variant, m_target);
    std::string problem = m_bundle ? concat("the primitives' bundle lacks ", variant.name(), " for this device") : "";
    const std::optional<StoredVariant> precompiled = best ? std::nullopt : m_precompiled.find(variant, problem);
    Kernels& kernels = m_kernels.emplace_front(variant, allowsRevision2, m_bundle, precompiled ? &*precompiled : best);
    kernels.m_budget = budget;
    kernels.m_isPrecompiled = precompiled.has_value();
    kernels.m_program = precompiled ? m_precompiled.program() : nullptr;
    kernels.m_whyCompiled = std::move(problem);
    return kernels;
}

} // namespace orochi::primitives

oroError_t oroPrimitivesUseBundle(const void* bundle, size_t size) ORO_BOUNDARY {
    using namespace orochi::primitives;
    const std::string_view bytes(static_cast<const char*>(bundle), bundle ? size : 0);
    if (!orochi::startsWith(bytes, "OROBUNDL")) return reject("this is not a bundle from orocc --primitives");
    ORO_TRY(oroBundleListPrograms(
        bundle, size, nullptr, [](const char* /*name*/, void* /*unused*/) {}, nullptr));
    auto copy = std::make_shared<const PrimitivesBundle>(PrimitivesBundle{std::string(bytes)});
    Stores& stores = orochi::immortal<Stores>();
    const std::lock_guard<std::mutex> lock(stores.mutex);
    stores.bundle = std::move(copy);
    return oroSuccess;
}
ORO_BOUNDARY_END(oroSetLastError)
