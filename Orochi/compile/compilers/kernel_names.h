// The kernels and variables in compiled code, by the names that they have in the source.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orochi::compile {

struct Symbol {
    std::string lowered;
    std::string name; ///< with its namespaces, and without parameters or a template's arguments
    bool isKernel;
    bool isTemplate;
};

Symbol decodeSymbol(std::string_view lowered, bool isKernel);

/// Gives nothing for code that cannot be read, such as a fatbin.
std::optional<std::vector<Symbol>> listSymbols(std::string_view code);

/// What a cubin or PTX says that it is for. Empty for other code.
std::string targetOfCode(std::string_view code);

/// Whether a cubin must be linked before it can be loaded.
bool isRelocatableCubin(std::string_view code);

} // namespace orochi::compile
