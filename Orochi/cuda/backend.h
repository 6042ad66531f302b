// The CUDA backend: HIP's calls in terms of the driver API and nvrtc.
#pragma once

#include "../abi/cuda_constants.h"
#include "../abi/cuda_tables.h"
#include "../core/lifetimes.h"
#include "../core/native_call.h"
#include "../core/vendor.h"
#include "adapters.gen.h"

namespace orochi::cuda {

using namespace cuew;

extern const Targets kTargets;

const Backend& backend();

inline Vendor& vendor() { return vendors().back(); }

/// HIP's nearest code for one of the driver's.
oroError_t translateError(int status);

struct DriverPolicy : SameArguments {
    ORO_COLD static oroError_t missing(const char* symbol);
    ORO_NOINLINE static oroError_t failed(const char* symbol, int status);

    /// Gives the thread a context again if other code took it away or reset the device. True if a retry can work.
    ORO_NOINLINE static bool recover(int status);
};

/// For the calls that manage contexts, where a bad context is the answer.
struct ContextPolicy : DriverPolicy {
    static bool recover(int /*status*/) { return false; }
};

struct CompilerPolicy : SameArguments {
    static orortcResult missing(const char* symbol);
    static orortcResult failed(const char* symbol, int status);
    static bool recover(int /*status*/) { return false; }
};

/// As much of the log of the driver's compiler or linker as a message can hold.
constexpr size_t kDriverLogSize = 3584;

/// The devices whose properties are kept.
constexpr int kRememberedDevices = 64;

oroError_t bindContext();

/// A device's primary context, which the process holds from then on.
oroError_t primaryContext(oroCtx_t* context, int ordinal);

orortcResult createLink(unsigned optionCount, orortcJIT_option* options, void** values, orortcLinkState* link);
orortcResult destroyLink(orortcLinkState link);

} // namespace orochi::cuda

#define ORO_CU(name) ORO_NATIVE_CALL(DriverPolicy, cuew::driver.fn##name, "cu" #name)
#define ORO_CU_CONTEXT(name) ORO_NATIVE_CALL(ContextPolicy, cuew::driver.fn##name, "cu" #name)
#define ORO_NVRTC(name) ORO_NATIVE_CALL(CompilerPolicy, cuew::compiler.fn##name, "nvrtc" #name)
