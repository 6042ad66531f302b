// The names that the built-in headers declare. tools/device_names.py finds them.
#pragma once

#include "../target.h"

#include <string_view>

namespace orochi::compile {

enum class NameKind { Function, Macro, Keyword, Other };

struct BuiltInName {
    std::string_view name; ///< it may start with "std::" or "ptx::"
    std::string_view header;
    NameKind kind;
    bool isOwnable; ///< nvcc lacks it or needs an include for it, so a kernel may have its own
};

/// Sorted by name. A name comes once for each header that it needs.
const std::vector<BuiltInName>& builtInNames(const Target& target);

/// Null if the target has no such name.
const BuiltInName* findBuiltInName(std::string_view name, const Target& target);

} // namespace orochi::compile
