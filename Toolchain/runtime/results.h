// How each API's calls begin and end: with a device, and with a code of that API.
#pragma once

#include "../../Orochi/platform/function_ref.h"
#include "fields.h"
#include "owners.h"

namespace orochi::runtime {

enum class Needing { Nothing, Drivers, Device };

using Work = FunctionRef<oroError_t()>;

// These prepare the thread, and do the work with the vendor that the handles belong to.
cudaError_t cudaCall(Needing needs, Handles handles, Work work);
hipError_t hipCall(Needing needs, Handles handles, Work work);

/// CUDA's driver API leaves the thread's last error alone.
CUresult driverCall(Needing needs, Handles handles, Work work);

} // namespace orochi::runtime
