// The types of a kernel's parameters, as far as their spelling tells. Machine code has little more than their sizes.
#pragma once

#include "../../KernelArguments.h"
#include "../sources/include_graph.h"

namespace orochi::compile {

using Oro::detail::TypeKind;
using Oro::detail::ValueType;
using ParameterTypes = std::vector<ValueType>;

/// From a function's type as a compiler prints it, with no aliases in it. A type that is unknown has the size 0.
ParameterTypes typesInPrototype(std::string_view prototype);

/// The same from a mangled symbol. Nothing for any other.
std::optional<ParameterTypes> typesInSymbol(std::string_view symbol);

/// Takes what is known of each parameter, where the size agrees with the compiled one.
void refine(ParameterTypes& compiled, const ParameterTypes& declared);

/// The declarations in the user's files. Conditionals are not evaluated, so a name counts only if all its meanings
/// agree.
class DeclaredTypes {
public:
    explicit DeclaredTypes(const IncludeGraph& graph);

    /// Empty if no such function is found.
    ParameterTypes of(std::string_view kernel) const;

    using Spelling = std::vector<std::string_view>;

    /// What a name may stand for. Nothing if it is no alias or macro.
    std::vector<Spelling> meaningsOf(std::string_view name) const;

private:
    const Macros& m_macros;
    std::multimap<std::string_view, Spelling> m_aliases, m_functions;
};

} // namespace orochi::compile
