// What the scans and the reductions share: their description, and the operators that bundles have.
#pragma once

#include "call.h"

namespace orochi::primitives {

constexpr size_t kMostKeyBytes = 64;

struct Combining {
    oroCombineDesc desc;
    Count count;
    Variant variant; ///< its types and operations

    oroError_t read(Call& call, const oroCombineDesc* described);
    oroError_t refuseInitial(const char* what) const;

    Constant initial() const { return {desc.initial, variant.result()}; }
    Range input() const { return Range::of("input", desc.input, count.capacity, variant.input); }
    Range output(uint64_t items) const { return Range::of("output", desc.output, items, variant.result()).written(); }

    /// It may be the input, if each result replaces just its own item.
    Range scanOutput() const {
        return output(count.capacity).written(variant.input.size == variant.result().size ? "input" : "");
    }
};

oroError_t readKeyType(Type& type, const oroKeys* keys);

/// Sums, and with `hasExtremes` minima and maxima, of each 32- and 64-bit type.
std::vector<Variant> builtInOperations(bool hasExtremes);

} // namespace orochi::primitives
