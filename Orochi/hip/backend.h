// The HIP backend. Most calls go straight through; adapters cover what differs between HIP's versions.
#pragma once

#include "../core/native_call.h"
#include "../core/vendor.h"
#include "adapters.gen.h"

namespace orochi::hip {

extern const Table kTable;

const Backend& backend();

inline Vendor& vendor() { return vendors().front(); }
inline int runtimeMajor() { return vendor().runtime()->versionMajor; }
inline bool isHip5() { return runtimeMajor() < 6; }

oroError_t refuseOnHip5(const char* symbol);

struct RuntimePolicy {
    static oroError_t missing(const char* symbol);
    static oroError_t failed(const char* symbol, hipError_t status);
    static bool recover(hipError_t /*status*/) { return false; }
};

struct CompilerPolicy {
    static orortcResult missing(const char* symbol);
    static orortcResult failed(const char* symbol, hiprtcResult status);
    static bool recover(hiprtcResult /*status*/) { return false; }
};

} // namespace orochi::hip

#define ORO_HIP(name) nativeCall<RuntimePolicy>(hipewRuntime.fn##name, "hip" #name)
#define ORO_HIPRTC(name) nativeCall<CompilerPolicy>(hipewCompiler.fn##name, "hiprtc" #name)
