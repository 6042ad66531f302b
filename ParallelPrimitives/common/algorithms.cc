#include "algorithms.h"

#include "../../Orochi/platform/text.h"

#include <set>

namespace orochi::primitives {

std::vector<Variant> builtInVariants(std::string_view target) {
    const DeviceLimits limits = typicalLimitsOf(target);
    // The least budget's shapes also serve a smaller GPU that runs the same code.
    std::vector<Tuning> tunings = {tuningFor(limits), tuningFor(limits, kLeastBudget)};
    if (startsWith(target, "compute_"))
        tunings.push_back(tuningFor(typicalLimitsOf("sm_90"))); // PTX runs on later GPUs
    std::vector<Variant> listed, distinct;
    for (const Algorithm* algorithm : kAlgorithms)
        for (const Tuning& tuning : tunings) algorithm->listBuiltIns(listed, tuning);
    std::set<std::string> names;
    for (const Variant& variant : listed)
        if (names.insert(variant.name()).second) distinct.push_back(variant);
    return distinct;
}

} // namespace orochi::primitives
