#pragma once

#include "../Orochi.h"
#include "../platform/immortal.h"

namespace orochi {

/// A launch's `extra` array, ended as one vendor wants. Callers may end theirs in either vendor's way.
class LaunchExtra {
public:
    ORO_NOINLINE oroError_t assign(oroLaunchArguments extra, void* terminator);
    void** get() { return m_isSet ? m_entries : nullptr; }

private:
    void* m_entries[5];
    bool m_isSet = false;
};

/// Adds the limit that a refused launch has broken to its message, and returns the error.
ORO_NOINLINE oroError_t explainLaunch(oroError_t error, oroFunction_t function, dim3 grid, dim3 block,
                                      unsigned sharedBytes);

inline oroFunction_t asFunction(const void* function) {
    return static_cast<oroFunction_t>(const_cast<void*>(function));
}

inline void** launchArguments(oroLaunchArguments arguments) { return const_cast<void**>(arguments); }

} // namespace orochi
