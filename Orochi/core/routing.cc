#include "routing.h"

#include "../platform/log.h"
#include "common.gen.h"
#include "deferred_failure.h"

namespace orochi {
namespace {

ORO_THREAD_LOCAL Vendor* threadVendor;
ORO_THREAD_LOCAL bool threadHasDevice;
std::atomic<Vendor*> preferredVendor{nullptr};

Vendor* vendorWithDevice() {
    for (Vendor& vendor : vendors())
        if (vendor.runtime() && vendor.backend().ownsThread()) return &vendor;
    if (Vendor* preferred = preferredVendor.load()) return preferred;
    for (Vendor& vendor : vendors())
        if (vendor.runtime() && vendor.start().status == oroSuccess) return &vendor;
    return nullptr;
}

} // namespace

Table unroutedTable;
ORO_THREAD_LOCAL Table* threadTable = &unroutedTable;

Vendor* currentVendor() {
    if (!threadVendor) threadVendor = vendorWithDevice();
    if (threadVendor) return threadVendor;
    // Not remembered, since a later oroInitialize may bring a vendor that has a device.
    for (Vendor& vendor : vendors())
        if (vendor.runtime()) return &vendor;
    return nullptr;
}

void selectVendor(Vendor& vendor) { restoreThreadChoice({&vendor, true}); }

ThreadChoice threadChoice() { return {threadVendor, threadHasDevice}; }

void restoreThreadChoice(ThreadChoice choice) {
    threadVendor = choice.vendor;
    threadHasDevice = choice.hasDevice;
    threadTable = &unroutedTable;
}

std::atomic<oroDevice>& lastChosenDevice() {
    static std::atomic<oroDevice> device{0};
    return device;
}

Vendor* preferVendor(Vendor* vendor) { return preferredVendor.exchange(vendor); }

Vendor* routeThread(Needs needs) {
    Vendor* vendor = currentVendor();
    if (vendor && needs == Needs::Library) return vendor;
    if (!threadVendor) return failWithoutDevice(), nullptr;
    if (vendor->requireStarted() != oroSuccess) return nullptr;
    threadHasDevice = true;
    if (needs == Needs::Context) {
        if (vendor->backend().bindContext() != oroSuccess) return nullptr;
        if (!isLogged(Log::Api) && !hasDeferredFailure()) threadTable = &vendor->table();
    }
    return vendor;
}

oroApi common::GetCurAPI(oroU32 /*flags*/) {
    const Vendor* vendor = currentVendor();
    return vendor ? vendor->tag : ORO_API_AUTOMATIC;
}

} // namespace orochi
