#include "backend.h"

namespace orochi::cuda {
namespace {

class CudaBackend final : public Backend {
public:
    const Targets& targets() const override { return kTargets; }
    oroError_t missing(const char* symbol) const override { return DriverPolicy::missing(symbol); }
    oroError_t failed(const char* symbol, int status) const override { return DriverPolicy::failed(symbol, status); }
    bool recover(int status) const override { return DriverPolicy::recover(status); }

    oroError_t start(int& deviceCount) const override {
        ORO_TRY(ORO_CU_CONTEXT(Init)(0));
        return ORO_CU_CONTEXT(DeviceGetCount)(&deviceCount);
    }

    oroError_t bindContext() const override { return cuda::bindContext(); }

    bool ownsThread() const override {
        oroCtx_t context = nullptr;
        return driver.fnCtxGetCurrent && driver.fnCtxGetCurrent(&context) == 0 && context;
    }

    oroError_t createContext(oroCtx_t* context, unsigned flags, int ordinal) const override {
        return ORO_CU_CONTEXT(CtxCreate_v2)(context, flags, ordinal);
    }

    oroError_t destroyContext(oroCtx_t context, bool /*isCurrent*/) const override {
        endLifetime(context);
        return ORO_CU_CONTEXT(CtxDestroy_v2)(context);
    }

    oroError_t getCurrentContext(oroCtx_t* context) const override { return ORO_CU_CONTEXT(CtxGetCurrent)(context); }
    oroError_t setCurrentContext(oroCtx_t context) const override { return ORO_CU_CONTEXT(CtxSetCurrent)(context); }
    oroError_t pushContext(oroCtx_t context) const override { return ORO_CU_CONTEXT(CtxPushCurrent_v2)(context); }
    oroError_t popContext(oroCtx_t* context) const override { return ORO_CU_CONTEXT(CtxPopCurrent_v2)(context); }

    oroError_t retainPrimaryContext(oroCtx_t* context, int ordinal) const override {
        return ORO_CU_CONTEXT(DevicePrimaryCtxRetain)(context, ordinal);
    }

    oroError_t getContextApiVersion(oroCtx_t context, int* version) const override {
        unsigned native = 0;
        ORO_TRY(ORO_CU_CONTEXT(CtxGetApiVersion)(context, &native));
        *version = static_cast<int>(native);
        return oroSuccess;
    }

    bool canReach(const void* memory, int /*ordinal*/, bool /*isFromPool*/) const override {
        void* address = nullptr;
        return driver.fnPointerGetAttribute &&
               driver.fnPointerGetAttribute(&address, ORO_POINTER_ATTRIBUTE_DEVICE_POINTER, memory) == 0 && address;
    }

    orortcResult getCompilerVersion(int* major, int* minor) const override { return ORO_NVRTC(Version)(major, minor); }

    std::vector<int> compilerArchitectures() const override {
        int count = 0;
        if (!compiler.fnGetNumSupportedArchs || !compiler.fnGetSupportedArchs ||
            compiler.fnGetNumSupportedArchs(&count) != 0)
            return {};
        std::vector<int> architectures(static_cast<size_t>(count));
        return compiler.fnGetSupportedArchs(architectures.data()) == 0 ? architectures : std::vector<int>();
    }

    orortcResult createProgram(orortcProgram* program, const char* source, const char* name, int headerCount,
                               const char** headers, const char** includeNames) const override {
        return ORO_NVRTC(CreateProgram)(program, source, name, headerCount, headers, includeNames);
    }

    orortcResult destroyProgram(orortcProgram* program) const override { return ORO_NVRTC(DestroyProgram)(program); }

    orortcResult createLink(unsigned optionCount, orortcJIT_option* options, void** values,
                            orortcLinkState* link) const override {
        return cuda::createLink(optionCount, options, values, link);
    }

    orortcResult destroyLink(orortcLinkState link) const override { return cuda::destroyLink(link); }
};

} // namespace

const Backend& backend() { return immortal<CudaBackend>(); }

} // namespace orochi::cuda
