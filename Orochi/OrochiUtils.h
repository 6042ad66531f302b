// The helpers that programs written for AMD's Orochi use. New code has Kernel.h.
//
// Nothing here throws, except HandlePrecompiled. Each failure is printed, and is in oroGetLastErrorInfo.
#pragma once

#include "Ownership.h"

// Programs rely on getting all of these from here.
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace Oro::detail {

ORO_EXPORT void reportAssertion();

/// Prints the last failure unless `result` is a success, and returns whether it is.
ORO_EXPORT bool report(oroError_t result, const char* call);

} // namespace Oro::detail

/// Reports and aborts unless the condition holds. A function, so that programs can define a macro of this name.
template <class Condition, class Anything>
void OROASSERT(Condition&& condition, Anything&& /*ignored*/) {
    if (!condition) Oro::detail::reportAssertion();
}

/// Compiles kernels through the cache and keeps their modules, for the context that is current at each call.
class ORO_EXPORT OrochiUtils {
public:
    /// Four ints.
    struct int4 {
        int x, y, z, w;
    };

    /// Precompiled code as it is.
    struct RawBuffer {
        const unsigned char* data = nullptr;
        size_t size = 0;
    };

    /// Precompiled code, compressed with zstd.
    struct CompressedBuffer {
        const unsigned char* data = nullptr;
        size_t size = 0;
        size_t uncompressedSize = 0;
    };

    /// Compile options, or null.
    using Options = std::vector<const char*>*;

    /// Needs no device.
    OrochiUtils() = default;
    OrochiUtils(const OrochiUtils&) = delete;
    OrochiUtils& operator=(const OrochiUtils&) = delete;

    /// Safe before and after the context is destroyed.
    ~OrochiUtils();

    /// A kernel of a source file, or null.
    oroFunction getFunctionFromFile(oroDevice device, const char* path, const char* funcName, Options options);

    /// A kernel of a source string, or null.
    oroFunction getFunctionFromString(oroDevice device, const char* source, const char* path, const char* funcName,
                                      Options options, int numHeaders, const char** headers, const char** includeNames);

    /// As getFunctionFromString. A caller that takes the module gets one of its own, and may unload it.
    oroFunction getFunction(oroDevice device, const char* code, const char* path, const char* funcName, Options options,
                            int numHeaders = 0, const char** headers = nullptr, const char** includeNames = nullptr,
                            oroModule* loadedModule = nullptr);

    /// A kernel of a bundle or a vendor's code object in a file, or null.
    oroFunction getFunctionFromPrecompiledBinary(const std::string& path, const std::string& funcName);

    /// A kernel of a bundle or a vendor's code object in memory, or null.
    oroFunction getFunctionFromPrecompiledBinary_asData(const unsigned char* data, size_t size,
                                                        const std::string& funcName);

    /// Unloads this object's modules. Their functions become invalid.
    void unloadKernelCache();

    /// Reads a source file as UTF-8, and appends the names of the headers that it includes.
    static bool readSourceCode(const std::string& path, std::string& sourceCode,
                               std::vector<std::string>* includes = nullptr);

    /// Compiles to bitcode, or to a cubin on CUDA, for orortcLink*. Leaves `data` empty on failure.
    static void getData(oroDevice device, const char* code, const char* path, Options options, std::vector<char>& data);

    /// Compiles a program, which the caller destroys. `funcName` is a name expression, or null. Returns 0 on success.
    static int getProgram(oroDevice device, const char* code, const char* path, Options options, const char* funcName,
                          orortcProgram* program);

    /// Compiles and loads a module, which the caller unloads. It is null on failure.
    static void getModule(oroDevice device, const char* code, const char* path, Options options, const char* funcName,
                          oroModule* module);

    /// Launches at least `threads` threads.
    static void launch1D(oroFunction function, int threads, const void** args, int block = 64, unsigned int shared = 0,
                         oroStream stream = nullptr) {
        launch2D(function, threads, 1, args, block, 1, shared, stream);
    }

    /// Launches at least `nx` by `ny` threads.
    static void launch2D(oroFunction function, int nx, int ny, const void** args, int blockX = 8, int blockY = 8,
                         unsigned int shared = 0, oroStream stream = nullptr);

    /// Allocates `n` elements. The pointer is null on failure.
    template <class T>
    static void malloc(T*& pointer, size_t n) {
        void* memory = nullptr;
        Oro::detail::report(oroMalloc(&memory, bytesOf<T>(n)), "oroMalloc");
        pointer = static_cast<T*>(memory);
    }

    /// Allocates `n` managed elements. The pointer is null on failure.
    template <class T>
    static void mallocManaged(T*& pointer, size_t n, oroManagedMemoryAttachFlags flags) {
        void* memory = nullptr;
        Oro::detail::report(oroMallocManaged(&memory, bytesOf<T>(n), static_cast<unsigned>(flags)), "oroMallocManaged");
        pointer = static_cast<T*>(memory);
    }

    /// As oroFree.
    template <class T>
    static void free(T* pointer) {
        Oro::detail::report(oroFree(untyped(pointer)), "oroFree");
    }

    /// As oroMemset: `n` counts bytes.
    static void memset(void* pointer, int value, size_t n) {
        if (Oro::detail::report(oroMemset(pointer, value, n), "oroMemset")) finish();
    }

    /// As oroMemsetAsync: `n` counts bytes.
    static void memsetAsync(void* pointer, int value, size_t n, oroStream stream) {
        Oro::detail::report(oroMemsetAsync(pointer, value, n, stream), "oroMemsetAsync");
    }

    /// Copies `n` elements to the device.
    template <class T>
    static void copyHtoD(T* dst, const T* src, size_t n) {
        copy(dst, src, n, oroMemcpyHostToDevice);
    }

    /// Copies `n` elements to the host.
    template <class T>
    static void copyDtoH(T* dst, const T* src, size_t n) {
        copy(dst, src, n, oroMemcpyDeviceToHost);
    }

    /// Copies `n` elements on the device.
    template <class T>
    static void copyDtoD(T* dst, const T* src, size_t n) {
        copy(dst, src, n, oroMemcpyDeviceToDevice);
    }

    /// As copyHtoD, in a stream.
    template <class T>
    static void copyHtoDAsync(T* dst, const T* src, size_t n, oroStream stream) {
        copy(dst, src, n, oroMemcpyHostToDevice, stream);
    }

    /// As copyDtoH, in a stream.
    template <class T>
    static void copyDtoHAsync(T* dst, const T* src, size_t n, oroStream stream) {
        copy(dst, src, n, oroMemcpyDeviceToHost, stream);
    }

    /// As copyDtoD, in a stream.
    template <class T>
    static void copyDtoDAsync(T* dst, const T* src, size_t n, oroStream stream) {
        copy(dst, src, n, oroMemcpyDeviceToDevice, stream);
    }

    /// Waits for a stream, or for the whole device when given none.
    static void waitForCompletion(oroStream stream = nullptr) {
        Oro::detail::report(stream ? oroStreamSynchronize(stream) : oroDeviceSynchronize(), "waitForCompletion");
    }

    /// Copies precompiled code.
    static void HandlePrecompiled(std::vector<unsigned char>& out, const RawBuffer& buffer);

    /// Decompresses precompiled code. Needs a build with ORO_LINK_ZSTD. Throws std::runtime_error on failure.
    static void HandlePrecompiled(std::vector<unsigned char>& out, const CompressedBuffer& buffer);

    /// Decompresses if `uncompressedSize` is given, and copies otherwise.
    static void HandlePrecompiled(std::vector<unsigned char>& out, const unsigned char* data, size_t size,
                                  std::optional<size_t> uncompressedSize);

    /// Where compiled code is cached. Empty for ORO_CACHE_DIR, or else the user's cache folder.
    std::string m_cacheDirectory;

private:
    template <class T>
    static size_t bytesOf(size_t n) {
        return n > SIZE_MAX / sizeof(T) ? SIZE_MAX : n * sizeof(T);
    } // NOLINT(bugprone-sizeof-expression)
    static void* untyped(const volatile void* pointer) { return const_cast<void*>(pointer); }

    // The C API's fills and its copies to the device may return early.
    static void finish() { Oro::detail::report(oroStreamSynchronize(nullptr), "oroStreamSynchronize"); }

    template <class T>
    static void copy(T* dst, const T* src, size_t n, oroMemcpyKind kind) {
        if (Oro::detail::report(oroMemcpy(dst, src, bytesOf<T>(n), kind), "oroMemcpy") && kind != oroMemcpyDeviceToHost)
            finish();
    }

    template <class T>
    static void copy(T* dst, const T* src, size_t n, oroMemcpyKind kind, oroStream stream) {
        Oro::detail::report(oroMemcpyAsync(dst, src, bytesOf<T>(n), kind, stream), "oroMemcpyAsync");
    }

    oroFunction keep(oroProgram program, const char* funcName);

    std::mutex m_mutex;
    std::vector<oroProgram> m_programs;
    std::unordered_map<std::string, oroProgram> m_precompiled;
};

/// Times a stream's work with events.
class OroStopwatch {
public:
    /// For a stream of the current context.
    explicit OroStopwatch(oroStream stream) : m_stream(stream) {
        const Oro::detail::Creation creation(nullptr, stream);
        for (Mark* mark : {&m_start, &m_stop})
            if (Oro::detail::report(oroEventCreate(&mark->event), "oroEventCreate"))
                creation.own(mark->owner, Oro::detail::Kind::Event, mark->event,
                             [](void* event) { oroEventDestroy(static_cast<oroEvent>(event)); });
    }
    OroStopwatch(const OroStopwatch&) = delete;
    OroStopwatch& operator=(const OroStopwatch&) = delete;

    /// Marks the start.
    void start() { record(m_start); }

    /// Marks the end.
    void stop() { record(m_stop); }

    /// Waits for the end, and gives the time between the marks.
    float getMs() {
        const Oro::detail::ContextScope scope(m_stop.owner.get());
        float milliseconds = 0;
        if (Oro::detail::report(scope.status(), "OroStopwatch") &&
            Oro::detail::report(oroEventSynchronize(m_stop.event), "oroEventSynchronize"))
            Oro::detail::report(oroEventElapsedTime(&milliseconds, m_start.event, m_stop.event), "oroEventElapsedTime");
        return milliseconds;
    }

private:
    struct Mark {
        oroEvent event = nullptr;
        Oro::detail::SharedResource owner;
    };

    void record(const Mark& mark) const {
        const Oro::detail::ContextScope scope(mark.owner.get());
        if (Oro::detail::report(scope.status(), "OroStopwatch"))
            Oro::detail::report(oroEventRecord(mark.event, m_stream), "oroEventRecord");
    }

    oroStream m_stream;
    Mark m_start, m_stop;
};
