// Compiles kernel source with the machine's C++ compiler.
#pragma once

#include "../exports.h"

#include <string>
#include <vector>

namespace orochi::host {

struct SourceFile {
    std::string name, text;
};

struct Program {
    SourceFile source;
    std::vector<SourceFile> headers;
    std::vector<std::string> nameExpressions;
    std::vector<std::string> loweredNames;
    std::string log;
    std::string image, bitcode;

    bool isCompiled() const { return !image.empty() || !bitcode.empty(); }
};

/// Fills in the program's log, image and lowered names.
hiprtcResult build(Program& program, const std::vector<std::string>& options);

/// The kernel language's headers, and stand-ins for the vendors' and the C library's.
std::vector<SourceFile> languageHeaders(bool hasBuiltIns);

} // namespace orochi::host
