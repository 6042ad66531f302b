// The file that ORO_PRIMITIVES_LIST names: a line for each variant that a run has needed, for orocc to bundle.
// A built-in variant's line is its label. Any other's also has its shape, its types and its expressions.
#pragma once

#include "variant.h"

#include <deque>

namespace orochi::primitives {

/// Adds its line, if the variable is set and the file lacks that line.
void noteVariantInUse(const Variant& variant, std::string_view target);

std::string lineFor(const Variant& variant, std::string_view target);

/// The variants that a line asks for on a target, or none if the line is wrong. They refer to `texts`.
std::vector<Variant> variantsIn(const std::string& line, std::string_view target, std::deque<std::string>& texts);

} // namespace orochi::primitives
