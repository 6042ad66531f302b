// A program and each of its shared libraries have a copy of this runtime. This is the little that they share.
#pragma once

#include "types.h"

#include <vector>

namespace orochi::runtime {

/// Finds what is shared. The other functions do that too, if need be.
void joinOtherCopies();

/// The vendor that any copy last gave the calling thread, or 0. Its driver knows the device.
int threadVendorOfProcess();
void setThreadVendorOfProcess(int api);

/// What a library that has been closed left on a device.
struct Leftover {
    oroDevice device;
    unsigned long long context; ///< 0 if any context of the device can free it
    oroModule_t module;
    void* memory;
};

void leaveBehind(const Leftover& leftover);
std::vector<Leftover> takeLeftovers(oroDevice device, unsigned long long context);

/// Makes announceReset call a function until this copy is unloaded.
void listenForResets(void (*listener)(oroDevice device));

/// Tells all copies that a device has lost its modules and its memory.
void announceReset(oroDevice device);

} // namespace orochi::runtime
