#include "backend.h"

#include "../core/common.gen.h"
#include "../platform/text.h"

namespace orochi::hip {
namespace {

const char* orEmpty(const char* text) { return text ? text : ""; }

class HipBackend final : public Backend {
public:
    const Table& table() const override { return kTable; }

    oroError_t start(int& deviceCount) const override {
        const oroError_t error = ORO_HIP(Init)(0);
        // HIP 5.2 calls a machine without devices an invalid device.
        if (error != oroSuccess) return error == oroErrorInvalidDevice ? oroErrorNoDevice : error;
        return ORO_HIP(GetDeviceCount)(&deviceCount);
    }

    oroError_t bindContext() const override { return oroSuccess; }
    bool ownsThread() const override { return false; }

    oroError_t createContext(oroCtx_t* context, unsigned flags, int ordinal) const override {
        ORO_TRY(ORO_HIP(CtxCreate)(context, flags, ordinal));
        return setCurrentContext(*context); // hipCtxCreate alone does not switch the device
    }

    oroError_t destroyContext(oroCtx_t context) const override { return ORO_HIP(CtxDestroy)(context); }
    oroError_t getCurrentContext(oroCtx_t* context) const override { return ORO_HIP(CtxGetCurrent)(context); }
    oroError_t setCurrentContext(oroCtx_t context) const override { return ORO_HIP(CtxSetCurrent)(context); }
    oroError_t pushContext(oroCtx_t context) const override { return ORO_HIP(CtxPushCurrent)(context); }
    oroError_t popContext(oroCtx_t* context) const override { return ORO_HIP(CtxPopCurrent)(context); }

    oroError_t retainPrimaryContext(oroCtx_t* context, int ordinal) const override {
        return ORO_HIP(DevicePrimaryCtxRetain)(context, ordinal);
    }

    oroError_t getContextApiVersion(oroCtx_t /*context*/, int* version) const override {
        return ORO_HIP(RuntimeGetVersion)(version); // hipCtxGetApiVersion is not implemented
    }

    orortcResult getCompilerVersion(int* major, int* minor) const override { return ORO_HIPRTC(Version)(major, minor); }

    orortcResult createProgram(orortcProgram* program, const char* source, const char* name, int headerCount,
                               const char** headers, const char** includeNames) const override {
        // Some versions crash on a null name.
        return ORO_HIPRTC(CreateProgram)(program, source, name ? name : "default_program", headerCount, headers,
                                         includeNames);
    }

    orortcResult destroyProgram(orortcProgram* program) const override { return ORO_HIPRTC(DestroyProgram)(program); }

    orortcResult createLink(unsigned optionCount, orortcJIT_option* options, void** values,
                            orortcLinkState* link) const override {
        return ORO_HIPRTC(LinkCreate)(optionCount, options, values, link);
    }

    orortcResult destroyLink(orortcLinkState link) const override { return ORO_HIPRTC(LinkDestroy)(link); }
};

} // namespace

const Backend& backend() { return immortal<HipBackend>(); }

oroError_t refuseOnHip5(const char* symbol) {
    return fail(oroErrorNotSupported, concat(symbol, " needs HIP 6 or later, since HIP ", vendor().runtime()->version,
                                             " lays its arguments out differently"));
}

oroError_t RuntimePolicy::missing(const char* symbol) {
    return fail(oroErrorNotSupported, concat(vendor().runtime()->path, " does not have ", symbol));
}

oroError_t RuntimePolicy::failed(const char* symbol, hipError_t status) {
    if (status == hipErrorNotReady) return status; // an answer, not a failure
    const char* name = hipewRuntime.fnGetErrorName ? hipewRuntime.fnGetErrorName(status) : common::GetErrorName(status);
    const char* text = hipewRuntime.fnGetErrorString ? hipewRuntime.fnGetErrorString(status) : "";
    return fail(status, {symbol, status, orEmpty(name), orEmpty(text)});
}

orortcResult CompilerPolicy::missing(const char* symbol) {
    return fail(ORORTC_ERROR_INTERNAL_ERROR, concat(vendor().loadedCompiler()->path, " does not have ", symbol));
}

orortcResult CompilerPolicy::failed(const char* symbol, hiprtcResult status) {
    const char* name = hipewCompiler.fnGetErrorString ? hipewCompiler.fnGetErrorString(status) : "";
    return fail(status, {symbol, status, orEmpty(name), {}});
}

} // namespace orochi::hip
