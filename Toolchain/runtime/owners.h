// A stream or an allocation may be used while another device is current. Where that can be another vendor's, the
// runtime notes whose each one is. Everywhere else these do nothing.
#pragma once

#include "../../Orochi/platform/function_ref.h"
#include "devices.h"

#include <initializer_list>

namespace orochi::runtime {

/// Handles, and addresses in allocations.
using Handles = std::initializer_list<const void*>;

/// The thread's device by default.
void noteOwnerOf(const void* handle, size_t size = 1, oroDevice device = 0);

/// Notes what a call has made, if it succeeded.
template <class T>
oroError_t noteOwner(oroError_t result, const T* made, size_t size = 1) {
    if (hasBothVendors() && result == oroSuccess) noteOwnerOf((const void*)*made, size);
    return result;
}

/// Any device can copy to pinned memory, so only freeing it asks for its owner.
oroError_t notePinned(oroError_t result, void* const* made);
oroDevice takeOwnerOfPinned(const void* memory);

void forgetOwner(const void* handle);
void forgetOwnedBy(oroDevice device);

/// 0 if it is not known.
oroDevice ownerOf(const void* handle);

/// Works with a device's vendor, or with the thread's for 0. The thread then has its own again.
oroError_t doWithVendorOf(oroDevice device, FunctionRef<oroError_t()> work);

/// The same with the vendor that all the handles belong to.
oroError_t doAsOwner(Handles handles, FunctionRef<oroError_t()> work);

} // namespace orochi::runtime
