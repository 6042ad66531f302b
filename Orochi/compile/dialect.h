// What a source means. docs/reference/device-code.md states the rule.
#pragma once

#include <optional>
#include <string_view>

namespace orochi::compile {

enum class Dialect { Cuda, Hip, Native };

/// As --dialect takes it.
std::string_view nameOf(Dialect dialect);
std::optional<Dialect> dialectNamed(std::string_view name);

struct DialectChoice {
    Dialect dialect;
    std::string_view reason;
};

} // namespace orochi::compile
