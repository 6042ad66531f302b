#include "bundle.h"

#include "../common/algorithms.h"
#include "../common/variant_source.h"
#include "revisions.h"

#include <sstream>

namespace orochi::primitives {
namespace {

/// Lower is better: the present revision, and then the tile that is nearest in size.
auto distanceOf(const StoredVariant& stored, const Variant& wanted) {
    const unsigned a = stored.shape.tile(), b = wanted.shape.tile();
    return std::tuple(kRevision - stored.revision, maxOf(a, b) - minOf(a, b), stored.name != wanted.name());
}

/// A sort's block of more threads would take all of a unit's registers.
bool isWithinBudget(const Policy& policy, const Algorithm& algorithm, unsigned budget) {
    return fitsWithin(budget, policy.sharedBytes) && (!isRadixSort(algorithm.id) || policy.shape.threads <= 256);
}

} // namespace

std::optional<StoredVariant> StoredVariant::parse(const std::string& name) {
    const size_t revisionAt = name.rfind("-r");
    const size_t shapeAt = revisionAt == std::string::npos ? revisionAt : name.rfind('-', revisionAt - 1);
    if (shapeAt == std::string::npos) return std::nullopt;
    StoredVariant stored = {name, name.substr(0, shapeAt), {}};
    Shape& shape = stored.shape;
    char mark = 0;
    std::istringstream numbers(name.substr(shapeAt + 1));
    numbers.imbue(std::locale::classic());
    numbers >> shape.threads >> mark >> shape.items >> mark >> shape.blocksPerUnit >> mark >> shape.lookBack >> mark >>
        shape.prefetch >> mark;
    if (mark == '.') numbers >> stored.sharedBytes >> mark; // revision 2 does not state them
    numbers >> mark >> stored.revision;
    if (!numbers || shape.tile() == 0 || shape.blocksPerUnit == 0) return std::nullopt;
    return stored;
}

const StoredBundle::Programs& StoredBundle::programsFor(const std::string& target) {
    const auto [entry, isNew] = m_byTarget.try_emplace(target);
    const auto add = [](const char* name, void* list) {
        const std::optional<StoredVariant> stored = StoredVariant::parse(name);
        if (!stored || stored->revision < 2 || stored->revision > kRevision) return;
        static_cast<Programs*>(list)->all.push_back(*stored);
        static_cast<Programs*>(list)->hasRevision2 |= stored->revision == 2;
    };
    if (isNew) oroBundleListPrograms(m_bytes.data(), m_bytes.size(), target.c_str(), add, &entry->second);
    return entry->second;
}

std::optional<Prebuilt> StoredBundle::findExactly(const Variant& wanted, Demands demands, const std::string& target,
                                                  unsigned sharedLimit, unsigned latestRevision) {
    const std::string label = wanted.label();
    const Algorithm& algorithm = *wanted.algorithm;
    const StoredVariant* best = nullptr;
    Prebuilt found;
    for (const StoredVariant& stored : programsFor(target).all) {
        if (stored.label != label || stored.revision > latestRevision || (stored.revision == 2 && !demands.isPlain))
            continue;
        const Policy policy = {
            stored.shape, stored.revision == 2 ? revision2::sharedBytesOf(stored) : stored.sharedBytes, wanted.options};
        if (!fitsWithin(sharedLimit, policy.sharedBytes) ||
            (demands.budget != 0 && !isWithinBudget(policy, algorithm, demands.budget)))
            continue;
        if (!best || distanceOf(stored, wanted) < distanceOf(*best, wanted)) best = &stored, found.policy = policy;
    }
    if (!best) return std::nullopt;
    const auto names = best->revision == 2   ? revision2::kernelsOf(algorithm)
                       : best->revision <= 4 ? revision4::kernelsOf(algorithm)
                                             : algorithm.kernels;
    for (size_t i = 0; i < kMostKernels && names[i]; ++i)
        found.symbols[i] = best->revision == 2 ? names[i] : symbolOf(names[i]);
    const Launchers* const launchers[] = {&revision2::kLaunchers, &revision3::kLaunchers, &revision4::kLaunchers,
                                          nullptr};
    static_assert(std::size(launchers) == kRevision - 1, "each earlier revision needs its launchers");
    found.launchers = launchers[best->revision - 2];
    found.bundle = m_bytes;
    found.name = best->name;
    return found;
}

std::optional<Prebuilt> StoredBundle::find(const Variant& wanted, Demands demands, const std::string& target,
                                           unsigned sharedLimit) {
    std::optional<Prebuilt> found = findExactly(wanted, demands, target, sharedLimit, kRevision);
    return found ? found : findExactly(revision4::variantFor(wanted), demands, target, sharedLimit, 4);
}

} // namespace orochi::primitives

oroError_t oroPrimitivesUseBundle(const void* bundle, size_t size) ORO_BOUNDARY {
    using namespace orochi::primitives;
    const std::string_view bytes(static_cast<const char*>(bundle), bundle ? size : 0);
    if (!orochi::startsWith(bytes, "OROBUNDL")) return reject("this is not a bundle from orocc --primitives");
    ORO_TRY(oroBundleListPrograms(
        bundle, size, nullptr, [](const char* /*name*/, void* /*unused*/) {}, nullptr));
    KernelStore::useBundle(std::make_shared<StoredBundle>(bytes));
    return oroSuccess;
}
ORO_BOUNDARY_END(oroSetLastError)
