// A variant is one compiled program: an algorithm, for certain types and operations, with a certain tile.
#pragma once

#include "tuning.h"
#include "types.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace orochi::primitives {

/// Stands for the kernels' parameters and scratch, but not for their shapes, which a bundle states. Users keep their
/// bundles, so a release that changes it must keep a launcher for the earlier one, as revision2.h is.
constexpr unsigned kRevision = 4;

/// The launchers also serve the revisions from this one on, whose parameters and scratch are the first part of today's.
constexpr unsigned kLeastRevision = 3;

struct Variant;

struct Algorithm {
    struct Option {
        const char* constant; ///< in the policy
        const char* label;    ///< in a bundle, or null if the types tell
    };

    const char* name;
    const char* header;
    const char* params;
    bool takesConstant;
    std::array<const char*, 4> kernels; ///< function templates of the header
    std::array<Option, 3> options;
    void (*listBuiltIns)(std::vector<Variant>& variants, const Tuning& tuning);
};

struct Variant {
    const Algorithm* algorithm = nullptr;
    Shape shape = {};
    unsigned sharedBytes = 0;
    std::array<bool, 3> options = {};
    Type key = {}, input = {}, value = {}, constant = {};
    Type narrowed = {}; ///< the type of the results and the initial value, where that is not `value`
    std::string_view source = {}, transform = {}, operation = {}, predicate = {};

    auto identity() const {
        return std::tie(algorithm, shape.threads, shape.items, shape.blocksPerUnit, shape.lookBack, shape.prefetch,
                        options, key, input, value, constant, narrowed, source, transform, operation, predicate);
    }

    const Type& result() const { return narrowed.kind == Type::None ? value : narrowed; }

    /// The one that adds in the results' own type, which is all that a bundle from before release 0.4 has.
    Variant withoutWidening() const;

    unsigned largestItem() const { return maxOf(key.size, maxOf(input.size, value.size)); }

    /// What it computes, such as "scan-f32-sum". The user's own types and expressions add a hash.
    std::string label() const;

    /// Its name in a bundle: the label, the shape with its shared memory, and the revision.
    std::string name() const;
};

/// What a program's name in a bundle says.
struct StoredVariant {
    std::string name, label;
    Shape shape;
    unsigned sharedBytes = 0, revision = 0;

    static std::optional<StoredVariant> parse(const std::string& name);
};

} // namespace orochi::primitives
