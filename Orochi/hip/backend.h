// The HIP backend. Most calls go straight through; adapters cover where HIP differs from CUDA or from itself.
#pragma once

#include "../core/captures.h"
#include "../core/native_call.h"
#include "../core/vendor.h"
#include "adapters.gen.h"
#include "allocation_lock.h"

#include <optional>
#include <utility>

namespace orochi::hip {

extern const Targets kTargets;

const Backend& backend();

inline Vendor& vendor() { return vendors().front(); }
inline int runtimeMajor() { return vendor().runtime()->versionMajor; }
inline bool isHip5() { return runtimeMajor() < 6; }

/// Our own runtime, which has HIP's ABI but neither its hardware's limits nor its compiler.
bool isHostDevice(const Library& library);

inline bool isBefore(int major, int minor) {
    return std::pair(runtimeMajor(), vendor().runtime()->versionMinor) < std::pair(major, minor);
}

oroError_t requireVersion(const char* symbol, int major, int minor);

/// Fails with oroErrorNotSupported and the function's note from the spec.
oroError_t refuseAsNoted(const char* symbol);

/// Fails if the current device has no texture hardware, for which HIP has several codes and no words.
oroError_t requireImages();

/// Also true for a capture that other code began.
bool isCapturing(oroStream_t stream);
oroError_t refuseInCapture(const char* symbol, oroStream_t stream);

/// Nothing if HIP does not tell. It records no failure.
std::optional<oroMemoryType> memoryTypeOf(const void* address);

/// These let event.cc know which events have outlived their streams.
void noteRecord(oroEvent_t event, oroStream_t stream);
void finishEventsOf(oroStream_t stream);

/// Likewise for the instances of graphs that a stream has launched.
void noteGraphLaunch(oroGraphExec_t graphExec, oroStream_t stream);
void finishGraphLaunchesOf(oroStream_t stream);

/// Comes before a stream starts to capture, so that the events which it has recorded stay usable.
void detachEventsOf(oroStream_t stream);

/// Keeps the calls of its scope from invalidating captures.
class RelaxedCapture {
public:
    RelaxedCapture() { exchange(); }
    ~RelaxedCapture() { exchange(); }
    RelaxedCapture(const RelaxedCapture&) = delete;
    RelaxedCapture& operator=(const RelaxedCapture&) = delete;

private:
    void exchange() {
        if (hipewRuntime.fnThreadExchangeStreamCaptureMode) hipewRuntime.fnThreadExchangeStreamCaptureMode(&m_mode);
    }

    hipStreamCaptureMode m_mode = hipStreamCaptureModeRelaxed;
};

/// Makes a device current for its scope.
class DeviceScope {
public:
    explicit DeviceScope(int ordinal);
    ~DeviceScope();
    DeviceScope(const DeviceScope&) = delete;
    DeviceScope& operator=(const DeviceScope&) = delete;

private:
    int m_before = -1;
};

/// 0 if HIP does not tell.
int currentOrdinal();

struct RuntimePolicy {
    using Stream = hipStream_t;

    /// HIP 5 does not know this handle, and later versions follow it as a pointer in some calls.
    static hipStream_t toNative(hipStream_t stream) { return stream == hipStreamLegacy ? nullptr : stream; }

    /// The default stream waits for blocking streams, so it cannot have work while one of them is capturing. HIP
    /// would run that work at once, and leave it out of the graph.
    static bool prepare(hipStream_t& stream) { return !(stream = toNative(stream)) && isAnyCaptureUnderway(); }
    template <class Other>
    static constexpr bool prepare(const Other& /*argument*/) {
        return false;
    }
    static oroError_t admit(const char* symbol);

    static oroError_t missing(const char* symbol);
    static oroError_t failed(const char* symbol, hipError_t status);
    static bool recover(hipError_t /*status*/) { return false; }
};

struct CompilerPolicy : SameArguments {
    static orortcResult missing(const char* symbol);
    static orortcResult failed(const char* symbol, hiprtcResult status);
    static bool recover(hiprtcResult /*status*/) { return false; }
};

} // namespace orochi::hip

#define ORO_HIP(name) ORO_NATIVE_CALL(RuntimePolicy, hipewRuntime.fn##name, "hip" #name)
#define ORO_HIPRTC(name) ORO_NATIVE_CALL(CompilerPolicy, hipewCompiler.fn##name, "hiprtc" #name)
