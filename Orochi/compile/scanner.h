// Finds the headers that a source names, in every branch of its conditionals.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace orochi::compile {

struct Include {
    size_t begin, end; ///< of the name with its quotes or brackets
    std::string name;
    bool isQuoted;
};

struct Scan {
    std::vector<Include> includes; ///< those of __has_include too
    std::string uncertainty;       ///< why the text alone does not determine the code, if it does not
};

Scan scanIncludes(std::string_view text);

} // namespace orochi::compile
