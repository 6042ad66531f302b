#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace orochi {

using Digest = std::array<uint64_t, 2>;

/// SipHash-1-3 with a 128-bit result. Passing a digest as the key chains several pieces without ambiguity.
Digest digestOf(std::string_view bytes, const Digest& key = {});

std::string toText(const Digest& digest);

} // namespace orochi
