// Finds the names that a file declares, without preprocessing it.
#pragma once

#include "code.h"

namespace orochi::compile {

struct Declaration {
    enum class Kind {
        Type,
        Variable, ///< or a kernel
        Forward,  ///< of a class
        Function, ///< for `operator new` the token is `new`
        Inner     ///< an initialised variable in a function or a class. The others are at namespace scope
    };

    size_t token;
    Kind kind;
    std::string_view space; ///< the innermost namespace that has a name
};

std::vector<Declaration> findDeclarations(const Code& code);

/// The parameter types of the one-argument constructors of those classes that have operators of their own.
std::vector<std::string_view> typesThatConvertToOperands(const Code& code);

/// nvcc lets a template use a class that is only declared, if it is complete by the time of an instantiation.
bool completesAClassAfterATemplate(const Code& code);

} // namespace orochi::compile
