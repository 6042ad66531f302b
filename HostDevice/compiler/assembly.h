// What the runtime must know of a program is read from the compiler's assembly, for x86-64 or AArch64, and added to
// it as tables: the order of the calls in each function, and each kernel's shared memory and launch bounds.
#pragma once

#include <string>
#include <vector>

namespace orochi::host {

/// One source, compiled but not yet assembled.
struct Part {
    unsigned waveSize = 0;
    bool tracksLanes = false, checks = false;
    std::string assembly;
};

/// With checks, it also puts a gap around each variable.
std::vector<std::string> annotateAssembly(const std::vector<Part>& parts);

} // namespace orochi::host
