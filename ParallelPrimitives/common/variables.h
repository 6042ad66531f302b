// The primitives' environment variables. A shared build does not export the platform layer's functions.
#pragma once

#include "../../Orochi/platform/text.h"

#include <cstdlib>

namespace orochi::primitives {

/// Without the blanks and quotes around it. Empty when unset, and in a setuid program.
inline std::string settingOf(const char* name) {
#ifdef __GLIBC__
    const char* const value = secure_getenv(name);
#else
    const char* const value = std::getenv(name);
#endif
    return withoutQuotes(value ? value : "");
}

} // namespace orochi::primitives
