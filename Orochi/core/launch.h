#pragma once

#include "../Orochi.h"

namespace orochi {

/// A launch's `extra` array, ended as one vendor wants. Callers may end theirs in either vendor's way.
class LaunchExtra {
public:
    oroError_t assign(oroLaunchArguments extra, void* terminator);
    void** get() { return m_entries[0] ? m_entries : nullptr; }

private:
    void* m_entries[5] = {};
};

/// Adds the limit that a refused launch has broken to its message, and returns the error.
oroError_t explainLaunch(oroError_t error, oroFunction_t function, dim3 grid, dim3 block, unsigned sharedBytes);

inline oroFunction_t asFunction(const void* function) {
    return static_cast<oroFunction_t>(const_cast<void*>(function));
}

inline void** launchArguments(oroLaunchArguments arguments) { return const_cast<void**>(arguments); }

} // namespace orochi
