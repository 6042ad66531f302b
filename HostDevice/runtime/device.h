#pragma once

#include "status.h"

namespace orochi::host {

int currentDevice();
hipError_t checkDevice(int ordinal);
size_t totalMemory();

} // namespace orochi::host
