// A failure that no result could carry, such as that of oroLaunchKernelGGL. The thread's next wait reports it.
#pragma once

#include "../Orochi.h"

namespace orochi {

/// Keeps the thread's last failure for that, unless an earlier one is kept still.
void deferLastFailure();

bool hasDeferredFailure();

/// Takes the result of a wait, and gives the deferred failure in place of a success.
oroError_t reportDeferredFailure(oroError_t result);

/// Keeps the failure from the waits of its scope, whose results the program does not see.
class UnseenWaits {
public:
    UnseenWaits();
    ~UnseenWaits();
    UnseenWaits(const UnseenWaits&) = delete;
    UnseenWaits& operator=(const UnseenWaits&) = delete;
};

/// For oroGetLastError, through which the program has now seen this error.
void forgetDeferredFailure(oroError_t seen);

} // namespace orochi
