// Access to another device's memory, which HIP can enable and cannot be asked about.
#include "context.h"

namespace orochi::hip {
namespace {

uint64_t bitOf(int ordinal) { return ordinal >= 0 && ordinal < 64 ? uint64_t{1} << static_cast<unsigned>(ordinal) : 0; }

oroError_t ordinalOf(int& ordinal, oroCtx_t context) {
    for (ordinal = 0; ordinal < vendor().start().deviceCount; ++ordinal) {
        hipCtx_t primary = nullptr;
        ORO_TRY(ORO_HIP(DevicePrimaryCtxRetain)(&primary, ordinal));
        if (hipewRuntime.fnDevicePrimaryCtxRelease) hipewRuntime.fnDevicePrimaryCtxRelease(ordinal);
        if (primary == context) return oroSuccess;
    }
    return fail(oroErrorInvalidContext, "this is not a context of a HIP device");
}

} // namespace

bool canReach(int ordinal, bool isFromPool) {
    if (!isFromPool) return (stateOf(currentOrdinal()).peers & bitOf(ordinal)) != 0;
    const KeepLastFailure keep;
    hipMemPool_t pool = nullptr;
    hipMemAccessFlags access = hipMemAccessFlagsProtNone;
    hipMemLocation location = {hipMemLocationTypeDevice, currentOrdinal()};
    return ORO_HIP(DeviceGetMemPool)(&pool, ordinal) == oroSuccess &&
           ORO_HIP(MemPoolGetAccess)(&access, pool, &location) == oroSuccess && access != hipMemAccessFlagsProtNone;
}

oroError_t DeviceEnablePeerAccess(int peerOrdinal, unsigned int flags) {
    if (peerOrdinal == currentOrdinal()) return fail(oroErrorPeerAccessUnsupported, "a device is not its own peer");
    const oroError_t error = ORO_HIP(DeviceEnablePeerAccess)(peerOrdinal, flags);
    if (error == oroSuccess || error == oroErrorPeerAccessAlreadyEnabled)
        stateOf(currentOrdinal()).peers |= bitOf(peerOrdinal);
    return error;
}

oroError_t DeviceDisablePeerAccess(int peerOrdinal) {
    stateOf(currentOrdinal()).peers &= ~bitOf(peerOrdinal);
    return ORO_HIP(DeviceDisablePeerAccess)(peerOrdinal);
}

// HIP's own two succeed and do nothing.

oroError_t CtxEnablePeerAccess(oroCtx_t peerCtx, unsigned int flags) {
    int peer = 0;
    ORO_TRY(ordinalOf(peer, peerCtx));
    return DeviceEnablePeerAccess(peer, flags);
}

oroError_t CtxDisablePeerAccess(oroCtx_t peerCtx) {
    int peer = 0;
    ORO_TRY(ordinalOf(peer, peerCtx));
    return DeviceDisablePeerAccess(peer);
}

} // namespace orochi::hip
