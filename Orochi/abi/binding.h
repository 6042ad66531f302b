// Fills a struct of function pointers from a list of names, which takes less code than a statement for each.
#pragma once

#include <cstring>

namespace orochi {

/// `names` has a null after each name, in the order of the struct's members, and an empty name at its end.
inline void bindPointers(void* table, const char* names, void* library, void* (*lookUp)(void*, const char*)) {
    for (auto* member = static_cast<char*>(table); *names != '\0'; names += std::strlen(names) + 1) {
        void* const function = lookUp(library, names);
        std::memcpy(member, &function, sizeof function);
        member += sizeof function;
    }
}

} // namespace orochi
