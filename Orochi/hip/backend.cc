#include "backend.h"

#include "../abi/host_device.h"
#include "../core/common.gen.h"
#include "../platform/text.h"
#include "context.h"
#include "notes.gen.h"
#include "rtc.h"

namespace orochi::hip {
namespace {

const char* orEmpty(const char* text) { return text ? text : ""; }

std::string_view noteOn(std::string_view symbol) {
    for (const auto& [function, note] : kNotes)
        if (symbol == function) return note;
    return {};
}

// HIP 7 has codes that our API, which is HIP 6's, lacks. The vendor's own stays in the error's record.
oroError_t translateError(int status) {
    constexpr int kInvalidTexture = 912, kInvalidResourceType = 914, kInvalidResourceConfiguration = 915,
                  kStreamDetached = 916, kInvalidClusterSize = 1054;
    switch (status) {
    case kInvalidTexture:
    case kInvalidResourceType:
    case kInvalidResourceConfiguration: return oroErrorInvalidValue;
    case kStreamDetached: return oroErrorContextIsDestroyed;
    case kInvalidClusterSize: return oroErrorInvalidConfiguration;
    default: return isKnownError(status) ? static_cast<oroError_t>(status) : oroErrorUnknown;
    }
}

class HipBackend final : public Backend {
public:
    const Targets& targets() const override { return kTargets; }
    oroError_t missing(const char* symbol) const override { return RuntimePolicy::missing(symbol); }
    oroError_t failed(const char* symbol, int status) const override {
        return RuntimePolicy::failed(symbol, static_cast<hipError_t>(status));
    }
    bool recover(int status) const override { return RuntimePolicy::recover(static_cast<hipError_t>(status)); }

    oroError_t start(int& deviceCount) const override {
        const oroError_t error = ORO_HIP(Init)(0);
        // HIP 5.2 calls a machine without devices an invalid device.
        if (error != oroSuccess) return error == oroErrorInvalidDevice ? oroErrorNoDevice : error;
        return ORO_HIP(GetDeviceCount)(&deviceCount);
    }

    oroError_t bindContext() const override { return adoptCurrentDevice(); }
    bool ownsThread() const override { return false; }

    oroError_t createContext(oroCtx_t* context, unsigned flags, int ordinal) const override {
        return hip::createContext(context, flags, ordinal);
    }

    oroError_t destroyContext(oroCtx_t context, bool isCurrent) const override {
        return hip::destroyContext(context, isCurrent);
    }

    oroError_t getCurrentContext(oroCtx_t* context) const override { return ORO_HIP(CtxGetCurrent)(context); }
    oroError_t setCurrentContext(oroCtx_t context) const override { return hip::setCurrentContext(context); }
    oroError_t pushContext(oroCtx_t context) const override { return hip::pushContext(context); }
    oroError_t popContext(oroCtx_t* context) const override { return hip::popContext(context); }

    oroError_t retainPrimaryContext(oroCtx_t* context, int ordinal) const override {
        return hip::retainPrimaryContext(context, ordinal);
    }

    oroError_t getContextApiVersion(oroCtx_t /*context*/, int* version) const override {
        return ORO_HIP(RuntimeGetVersion)(version); // hipCtxGetApiVersion is not implemented
    }

    bool canReach(const void* /*memory*/, int ordinal, bool isFromPool) const override {
        return hip::canReach(ordinal, isFromPool);
    }

    orortcResult getCompilerVersion(int* major, int* minor) const override { return ORO_HIPRTC(Version)(major, minor); }

    orortcResult createProgram(orortcProgram* program, const char* source, const char* name, int headerCount,
                               const char** headers, const char** includeNames) const override {
        return hip::createProgram(program, source, name, headerCount, headers, includeNames);
    }

    orortcResult destroyProgram(orortcProgram* program) const override { return hip::destroyProgram(program); }

    orortcResult createLink(unsigned optionCount, orortcJIT_option* options, void** values,
                            orortcLinkState* link) const override {
        return ORO_HIPRTC(LinkCreate)(optionCount, options, values, link);
    }

    orortcResult destroyLink(orortcLinkState link) const override { return ORO_HIPRTC(LinkDestroy)(link); }
};

} // namespace

const Backend& backend() { return immortal<HipBackend>(); }

bool isHostDevice(const Library& library) { return contains(library.path, host::kLibraryStem); }

oroError_t requireVersion(const char* symbol, int major, int minor) {
    if (!isBefore(major, minor)) return oroSuccess;
    return fail(oroErrorNotSupported, concat(symbol, " needs HIP ", major, '.', minor, " or later, since HIP ",
                                             vendor().runtime()->version, " lays its arguments out differently"));
}

oroError_t refuseAsNoted(const char* symbol) {
    return fail(oroErrorNotSupported, concat(symbol, ": ", noteOn(symbol)));
}

oroError_t RuntimePolicy::missing(const char* symbol) {
    const std::string_view note = noteOn(symbol);
    return fail(oroErrorNotSupported,
                concat(vendor().runtime()->path, " does not have ", symbol, note.empty() ? "" : ": ", note));
}

oroError_t RuntimePolicy::failed(const char* symbol, hipError_t status) {
    if (status == hipErrorNotReady) return status; // an answer, not a failure
    const char* name = hipewRuntime.fnGetErrorName ? hipewRuntime.fnGetErrorName(status) : common::GetErrorName(status);
    const char* text = hipewRuntime.fnGetErrorString ? hipewRuntime.fnGetErrorString(status) : "";
    const std::string_view note = status == hipErrorNotSupported ? noteOn(symbol) : "";
    return fail(translateError(status), {symbol, status, orEmpty(name), note.empty() ? orEmpty(text) : note});
}

orortcResult CompilerPolicy::missing(const char* symbol) {
    return fail(ORORTC_ERROR_INTERNAL_ERROR, concat(vendor().loadedCompiler()->path, " does not have ", symbol));
}

orortcResult CompilerPolicy::failed(const char* symbol, hiprtcResult status) {
    const char* name = hipewCompiler.fnGetErrorString ? hipewCompiler.fnGetErrorString(status) : "";
    return fail(status, {symbol, status, orEmpty(name), {}});
}

} // namespace orochi::hip
