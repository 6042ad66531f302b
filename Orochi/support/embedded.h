// Source files inside the library. tools/embed.py packs them to about a third of their size.
#pragma once

#include <string>

namespace orochi {

struct EmbeddedFile {
    const char* name;
    const char* packed;

    std::string text() const;
};

} // namespace orochi
