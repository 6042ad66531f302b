#pragma once

#include "status.h"

namespace orochi::host {

constexpr int kMostDevices = 64;

int currentDevice();
void markDeviceUsed();
hipError_t checkDevice(int ordinal);
hipError_t checkLocation(hipMemLocation location);
size_t totalMemory();

} // namespace orochi::host
