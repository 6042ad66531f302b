#include "dialect.h"

#include <initializer_list>

namespace orochi::compile {

std::string_view nameOf(Dialect dialect) {
    return dialect == Dialect::Cuda ? "cuda" : dialect == Dialect::Hip ? "hip" : "native";
}

std::optional<Dialect> dialectNamed(std::string_view name) {
    for (const Dialect dialect : {Dialect::Cuda, Dialect::Hip, Dialect::Native})
        if (nameOf(dialect) == name) return dialect;
    return std::nullopt;
}

} // namespace orochi::compile
