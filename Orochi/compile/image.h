#pragma once

#include <map>
#include <string>

namespace orochi::compile {

/// One program, compiled for one target.
struct Image {
    std::string program;
    std::string target;
    std::string code;
    std::string log;
    std::map<std::string, std::string> loweredNames; ///< and the kernels' signatures; see signatures.h
};

} // namespace orochi::compile
