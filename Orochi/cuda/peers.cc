// HIP names a peer by its device, the driver by a context: the primary one.
#include "../platform/text.h"
#include "backend.h"

namespace orochi::cuda {

oroError_t DeviceEnablePeerAccess(int peerOrdinal, unsigned int flags) {
    oroCtx_t peer = nullptr;
    ORO_TRY(primaryContext(&peer, peerOrdinal));
    return ORO_CU(CtxEnablePeerAccess)(peer, flags);
}

oroError_t DeviceDisablePeerAccess(int peerOrdinal) {
    oroCtx_t peer = nullptr;
    ORO_TRY(primaryContext(&peer, peerOrdinal));
    return ORO_CU(CtxDisablePeerAccess)(peer);
}

oroError_t DeviceGetP2PAttribute(int* value, oroDeviceP2PAttr attribute, int srcOrdinal, int dstOrdinal) {
    const auto ask = [&](int native) { return ORO_CU(DeviceGetP2PAttribute)(value, native, srcOrdinal, dstOrdinal); };
    switch (attribute) {
    case oroDevP2PAttrPerformanceRank: return ask(CU_DEVICE_P2P_ATTRIBUTE_PERFORMANCE_RANK);
    case oroDevP2PAttrAccessSupported: return ask(CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED);
    case oroDevP2PAttrNativeAtomicSupported: return ask(CU_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED);
    case oroDevP2PAttrHipArrayAccessSupported: return ask(CU_DEVICE_P2P_ATTRIBUTE_CUDA_ARRAY_ACCESS_SUPPORTED);
    }
    return fail(oroErrorInvalidValue, concat("there is no peer attribute ", attribute));
}

oroError_t MemcpyPeer(void* dst, int dstOrdinal, const void* src, int srcOrdinal, size_t size) {
    oroCtx_t to = nullptr;
    oroCtx_t from = nullptr;
    ORO_TRY(primaryContext(&to, dstOrdinal));
    ORO_TRY(primaryContext(&from, srcOrdinal));
    return size == 0 ? oroSuccess : ORO_CU(MemcpyPeer)(dst, to, src, from, size);
}

oroError_t MemcpyPeerAsync(void* dst, int dstOrdinal, const void* src, int srcOrdinal, size_t size,
                           oroStream_t stream) {
    oroCtx_t to = nullptr;
    oroCtx_t from = nullptr;
    ORO_TRY(primaryContext(&to, dstOrdinal));
    ORO_TRY(primaryContext(&from, srcOrdinal));
    return size == 0 ? oroSuccess : ORO_CU(MemcpyPeerAsync)(dst, to, src, from, size, stream);
}

} // namespace orochi::cuda
