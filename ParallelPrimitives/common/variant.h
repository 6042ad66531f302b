// A variant is one compiled program: an algorithm, for certain types and operations, with a certain policy.
#pragma once

#include "../compiled/interface.h"
#include "tuning.h"
#include "types.h"

#include <string>
#include <vector>

namespace orochi::primitives {

/// Stands for the kernels' parameters and scratch, but not for their shapes, which a bundle states. Users keep their
/// bundles, so a release that changes it must give the earlier one its launchers in stored/.
constexpr unsigned kRevision = 5;

struct Variant;

struct Algorithm {
    AlgorithmId id;
    const char* name; ///< in a bundle
    const char* header;
    const char* params;
    std::array<const char*, kMostKernels> kernels; ///< function templates of the header
    void (*listBuiltIns)(std::vector<Variant>& variants, const Tuning& tuning);
    std::array<unsigned, 3> options = {}; ///< those that it has, in the order of a list's line
    bool takesConstant = false;

    constexpr Algorithm withOptions(std::array<unsigned, 3> own) const {
        return {id, name, header, params, kernels, listBuiltIns, own, takesConstant};
    }
    constexpr Algorithm withConstant() const {
        return {id, name, header, params, kernels, listBuiltIns, options, true};
    }
};

struct OptionName {
    Option option;
    const char* constant; ///< in the policy
    const char* label;    ///< in a bundle, or null if the types tell
};

inline constexpr OptionName kOptionNames[] = {{kOptionTracksSourceIndex, "kTracksSourceIndex", "origins"},
                                              {kOptionIsWide, "kIsWide", "wide"},
                                              {kOptionByKey, "kByKey", "by_key"},
                                              {kOptionUsesFlags, "kUsesFlags", nullptr},
                                              {kOptionMovesBytes, "kMovesBytes", "bytes"},
                                              {kOptionHasTotals, "kHasTotals", nullptr},
                                              {kOptionCountsItems, "kCountsItems", nullptr},
                                              {kOptionIsReal, "kIsReal", nullptr},
                                              {kOptionFillsEnds, "kFillsEnds", "to_ends"}};

struct Variant : Policy {
    Variant() = default;
    explicit Variant(const Algorithm& of, const Shape& tile = {}) : Policy{tile}, algorithm(&of) {}

    const Algorithm* algorithm = nullptr;
    Type key = {}, input = {}, value = {}, constant = {};
    Type narrowed = {}; ///< the type of the results and the initial value, where that is not `value`
    std::string_view source = {}, transform = {}, predicate = {};
    std::string_view operation = {}; ///< it combines two values, or in a merge sort compares two keys

    auto identity() const {
        return std::tie(algorithm, shape.threads, shape.items, shape.blocksPerUnit, shape.lookBack, shape.prefetch,
                        options, key, input, value, constant, narrowed, source, transform, operation, predicate);
    }

    const Type& result() const { return narrowed.kind == Type::None ? value : narrowed; }

    unsigned largestItem() const { return maxOf(key.size, maxOf(input.size, value.size)); }

    /// What it computes, such as "scan-f32-sum". The user's own types and expressions add a hash.
    std::string label() const;

    /// Its name in a bundle: the label, the shape with its shared memory, and the revision.
    std::string name() const;
};

} // namespace orochi::primitives
