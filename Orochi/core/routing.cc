#include "routing.h"

#include "common.gen.h"
#include "deferred_failure.h"
#include "trace.h"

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
    threadTable = &kRoutingTable;
}

std::atomic<oroDevice>& lastChosenDevice() {
    static std::atomic<oroDevice> device{0};
    return device;
}

Vendor* preferVendor(Vendor* vendor) { return preferredVendor.exchange(vendor); }

const Table& routeThread(Needs needs) {
    Vendor* vendor = currentVendor();
    if (vendor && needs == Needs::Library) return vendor->backend().table();
    if (!threadVendor) {
        failWithoutDevice();
        return kRefusingTable;
    }
    if (threadVendor->requireStarted() != oroSuccess) return kRefusingTable;
    const Backend& backend = threadVendor->backend();
    threadHasDevice = true;
    if (needs == Needs::Context) {
        if (backend.bindContext() != oroSuccess) return kRefusingTable;
        if (!tracing() && !hasDeferredFailure()) threadTable = &backend.table();
    }
    return backend.table();
}

oroApi common::GetCurAPI(oroU32 /*flags*/) {
    const Vendor* vendor = currentVendor();
    return vendor ? vendor->tag : ORO_API_AUTOMATIC;
}

} // namespace orochi
