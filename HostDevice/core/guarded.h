// The checking mode's memory. Each allocation has pages of its own with a gap around them, and its addresses are not
// given out again for a long while. Device memory is closed to the whole process, except while the device uses it.
#pragma once

#include <sys/mman.h>

#include <string>

namespace orochi::host {

/// The flags of a mapping that takes addresses and no memory.
constexpr int kUnbacked = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

/// Null if there is no memory.
void* mapGuarded(size_t size, bool isDeviceOnly);
void unmapGuarded(void* start);

// These do nothing when checking is off.
/// Whether the address lies in live device memory.
bool openDeviceMemory(const void* address);
void openAllDeviceMemory();
void closeDeviceMemory();

/// Such as "4 bytes past the end of an allocation of 256 bytes". Empty if the address is near no allocation.
std::string describeStrayAddress(const void* address);

} // namespace orochi::host
