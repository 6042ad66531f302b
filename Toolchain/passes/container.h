// Writes and finds the containers of abi/device_code.h. Relocatable code, and the record of a device link, are such
// containers after a marker, so that they are found in an object or an archive of any format.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace orochi::toolchain {

struct Container {
    std::string sourceName, hostDeviceFolder;
    std::vector<std::pair<std::string, std::string>> entries; ///< a target or another name, and its bytes

    std::string bytes() const;

    /// Null if there is none.
    const std::string* find(std::string_view name) const;
};

constexpr std::string_view kUnitMarker = "\x01oroc++: relocatable code\x02",
                           kLinkMarker = "\x01oroc++: device link\x02";

/// Each container that follows this marker in a file. It throws a Failure for one that it cannot read.
std::vector<Container> findContainers(std::string_view file, std::string_view marker, const std::string& path);

} // namespace orochi::toolchain
