// The kernels and variables on which a file's passes must agree. A launch that found no kernel, or that passed other
// bytes than the kernel reads, would otherwise fail only on the machine of a user who has that GPU.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace orochi::toolchain {

struct Interface {
    struct Place {
        size_t offset, size;
    };

    // By their names in the device code.
    std::map<std::string, std::vector<Place>> kernels;
    std::map<std::string, size_t> variableSizes;
    std::vector<std::string> withLongDouble; ///< the host's kernels that take one, where it is wider than a double
};

/// These read the IR of clang's front end.
Interface registeredByHost(const std::string& module);
Interface definedOnDevice(const std::string& module);

/// Throws a Failure that names what the device lacks or lays out in another way.
void checkInterface(const Interface& host, const Interface& device, const std::string& source,
                    const std::string& target);

} // namespace orochi::toolchain
