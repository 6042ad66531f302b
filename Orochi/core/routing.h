// Which table serves a call.
#pragma once

#include "errors.h"
#include "vendor.h"

#include <type_traits>

namespace orochi {

/// A vendor's table once the thread is ready to call it, else kRoutingTable.
extern ORO_THREAD_LOCAL const Table* threadTable;

/// The slow path: each slot calls routeThread, and traces.
extern const Table kRoutingTable;

/// Each slot returns the failure that routing has just recorded.
extern const Table kRefusingTable;

template <class Result, class... Arguments>
Result refuse(Arguments... /*unused*/) {
    if constexpr (std::is_same_v<Result, orortcResult>)
        return lastFailure().compilerError;
    else
        return lastFailure().error;
}

enum class Needs { Library, Driver, Context };

const Table& routeThread(Needs needs);

/// The thread's vendor, picked on first use. With no device anywhere, any vendor whose runtime loaded; else null.
Vendor* currentVendor();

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
    const Table* table;
    Vendor* vendor; ///< null when the handle is bad, which is then the last failure
    int ordinal;
};

DeviceRoute routeDevice(oroDevice device);

/// No ordinal has this bit, so no value is both an ordinal and a handle.
constexpr unsigned kDeviceHandleBit = 1U << 30U;

constexpr bool isDeviceHandle(int value) { return static_cast<unsigned>(value) >> 30U == 1; }

/// Replaces a handle with its ordinal. It must be of this vendor, or of the thread's if that is null.
oroError_t handleToOrdinal(int& device, const Vendor* vendor);
const Table& routeProgram(orortcProgram program);
const Table& routeLink(orortcLinkState link);

} // namespace orochi
