// Calls any function of the API with distinct, plausible arguments.
#pragma once

#include "../fakes/recorder.h"
#include "../support/fakes.h"

#include <functional>

namespace orochi::test {

/// Handles that must be real for a call to get through.
struct LiveHandles {
    orortcProgram program = nullptr;
    orortcLinkState link = nullptr;
};
inline LiveHandles liveHandles;

constexpr size_t kMostParameters = 12;
constexpr size_t kNoParameter = kMostParameters;

/// Zeroed memory that is this parameter's alone. Counts are small enough to stay inside.
inline void* memoryFor(size_t parameter) {
    alignas(64) static char memory[kMostParameters][16384];
    return std::memset(memory[parameter], 0, sizeof memory[parameter]);
}

template <class T>
void makeValid(T* /*zeroed*/) {}
inline void makeValid(oroChannelFormatDesc* desc) { *desc = {32, 0, 0, 0, oroChannelFormatKindFloat}; }
inline void makeValid(oroExternalMemoryMipmappedArrayDesc* desc) { makeValid(&desc->formatDesc); }
inline void makeValid(oroMemcpy3DParms* p) {
    *p = {nullptr, {}, {p, 64, 64, 4}, nullptr, {}, {p + 1, 64, 64, 4}, {8, 2, 2}, oroMemcpyDefault};
}
inline void makeValid(const char** texts) { std::fill_n(texts, kMostParameters + 2, "--offload-arch=gfx90a"); }

inline void makeValid(oro_Memcpy2D* c) {
    c->srcMemoryType = c->dstMemoryType = oroMemoryTypeDevice;
    c->WidthInBytes = c->Height = 1;
}

inline void makeValid(ORO_MEMCPY3D* c) {
    c->srcMemoryType = c->dstMemoryType = oroMemoryTypeDevice;
    c->WidthInBytes = c->Height = c->Depth = 1;
}

template <class T>
T sampleArgument(size_t parameter) {
    using Pointee = std::remove_const_t<std::remove_pointer_t<T>>;
    if constexpr (std::is_same_v<T, orortcProgram>) {
        return liveHandles.program;
    } else if constexpr (std::is_same_v<T, orortcLinkState>) {
        return liveHandles.link;
    } else if constexpr (std::is_same_v<T, oroStreamCallback_t>) {
        return [](oroStream_t /*stream*/, oroError_t status, void* /*userData*/) { EXPECT_EQ(status, oroSuccess); };
    } else if constexpr (std::is_pointer_v<T> && std::is_function_v<Pointee>) {
        return reinterpret_cast<T>(memoryFor(parameter));
    } else if constexpr (std::is_pointer_v<T>) {
        auto* memory = static_cast<Pointee*>(memoryFor(parameter));
        makeValid(memory);
        return memory;
    } else if constexpr (std::is_same_v<T, oroMemcpyKind>) {
        return oroMemcpyDeviceToDevice;
    } else if constexpr (std::is_same_v<T, oroFuncAttribute>) {
        return oroFuncAttributeMaxDynamicSharedMemorySize;
    } else if constexpr (std::is_enum_v<T>) {
        return static_cast<T>(2);
    } else if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<T>(14 - parameter); // falling, so that a pitch is no less than the width after it
    } else if constexpr (std::is_same_v<T, oroPitchedPtr>) {
        return {memoryFor(parameter), 64, 64, 4};
    } else if constexpr (std::is_same_v<T, oroExtent> || std::is_same_v<T, dim3>) {
        return {static_cast<unsigned>(20 + parameter), 4, 3};
    } else {
        T value;
        std::memset(&value, static_cast<int>(parameter + 1), sizeof value);
        return value;
    }
}

/// Lets a test change an argument, which it is given as bytes.
using Adjust = std::function<void(size_t parameter, void* argument, size_t size)>;

struct AnyFunction {
    std::string name, route, onHip, onCuda, required;
    bool returnsStatus;
    int (*call)(const Adjust& adjust, std::vector<uint64_t>& arguments);
};

const std::vector<AnyFunction>& allFunctions();

/// Only certain flags and kinds get as far as the driver.
inline void makeAcceptable(const AnyFunction& function, size_t parameter, void* argument) {
    const std::string place = concat(function.name.substr(3), ':', parameter);
    if (isAmong(place, " SetDeviceFlags:0 HostAlloc:2 HostMalloc:2 HostRegister:2 MallocManaged:2 StreamWaitEvent:2 "
                       "EventCreateWithFlags:1 "))
        *static_cast<unsigned*>(argument) = 1;
    if (place == "MemRangeGetAttributes:0") std::fill_n(*static_cast<void***>(argument), kMostParameters + 2, argument);
    if (place == "HostGetDevicePointer:2") *static_cast<unsigned*>(argument) = 0;
    if (startsWith(place, "Memcpy2D") && contains(place, "Array") && parameter == 7)
        *static_cast<oroMemcpyKind*>(argument) = oroMemcpyDefault;
}

} // namespace orochi::test
