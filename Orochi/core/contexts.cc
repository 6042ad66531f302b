// oroCtx: a vendor's context together with the vendor.
#include "../platform/handle_map.h"
#include "../platform/text.h"
#include "common.gen.h"
#include "routing.h"

// Self-contained, so that a second copy of the library in the process can read one.
struct ioroCtx_t {
    std::atomic<unsigned> liveness{0};
    std::atomic<oroApi> api{};
    std::atomic<oroCtx_t> raw{nullptr};
};

namespace orochi {
namespace {

constexpr unsigned kLiveContext = 0x4f726f43;

// Wrappers are never freed, so a stale handle can be checked without a lock.
class ContextPool {
public:
    oroCtx wrap(oroApi api, oroCtx_t raw) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        return add(api, raw);
    }

    oroCtx findOrWrap(oroApi api, oroCtx_t raw) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        for (oroCtx context : m_all)
            if (context->liveness == kLiveContext && context->raw == raw && context->api == api) return context;
        return add(api, raw);
    }

    void release(oroCtx context) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        if (context->liveness.exchange(0) == kLiveContext) m_free.push_back(context);
    }

    void noteVendor(oroCtx_t raw, oroApi api) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_vendorOfRaw[raw] = api;
    }

    Vendor* vendorOfRaw(oroCtx_t raw) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        const oroApi* const api = m_vendorOfRaw.find(raw);
        return api ? vendorOf(*api) : nullptr;
    }

private:
    // Waiting before reuse keeps a stale handle recognisable.
    static constexpr size_t kQuarantine = 256;

    oroCtx add(oroApi api, oroCtx_t raw) {
        oroCtx context = nullptr;
        if (m_free.size() > kQuarantine) {
            context = m_free.front();
            m_free.erase(m_free.begin());
        } else {
            m_all.reserve(m_all.size() + 1);
            m_all.push_back(context = new ioroCtx_t);
        }
        context->api = api;
        context->raw = raw;
        context->liveness = kLiveContext;
        m_vendorOfRaw[raw] = api;
        return context;
    }

    std::mutex m_mutex;
    std::vector<oroCtx> m_all, m_free;
    HandleMap<oroCtx_t, oroApi> m_vendorOfRaw;
};

// HIP gives every context of a device the same handle, so only this tells them apart.
ORO_THREAD_LOCAL oroCtx threadContext;

// Popping a context returns the thread to the vendor that it had. One bit a level: set where pushing changed it.
ORO_THREAD_LOCAL unsigned long long threadVendorSwitches;

oroError_t checkLive(oroCtx context) {
    if (context->liveness == kLiveContext) return oroSuccess;
    return fail(oroErrorInvalidContext, "the context has been destroyed, or is not an oroCtx");
}

oroError_t vendorOfContext(oroCtx context, Vendor*& vendor) {
    ORO_TRY(checkLive(context));
    vendor = vendorOf(context->api);
    return vendor->requireStarted();
}

oroError_t startedVendor(Vendor*& vendor) {
    vendor = currentVendor();
    if (vendor && vendor->start().status == oroSuccess) return oroSuccess;
    routeThread(Needs::Driver); // records why not
    const oroError_t error = lastFailure().error;
    return error != oroSuccess ? error : oroErrorNotInitialized;
}

} // namespace

namespace common {

oroError_t CtxCreate(oroCtx* ctx, unsigned int flags, oroDevice device) {
    *ctx = nullptr;
    const DeviceRoute route = routeDevice(device);
    if (!route.vendor) return lastFailure().error;
    oroCtx_t raw = nullptr;
    ORO_TRY(route.vendor->backend().createContext(&raw, flags, route.ordinal));
    *ctx = threadContext = immortal<ContextPool>().wrap(route.vendor->tag, raw);
    selectVendor(*route.vendor);
    preferVendor(route.vendor);
    lastChosenDevice() = SetRawDevice(route.vendor->tag, route.ordinal);
    return oroSuccess;
}

oroError_t CtxDestroy(oroCtx ctx) {
    Vendor* vendor = nullptr;
    ORO_TRY(vendorOfContext(ctx, vendor));
    const bool isCurrent = threadContext == ctx || !threadContext || threadContext->liveness != kLiveContext;
    ORO_TRY(vendor->backend().destroyContext(ctx->raw, isCurrent));
    immortal<ContextPool>().release(ctx);
    threadTable = &unroutedTable;
    return oroSuccess;
}

oroError_t CtxCreateFromRaw(oroCtx* ctx, oroApi api, void* rawCtx) {
    const Vendor* vendor = vendorOf(api);
    if (!vendor) return fail(oroErrorInvalidValue, concat("oroCtxCreateFromRaw: api ", api, " is not one vendor"));
    *ctx = immortal<ContextPool>().wrap(vendor->tag, static_cast<oroCtx_t>(rawCtx));
    return oroSuccess;
}

oroError_t CtxCreateFromRawDestroy(oroCtx ctx) {
    ORO_TRY(checkLive(ctx));
    immortal<ContextPool>().release(ctx);
    return oroSuccess;
}

void* GetRawCtx(oroCtx ctx) { return ctx && checkLive(ctx) == oroSuccess ? ctx->raw.load() : nullptr; }

oroError_t CtxSetCurrent(oroCtx ctx) {
    Vendor* vendor = nullptr;
    ORO_TRY(ctx ? vendorOfContext(ctx, vendor) : startedVendor(vendor));
    ORO_TRY(vendor->backend().setCurrentContext(ctx ? ctx->raw.load() : nullptr));
    threadContext = ctx;
    selectVendor(*vendor);
    return oroSuccess;
}

oroError_t CtxGetCurrent(oroCtx* ctx) {
    *ctx = nullptr;
    Vendor* vendor = nullptr;
    ORO_TRY(startedVendor(vendor));
    oroCtx_t raw = nullptr;
    ORO_TRY(vendor->backend().getCurrentContext(&raw));
    if (!raw) return fail(oroErrorNotReady, "this thread has no current context");
    if (!threadContext || threadContext->liveness != kLiveContext || threadContext->raw != raw)
        threadContext = immortal<ContextPool>().findOrWrap(vendor->tag, raw);
    *ctx = threadContext;
    return oroSuccess;
}

oroError_t CtxPushCurrent(oroCtx_t ctx) {
    Vendor* before = nullptr;
    ORO_TRY(startedVendor(before));
    Vendor* vendor = immortal<ContextPool>().vendorOfRaw(ctx);
    if (!vendor) vendor = before;
    ORO_TRY(vendor->requireStarted());
    ORO_TRY(vendor->backend().pushContext(ctx));
    threadVendorSwitches = threadVendorSwitches << 1U | (vendor != before ? 1U : 0U);
    selectVendor(*vendor);
    return oroSuccess;
}

oroError_t CtxPopCurrent(oroCtx_t* ctx) {
    Vendor* vendor = nullptr;
    ORO_TRY(startedVendor(vendor));
    oroCtx_t popped = nullptr;
    ORO_TRY(vendor->backend().popContext(&popped));
    immortal<ContextPool>().noteVendor(popped, vendor->tag);
    if (ctx) *ctx = popped;
    Vendor& other = vendor == &vendors().front() ? vendors().back() : vendors().front();
    selectVendor((threadVendorSwitches & 1U) != 0 ? other : *vendor);
    threadVendorSwitches >>= 1U;
    return oroSuccess;
}

oroError_t CtxGetApiVersion(oroCtx ctx, int* version) {
    Vendor* vendor = nullptr;
    ORO_TRY(ctx ? vendorOfContext(ctx, vendor) : startedVendor(vendor));
    if (!ctx) ORO_TRY(vendor->backend().bindContext());
    return vendor->backend().getContextApiVersion(ctx ? ctx->raw.load() : nullptr, version);
}

oroError_t DevicePrimaryCtxRetain(oroCtx_t* ctx, oroDevice device) {
    const DeviceRoute route = routeDevice(device);
    if (!route.vendor) return lastFailure().error;
    ORO_TRY(route.vendor->backend().retainPrimaryContext(ctx, route.ordinal));
    immortal<ContextPool>().noteVendor(*ctx, route.vendor->tag);
    return oroSuccess;
}

} // namespace common
} // namespace orochi
