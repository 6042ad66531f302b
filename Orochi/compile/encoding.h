#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace orochi::compile {

/// Source as editors save it, made into UTF-8 with plain newlines and no byte-order mark. Bytes that are not UTF-8
/// are taken as Latin-1. Gives nothing for a binary file.
std::optional<std::string> decodeSource(std::string_view bytes);

} // namespace orochi::compile
