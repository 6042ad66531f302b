// The headers of Orochi/device, which are embedded in the library.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace orochi::compile {

/// What a built-in header's path starts with, in messages and in the includes that Orochi adds.
constexpr std::string_view kBuiltInFolder = "<orochi>/";

/// Null if there is no such header. `path` is relative to Orochi/device.
const std::string* builtInText(const std::string& path);

/// The path of the header that stands in for one that sources include, such as "cstdint". Empty if there is none.
std::string builtInFor(std::string_view includeName);

/// Whether a name is that of a header of standard C or C++, or of POSIX.
bool isStandardHeader(std::string_view includeName);

/// Whether a name, in its quotes or brackets, is one that only CUDA code includes.
bool isCudaHeader(std::string_view delimitedName);

/// NVIDIA's header with the same types, which must replace ours beside the toolkit's libraries. Empty if none.
std::string_view toolkitTwinOf(std::string_view path);

/// The stand-ins for the standard library, each after those that it includes.
std::vector<std::string> standardBuiltIns();

std::string_view builtInHeadersDigest();

/// Whether a built-in header is one of Orochi's own, which stands in for nobody's and so is always there.
bool isPublicDeviceHeader(std::string_view path);

} // namespace orochi::compile
