// The driver APIs' contexts, which are the vendors' own handles.
#include "../../Orochi/core/routing.h"
#include "adapters.h"
#include "loading.h"
#include "owners.h"

namespace orochi::runtime {
namespace {

Vendor& vendorOfContext(oroCtx_t context) {
    const oroDevice device = ownerOf(context);
    return *(device != 0 ? vendorOf(oroGetDeviceAPI(device)) : currentVendor());
}

} // namespace

oroError_t CtxCreate(oroCtx_t* ctx, unsigned int flags, oroDevice device) {
    const oroDevice chosenBefore = lastChosenDevice();
    oroCtx wrapper = nullptr;
    ORO_TRY(oroCtxCreate(ctx ? &wrapper : nullptr, flags, device));
    lastChosenDevice() = chosenBefore; // other threads still start on device 0
    *ctx = static_cast<oroCtx_t>(oroGetRawCtx(wrapper));
    noteOwnerOf(*ctx, 1, device);
    publishThreadVendor();
    return oroCtxCreateFromRawDestroy(wrapper);
}

oroError_t CtxDestroy(oroCtx_t ctx) {
    if (!ctx) return fail(oroErrorInvalidValue, "the context is null");
    Vendor& vendor = vendorOfContext(ctx);
    oroCtx_t current = nullptr;
    ORO_TRY(vendor.backend().getCurrentContext(&current));
    ORO_TRY(vendor.backend().destroyContext(ctx, current == ctx));
    threadTable = &unroutedTable;
    if (vendor.tag == ORO_API_HIP) return oroSuccess; // all contexts of a device are one there, and it lives on
    forgetOwner(ctx);
    forgetContext(ctx);
    return oroSuccess;
}

oroError_t CtxGetCurrent(oroCtx_t* current) {
    if (!current) return fail(oroErrorInvalidValue, "the pointer for the context is null");
    ORO_TRY(currentVendor()->backend().getCurrentContext(current));
    noteOwnerOf(*current);
    return oroSuccess;
}

oroError_t CtxSetCurrent(oroCtx_t ctx) {
    Vendor& vendor = vendorOfContext(ctx);
    ORO_TRY(vendor.backend().setCurrentContext(ctx));
    selectVendor(vendor);
    return oroSuccess;
}

oroError_t CtxGetApiVersion(oroCtx_t ctx, int* version) {
    if (!ctx || !version) return oroCtxGetApiVersion(nullptr, version);
    return vendorOfContext(ctx).backend().getContextApiVersion(ctx, version);
}

oroError_t DevicePrimaryCtxRetain(oroCtx_t* ctx, oroDevice device) {
    ORO_TRY(oroDevicePrimaryCtxRetain(ctx, device));
    noteOwnerOf(*ctx, 1, device);
    return oroSuccess;
}

} // namespace orochi::runtime
