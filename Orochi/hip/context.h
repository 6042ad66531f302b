// A HIP context is a device. These give its stack and its primary contexts CUDA's behaviour.
#pragma once

#include "backend.h"

namespace orochi::hip {

/// Puts the current device on top of the thread's stack, where CUDA keeps the context that a thread uses.
oroError_t adoptCurrentDevice();

oroError_t createContext(oroCtx_t* context, unsigned flags, int ordinal);
oroError_t destroyContext(oroCtx_t context, bool isCurrent);
oroError_t setCurrentContext(oroCtx_t context);
oroError_t pushContext(oroCtx_t context);
oroError_t popContext(oroCtx_t* context);
oroError_t retainPrimaryContext(oroCtx_t* context, int ordinal);

/// What CUDA keeps for a device and HIP does not.
struct DeviceState {
    std::atomic<unsigned> resets{0}, flags{0};
    std::atomic<int> retains{0}, createdContexts{0};
    std::atomic<oroCtx_t> createdContext{nullptr}; ///< the one handle of them all
    std::atomic<bool> isInUse{false};
    std::atomic<oroFuncCache_t> cacheConfig{oroFuncCachePreferNone};
    std::atomic<size_t> printfBytes{0};
    std::atomic<uint64_t> peers{0}; ///< a bit for each device whose memory it can reach
};

DeviceState& stateOf(int ordinal);

/// As Backend::canReach.
bool canReach(int ordinal, bool isFromPool);

/// Unloads the modules whose unloading was put off, unless a capture is still under way.
void unloadPendingModules();

} // namespace orochi::hip
