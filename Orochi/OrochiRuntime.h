// What a HIP program's host code needs once `hip` is renamed to `oro`: the overloads and templates of hip_runtime.h,
// the vector types, and a start without oroInitialize. They are apart from Orochi.h because an overloaded function has
// no single address.
#pragma once

#include "Kernel.h"
#include "VectorTypes.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace Oro::detail {

inline const oroError_t initializesOnFirstUse = oroInitializeOnFirstUse();

template <class T>
void** untyped(T** pointer) {
    return static_cast<void**>(static_cast<void*>(pointer));
}

inline oroFunction_t functionOf(const Kernel& kernel) { return kernel.handle(); }
inline oroFunction_t functionOf(const void* function) {
    return static_cast<oroFunction_t>(const_cast<void*>(function));
}

template <class T, class = void>
struct ChannelOf {
    using Type = T;
};

template <class T>
struct ChannelOf<T, std::void_t<decltype(T::x)>> {
    using Type = decltype(T::x);
};

} // namespace Oro::detail

// NOLINTBEGIN(readability-identifier-naming): these are HIP's names

/// As hipMalloc.
template <class T>
oroError_t oroMalloc(T** ptr, size_t size) {
    return oroMalloc(Oro::detail::untyped(ptr), size);
}

/// As hipMallocPitch.
template <class T>
oroError_t oroMallocPitch(T** ptr, size_t* pitch, size_t width, size_t height) {
    return oroMallocPitch(Oro::detail::untyped(ptr), pitch, width, height);
}

/// As hipMallocManaged.
template <class T>
oroError_t oroMallocManaged(T** ptr, size_t size, unsigned flags = oroMemAttachGlobal) {
    return oroMallocManaged(Oro::detail::untyped(ptr), size, flags);
}

/// As hipHostMalloc.
template <class T>
oroError_t oroHostMalloc(T** ptr, size_t size, unsigned flags = oroHostMallocDefault) {
    return oroHostMalloc(Oro::detail::untyped(ptr), size, flags);
}

/// As hipHostAlloc.
template <class T>
oroError_t oroHostAlloc(T** ptr, size_t size, unsigned flags = oroHostMallocDefault) {
    return oroHostAlloc(Oro::detail::untyped(ptr), size, flags);
}

/// As cudaMallocHost.
template <class T>
oroError_t oroMallocHost(T** ptr, size_t size, unsigned flags = oroHostMallocDefault) {
    return oroHostMalloc(ptr, size, flags);
}

/// As cudaHostGetDevicePointer.
template <class T>
oroError_t oroHostGetDevicePointer(T** ptr, void* hostPtr, unsigned flags) {
    return oroHostGetDevicePointer(Oro::detail::untyped(ptr), hostPtr, flags);
}

/// As hipMallocAsync.
template <class T>
oroError_t oroMallocAsync(T** ptr, size_t size, oroStream_t stream) {
    return oroMallocAsync(Oro::detail::untyped(ptr), size, stream);
}

/// As hipMallocFromPoolAsync.
template <class T>
oroError_t oroMallocFromPoolAsync(T** ptr, size_t size, oroMemPool_t pool, oroStream_t stream) {
    return oroMallocFromPoolAsync(Oro::detail::untyped(ptr), size, pool, stream);
}

/// As hipMallocAsync with a pool.
template <class T>
oroError_t oroMallocAsync(T** ptr, size_t size, oroMemPool_t pool, oroStream_t stream) {
    return oroMallocFromPoolAsync(ptr, size, pool, stream);
}

/// As hipExtMallocWithFlags, for the default kind of memory. The others are AMD's alone.
inline oroError_t oroExtMallocWithFlags(void** ptr, size_t size, unsigned flags) {
    return flags == oroDeviceMallocDefault
               ? oroMalloc(ptr, size)
               : oroSetLastError(oroErrorNotSupported,
                                 "for fine-grained memory, get hipExtMallocWithFlags from oroGetNativeProcAddress");
}

/// As hipMemcpyHtoD, from constant data.
template <class T>
oroError_t oroMemcpyHtoD(oroDeviceptr_t dst, const T* src, size_t size) {
    return oroMemcpyHtoD(dst, const_cast<void*>(static_cast<const void*>(src)), size);
}

/// As hipMemcpyHtoDAsync, from constant data.
template <class T>
oroError_t oroMemcpyHtoDAsync(oroDeviceptr_t dst, const T* src, size_t size, oroStream_t stream) {
    return oroMemcpyHtoDAsync(dst, const_cast<void*>(static_cast<const void*>(src)), size, stream);
}

/// As hipGetErrorString.
inline const char* oroGetErrorString(oroError_t error) {
    const char* text = "unknown error";
    oroGetErrorString(error, &text);
    return text;
}

/// As hipCtxGetCurrent, with the vendor's own handle, or null if there is no context.
inline oroError_t oroCtxGetCurrent(oroCtx_t* context) {
    oroCtx current = nullptr;
    const oroError_t error = oroCtxGetCurrent(context ? &current : nullptr);
    if (error != oroSuccess && error != oroErrorNotReady) return error;
    if (error != oroSuccess) oroGetLastError();
    *context = static_cast<oroCtx_t>(oroGetRawCtx(current));
    return oroSuccess;
}

/// As hipCtxSetCurrent, with the vendor's own handle. It is a template so that a literal null is not ambiguous.
template <class Context, class = std::enable_if_t<std::is_same_v<Context, oroCtx_t>>>
oroError_t oroCtxSetCurrent(Context context) {
    const oroError_t error = oroCtxSetCurrent(nullptr);
    return error != oroSuccess || !context ? error : oroCtxPushCurrent(context);
}

/// As hipCtxDestroy, with the vendor's own handle.
template <class Context, class = std::enable_if_t<std::is_same_v<Context, oroCtx_t>>>
oroError_t oroCtxDestroy(Context context) {
    oroCtx wrapper = nullptr;
    if (oroCtx_t current = nullptr; oroCtxGetCurrent(&current) == oroSuccess && current && current == context)
        return oroCtxGetCurrent(&wrapper), oroCtxDestroy(wrapper);
    const oroError_t error = oroCtxCreateFromRaw(&wrapper, oroGetCurAPI(), context);
    return error != oroSuccess ? error : oroCtxDestroy(wrapper);
}

/// As hipEventRecordWithFlags, for the default flag.
inline oroError_t oroEventRecordWithFlags(oroEvent_t event, oroStream_t stream = nullptr, unsigned flags = 0) {
    return flags == 0
               ? oroEventRecord(event, stream)
               : oroSetLastError(oroErrorNotSupported, "for an external event, add an event record node to the graph");
}

/// As hipStreamGetCaptureInfo.
inline oroError_t oroStreamGetCaptureInfo(oroStream_t stream, oroStreamCaptureStatus* status,
                                          unsigned long long* id = nullptr) {
    return oroStreamGetCaptureInfo_v2(stream, status, id);
}

/// As cudaGraphInstantiate from CUDA 12 on.
inline oroError_t oroGraphInstantiate(oroGraphExec_t* graphExec, oroGraph_t graph, unsigned long long flags = 0) {
    return oroGraphInstantiateWithFlags(graphExec, graph, flags);
}

/// As hipLaunchKernelGGL. A failure is in oroGetLastError. If that is not asked, the next call that waits reports it.
template <class... Arguments>
void oroLaunchKernelGGL(const Oro::Kernel& kernel, Oro::detail::Dimensions grid, Oro::detail::Dimensions block,
                        size_t sharedBytes, oroStream_t stream, const Arguments&... arguments) try {
    sharedBytes == 0 ? kernel(grid, block, stream, arguments...)
                     : kernel.withSharedMemory(sharedBytes)(grid, block, stream, arguments...);
} catch (const Oro::Error& error) {
    oroSetLastError(error.code(), error.what());
    Oro::detail::deferLastFailure();
}

struct Oro::detail::UntypedLaunch {
    template <class Launch>
    static oroError_t run(const Kernel& kernel, void** arguments, oroStream_t stream, Launch launch) {
        if (!kernel) return launch();
        Work work(kernel.m_kernel->program.get(), stream);
        const oroError_t error = useInLaunch(work, *kernel.m_kernel, arguments);
        return error != oroSuccess ? error : launch();
    }
};

/// As hipLaunchKernel.
inline oroError_t oroLaunchKernel(const Oro::Kernel& kernel, dim3 grid, dim3 block, void** arguments,
                                  size_t sharedBytes = 0, oroStream_t stream = nullptr) {
    return Oro::detail::UntypedLaunch::run(kernel, arguments, stream, [&] {
        return oroLaunchKernel(kernel.handle(), grid, block, arguments, sharedBytes, stream);
    });
}

/// As hipLaunchCooperativeKernel.
inline oroError_t oroLaunchCooperativeKernel(const Oro::Kernel& kernel, dim3 grid, dim3 block, void** arguments,
                                             unsigned sharedBytes, oroStream_t stream) {
    return Oro::detail::UntypedLaunch::run(kernel, arguments, stream, [&] {
        return oroLaunchCooperativeKernel(kernel.handle(), grid, block, arguments, sharedBytes, stream);
    });
}

/// As hipFuncGetAttributes.
inline oroError_t oroFuncGetAttributes(oroFuncAttributes* attributes, const Oro::Kernel& kernel) {
    return oroFuncGetAttributes(attributes, kernel.handle());
}

/// As hipFuncSetAttribute.
inline oroError_t oroFuncSetAttribute(const Oro::Kernel& kernel, oroFuncAttribute attribute, int value) {
    return oroFuncSetAttribute(kernel.handle(), attribute, value);
}

/// As hipFuncSetCacheConfig.
inline oroError_t oroFuncSetCacheConfig(const Oro::Kernel& kernel, oroFuncCache_t config) {
    return oroFuncSetCacheConfig(kernel.handle(), config);
}

/// As hipOccupancyMaxActiveBlocksPerMultiprocessor.
inline oroError_t oroOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const Oro::Kernel& kernel, int blockSize,
                                                               size_t sharedBytes) {
    return oroOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel.handle(), blockSize, sharedBytes);
}

/// As hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags.
inline oroError_t oroOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const Oro::Kernel& kernel,
                                                                        int blockSize, size_t sharedBytes,
                                                                        unsigned flags) {
    return oroOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel.handle(), blockSize, sharedBytes,
                                                                 flags);
}

/// As hipOccupancyMaxPotentialBlockSize, for an Oro::Kernel or an oroFunction_t.
template <class Function>
oroError_t oroOccupancyMaxPotentialBlockSize(int* gridSize, int* blockSize, const Function& kernel,
                                             size_t sharedBytes = 0, int blockSizeLimit = 0) {
    return oroModuleOccupancyMaxPotentialBlockSize(gridSize, blockSize, Oro::detail::functionOf(kernel), sharedBytes,
                                                   blockSizeLimit);
}

/// As hipOccupancyMaxPotentialBlockSizeVariableSMem: `sharedBytesFor` takes a block's size.
template <class Function, class SharedBytes>
oroError_t oroOccupancyMaxPotentialBlockSizeVariableSMem(int* gridSize, int* blockSize, const Function& kernel,
                                                         SharedBytes sharedBytesFor, int blockSizeLimit = 0) {
    oroFunction_t function = Oro::detail::functionOf(kernel);
    int largest = 0, device = 0, wave = 0, units = 0, mostThreads = 0;
    oroError_t error = oroModuleOccupancyMaxPotentialBlockSize(gridSize, blockSize, function, 0, blockSizeLimit);
    if (error == oroSuccess) error = oroGetDevice(&device), largest = *blockSize;
    device = oroSetRawDevice(oroGetCurAPI(), device);
    if (error == oroSuccess) error = oroDeviceGetAttribute(&wave, oroDeviceAttributeWarpSize, device);
    if (error == oroSuccess) error = oroDeviceGetAttribute(&units, oroDeviceAttributeMultiprocessorCount, device);
    if (error == oroSuccess) *gridSize = *blockSize = 0;
    for (int size = largest, blocks = 0; error == oroSuccess && size > 0; size = (size - 1) / wave * wave) {
        error = oroModuleOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, size, sharedBytesFor(size));
        if (error != oroSuccess || blocks * size <= mostThreads) continue;
        mostThreads = blocks * size;
        *gridSize = blocks * units;
        *blockSize = size;
    }
    return error;
}

/// As hipCreateChannelDesc, for a number or a vector type. No channel has 64 bits, so those give the kind None.
template <class T>
oroChannelFormatDesc oroCreateChannelDesc() {
    using Channel = typename Oro::detail::ChannelOf<T>::Type;
    if (sizeof(Channel) > 4) return {0, 0, 0, 0, oroChannelFormatKindNone};
    constexpr int kBits = sizeof(Channel) * 8,
                  kChannels = sizeof(T) / sizeof(Channel); // NOLINT(bugprone-sizeof-expression)
    return {kBits, kChannels > 1 ? kBits : 0, kChannels > 2 ? kBits : 0, kChannels > 3 ? kBits : 0,
            std::is_floating_point_v<Channel> ? oroChannelFormatKindFloat
            : std::is_signed_v<Channel>       ? oroChannelFormatKindSigned
                                              : oroChannelFormatKindUnsigned};
}

/// As hipCreateChannelDescHalf.
inline oroChannelFormatDesc oroCreateChannelDescHalf() { return {16, 0, 0, 0, oroChannelFormatKindFloat}; }

/// As hipCreateChannelDescHalf1.
inline oroChannelFormatDesc oroCreateChannelDescHalf1() { return oroCreateChannelDescHalf(); }

/// As hipCreateChannelDescHalf2.
inline oroChannelFormatDesc oroCreateChannelDescHalf2() { return {16, 16, 0, 0, oroChannelFormatKindFloat}; }

/// As hipCreateChannelDescHalf4.
inline oroChannelFormatDesc oroCreateChannelDescHalf4() { return {16, 16, 16, 16, oroChannelFormatKindFloat}; }

/// As make_hipExtent.
constexpr oroExtent make_oroExtent(size_t width, size_t height, size_t depth) { return {width, height, depth}; }

/// As make_hipPos.
constexpr oroPos make_oroPos(size_t x, size_t y, size_t z) { return {x, y, z}; }

/// As make_hipPitchedPtr.
constexpr oroPitchedPtr make_oroPitchedPtr(void* ptr, size_t pitch, size_t width, size_t height) {
    return {ptr, pitch, width, height};
}

/// As HIP_SYMBOL. A variable is known by its device address, which Oro::Program::global gives.
#define ORO_SYMBOL(address) (address)

/// As hipMemcpyDeviceToDeviceNoCU, which only advises AMD's hardware.
constexpr oroMemcpyKind oroMemcpyDeviceToDeviceNoCU = oroMemcpyDeviceToDevice;

/// As hipErrorInvalidTexture.
constexpr auto oroErrorInvalidTexture = static_cast<oroError_t>(912);

/// As hipLaunchAttributeID.
using oroLaunchAttributeID = oroKernelNodeAttrID;

/// As hipLaunchAttributeValue.
using oroLaunchAttributeValue = oroKernelNodeAttrValue;

/// As hipLaunchAttributeAccessPolicyWindow.
constexpr oroLaunchAttributeID oroLaunchAttributeAccessPolicyWindow = oroKernelNodeAttributeAccessPolicyWindow;

/// As hipLaunchAttributeCooperative.
constexpr oroLaunchAttributeID oroLaunchAttributeCooperative = oroKernelNodeAttributeCooperative;

/// As hipLaunchAttributePriority.
constexpr oroLaunchAttributeID oroLaunchAttributePriority = oroKernelNodeAttributePriority;

// NOLINTEND(readability-identifier-naming)

// Last, since its macros would reach the headers above.
#include "OrochiOrdinals.h"
