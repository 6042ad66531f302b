// Copies, waits and frees that can span two vendors, and the few of them that Orochi has in another form.
#include "../../Orochi/platform/text.h"
#include "adapters.h"
#include "loading.h"
#include "nvidia.h"
#include "owners.h"

#include <algorithm>
#include <vector>

namespace orochi::runtime {
namespace {

bool differInVendor(oroDevice a, oroDevice b) { return a > 0 && b > 0 && oroGetDeviceAPI(a) != oroGetDeviceAPI(b); }

// Neither vendor can reach the other's memory, so the bytes go through the host's.
oroError_t copyBetweenVendors(void* to, oroDevice toDevice, const void* from, oroDevice fromDevice, size_t size) {
    constexpr size_t kChunk = size_t{16} << 20U;
    std::vector<char> staged((std::min)(size, kChunk));
    for (size_t done = 0; done < size; done += staged.size()) {
        const size_t count = (std::min)(staged.size(), size - done);
        const char* const source = static_cast<const char*>(from) + done;
        const auto read = [&] { return oroMemcpy(staged.data(), source, count, oroMemcpyDeviceToHost); };
        const auto write = [&] {
            ORO_TRY(oroMemcpy(static_cast<char*>(to) + done, staged.data(), count, oroMemcpyHostToDevice));
            return oroStreamSynchronize(nullptr);
        };
        ORO_TRY(doWithVendorOf(fromDevice, read));
        ORO_TRY(doWithVendorOf(toDevice, write));
    }
    return oroSuccess;
}

oroError_t toPlainCopy(oroMemcpy3DParms& plain, const cudaMemcpy3DPeerParms* params) {
    if (!params) return fail(oroErrorInvalidValue, "the parameters of the copy are null");
    int source = params->srcDevice, destination = params->dstDevice;
    ORO_TRY(toHandle(source));
    ORO_TRY(toHandle(destination));
    if (differInVendor(source, destination))
        return fail(oroErrorNotSupported, "only a linear copy can go between an AMD and an NVIDIA GPU");
    const auto position = [](cudaPos p) { return oroPos{p.x, p.y, p.z}; };
    const auto pitched = [](cudaPitchedPtr p) { return oroPitchedPtr{p.ptr, p.pitch, p.xsize, p.ysize}; };
    plain = {reinterpret_cast<oroArray_t>(params->srcArray),
             position(params->srcPos),
             pitched(params->srcPtr),
             reinterpret_cast<oroArray_t>(params->dstArray),
             position(params->dstPos),
             pitched(params->dstPtr),
             {params->extent.width, params->extent.height, params->extent.depth},
             oroMemcpyDeviceToDevice};
    return oroSuccess;
}

// Files that are not linked as relocatable code each have their own copy of a template's or an inline variable.
oroError_t writeEachCopy(const void* variable, FunctionRef<oroError_t(const void* symbol)> write) {
    std::vector<const void*> symbols;
    ORO_TRY(findSymbols(symbols, variable));
    for (const void* symbol : symbols) ORO_TRY(write(symbol));
    return oroSuccess;
}

} // namespace

oroError_t Memcpy(void* to, const void* from, size_t size, oroMemcpyKind kind) {
    if (!hasBothVendors()) return oroMemcpy(to, from, size, kind);
    if (differInVendor(ownerOf(to), ownerOf(from)))
        return copyBetweenVendors(to, ownerOf(to), from, ownerOf(from), size);
    return doAsOwner({to, from}, [&] { return oroMemcpy(to, from, size, kind); });
}

oroError_t MemcpyAsync(void* to, const void* from, size_t size, oroMemcpyKind kind, oroStream_t stream) {
    if (!hasBothVendors()) return oroMemcpyAsync(to, from, size, kind, stream);
    oroDevice own = 0;
    ORO_TRY(getCurrentDevice(own));
    if (!differInVendor(own, ownerOf(to)) && !differInVendor(own, ownerOf(from)))
        return oroMemcpyAsync(to, from, size, kind, stream);
    ORO_TRY(oroStreamSynchronize(stream));
    return Memcpy(to, from, size, kind);
}

oroError_t MemcpyPeer(void* to, oroDevice toDevice, const void* from, oroDevice fromDevice, size_t size) {
    if (differInVendor(toDevice, fromDevice)) return copyBetweenVendors(to, toDevice, from, fromDevice, size);
    return doWithVendorOf(toDevice, [&] { return oroMemcpyPeer(to, toDevice, from, fromDevice, size); });
}

oroError_t MemcpyPeerAsync(void* to, oroDevice toDevice, const void* from, oroDevice fromDevice, size_t size,
                           oroStream_t stream) {
    oroDevice own = 0;
    ORO_TRY(getCurrentDevice(own));
    if (!differInVendor(own, toDevice) && !differInVendor(own, fromDevice))
        return oroMemcpyPeerAsync(to, toDevice, from, fromDevice, size, stream);
    ORO_TRY(oroStreamSynchronize(stream));
    return MemcpyPeer(to, toDevice, from, fromDevice, size);
}

oroError_t Memcpy3DPeer(const cudaMemcpy3DPeerParms* params) {
    oroMemcpy3DParms plain{};
    ORO_TRY(toPlainCopy(plain, params));
    return doAsOwner({plain.srcArray, plain.srcPtr.ptr}, [&] { return oroMemcpy3D(&plain); });
}

oroError_t Memcpy3DPeerAsync(const cudaMemcpy3DPeerParms* params, oroStream_t stream) {
    oroMemcpy3DParms plain{};
    ORO_TRY(toPlainCopy(plain, params));
    return doAsOwner({plain.srcArray, plain.srcPtr.ptr, stream}, [&] { return oroMemcpy3DAsync(&plain, stream); });
}

oroError_t Memcpy2DArrayToArray(oroArray_t dst, size_t dstX, size_t dstY, oroArray_const_t src, size_t srcX,
                                size_t srcY, size_t width, size_t height, oroMemcpyKind kind) {
    if (kind != oroMemcpyDeviceToDevice && kind != oroMemcpyDefault)
        return fail(oroErrorInvalidMemcpyDirection, concat("arrays are on the device, so kind cannot be ", kind));
    const oro_Memcpy2D copy = {srcX,
                               srcY,
                               oroMemoryTypeArray,
                               nullptr,
                               nullptr,
                               const_cast<oroArray_t>(src),
                               0,
                               dstX,
                               dstY,
                               oroMemoryTypeArray,
                               nullptr,
                               nullptr,
                               dst,
                               0,
                               width,
                               height};
    return oroMemcpyParam2D(&copy);
}

oroError_t MemcpyToSymbol(const void* variable, const void* src, size_t size, size_t offset, oroMemcpyKind kind) {
    return writeEachCopy(variable,
                         [&](const void* symbol) { return oroMemcpyToSymbol(symbol, src, size, offset, kind); });
}

oroError_t MemcpyToSymbolAsync(const void* variable, const void* src, size_t size, size_t offset, oroMemcpyKind kind,
                               oroStream_t stream) {
    return writeEachCopy(
        variable, [&](const void* symbol) { return oroMemcpyToSymbolAsync(symbol, src, size, offset, kind, stream); });
}

oroError_t StreamWaitEvent(oroStream_t stream, oroEvent_t awaited, unsigned int flags) {
    const oroDevice owner = ownerOf(awaited);
    if (owner == 0 || oroGetDeviceAPI(owner) == oroGetCurAPI()) return oroStreamWaitEvent(stream, awaited, flags);
    return doWithVendorOf(owner, [&] { return oroEventSynchronize(awaited); }); // only the host can wait for both
}

oroError_t EventRecordWithFlags(oroEvent_t event, oroStream_t stream, unsigned int flags) {
    if (flags == oroEventRecordDefault) return oroEventRecord(event, stream);
    return callNvidia("cuEventRecordWithFlags", {Word(event), Word(stream), flags});
}

oroError_t ExtMallocWithFlags(void** ptr, size_t size, unsigned int flags) {
    if (flags == oroDeviceMallocDefault) return oroMalloc(ptr, size);
    if (isOnNvidia() || !hipewRuntime.fnExtMallocWithFlags)
        return fail(oroErrorNotSupported, concat("only an AMD GPU has the memory that the flags ", flags, " ask for"));
    const hipError_t error = hipewRuntime.fnExtMallocWithFlags(ptr, size, flags);
    return error == hipSuccess ? error : fail(error, "hipExtMallocWithFlags failed");
}

oroError_t HostFree(void* hostPtr) {
    return doWithVendorOf(takeOwnerOfPinned(hostPtr), [&] { return oroHostFree(hostPtr); });
}

} // namespace orochi::runtime
