#pragma once

#include "../Orochi.h"

#include <string>
#include <string_view>

namespace orochi::compile {

/// Source as editors save it, with plain newlines. Text with a byte-order mark becomes UTF-8, and other bytes pass
/// through. `name` is for the message.
oroError_t decodeSource(std::string& text, std::string_view bytes, const std::string& name);

} // namespace orochi::compile
