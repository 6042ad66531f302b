// Which table serves a call.
#pragma once

#include "errors.h"
#include "vendor.h"

namespace orochi {

/// A vendor's table once the thread is ready to call it, else unroutedTable.
extern ORO_THREAD_LOCAL Table* threadTable;

/// It has only the functions that need no vendor, so any other call takes the slow path.
extern Table unroutedTable;

enum class Needs { Library, Driver, Context };

/// The thread's vendor, made ready. Like the other routes, it gives null after a failure.
Vendor* routeThread(Needs needs);

/// The thread's vendor, picked on first use. With no device anywhere, any vendor whose runtime loaded; else null.
ORO_NOINLINE Vendor* currentVendor();

/// Makes a started vendor the thread's. Its next call checks for a context.
void selectVendor(Vendor& vendor);

/// What a thread has chosen or used so far, for code that leaves it as it was.
struct ThreadChoice {
    Vendor* vendor;
    bool hasDevice;
};

ThreadChoice threadChoice();
void restoreThreadChoice(ThreadChoice choice);

/// The device that any thread last gave to oroSelectDevice or oroCtxCreate, or 0.
std::atomic<oroDevice>& lastChosenDevice();

/// Makes a vendor the one that threads start with, and returns the one before.
Vendor* preferVendor(Vendor* vendor);

struct DeviceRoute {
    Vendor* vendor; ///< null when the handle is bad, which is then the last failure
    int ordinal;
};

ORO_NOINLINE DeviceRoute routeDevice(oroDevice device);

/// No ordinal has this bit, so no value is both an ordinal and a handle.
constexpr unsigned kDeviceHandleBit = 1U << 30U;

constexpr bool isDeviceHandle(int value) { return static_cast<unsigned>(value) >> 30U == 1; }

/// Replaces a handle with its ordinal. It must be of this vendor, or of the thread's if that is null.
oroError_t handleToOrdinal(int& device, const Vendor* vendor);
Vendor* routeProgram(orortcProgram program);
Vendor* routeLink(orortcLinkState link);

} // namespace orochi
