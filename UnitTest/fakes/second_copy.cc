// A library with its own copy of Orochi, as HIPRT has.
#include "fake.h"

#include <Orochi/Orochi.h>

/// Allocates in the caller's context, and returns the context that this copy sees as current.
FAKE_EXPORT void* useContextInSecondCopy(oroApi api, void* rawContext) {
    oroCtx wrapper = nullptr;
    oroCtx current = nullptr;
    void* memory = nullptr;
    const bool worked = oroInitialize(api, 0) == 0 && oroInitialize(api, 0) == 0 &&
                        oroCtxCreateFromRaw(&wrapper, api, rawContext) == 0 && oroCtxSetCurrent(wrapper) == 0 &&
                        oroMalloc(&memory, 8) == 0 && oroFree(memory) == 0 && oroCtxGetCurrent(&current) == 0;
    void* const seen = worked ? oroGetRawCtx(current) : nullptr;
    oroCtxCreateFromRawDestroy(wrapper);
    return seen;
}
