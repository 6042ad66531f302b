#pragma once

#include "status.h"

namespace orochi::host {

/// What runs a kernel on an OS thread.
class FaultHandler {
public:
    /// Ends the launch, and never returns. `code` is just past the start of the instruction.
    virtual void onFault(hipError_t error, const std::string& what, const void* code) = 0;

protected:
    ~FaultHandler() = default;
};

/// Makes a fault in a kernel end its launch, not the process. In the checking mode, it also explains the host's own
/// access to device memory.
void catchFaults();

/// Gives the calling OS thread a stack for the handler, since the fault may be that its own has overflowed.
void prepareForFaults();

/// Null while the calling OS thread is outside a kernel.
void setFaultHandler(FaultHandler* handler);

} // namespace orochi::host
