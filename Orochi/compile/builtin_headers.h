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

/// The same for a header of CUB, cuRAND or another library.
std::string libraryHeaderFor(std::string_view includeName);

/// Whether a name is that of a header of standard C or C++, or of POSIX.
bool isStandardHeader(std::string_view includeName);

/// Whether the toolkit's header of this name comes before ours, in a program that uses the toolkit.
bool prefersToolkit(std::string_view includeName);

/// NVIDIA's header with the same types, which must replace ours beside the toolkit's libraries. Empty if none.
std::string_view toolkitTwinOf(std::string_view path);

std::string builtInHeadersDigest();

/// Whether a built-in header is one of Orochi's own, which stands in for nobody's and so is always there.
bool isPublicDeviceHeader(std::string_view path);

} // namespace orochi::compile
