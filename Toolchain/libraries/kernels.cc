#include "kernels.h"

#include "../runtime/complaints.h"
#include "../runtime/devices.h"
#include "../runtime/images.h"

namespace orochi::libraries {
namespace {

unsigned long long contextId() {
    unsigned long long id = 0;
    return oroCtxGetId(&id) == oroSuccess ? id : 0;
}

/// A reset of the device has released it already, and another may have its address by now.
template <class Release>
std::shared_ptr<void> owned(void* resource, Release release) {
    oroCtx context = nullptr;
    Oro::check(oroCtxGetCurrent(&context), "oroCtxGetCurrent");
    return {resource, [=, id = contextId()](void* kept) {
                if (contextId() == id) return release(kept);
                oroCtx before = nullptr;
                if (oroCtxGetCurrent(&before) != oroSuccess || oroCtxSetCurrent(context) != oroSuccess) return;
                if (contextId() == id) release(kept);
                static_cast<void>(oroCtxSetCurrent(before));
            }};
}

} // namespace

void Kernels::launch(const std::string& name, unsigned blocks, unsigned rows, unsigned threads, oroStream_t stream,
                     const void* parameters) {
    if (m_source.code && !m_owner) {
        oroModule_t module = nullptr;
        const auto load = [&](const void* image) { return oroModuleLoadData(&module, image); };
        Oro::check(runtime::loadBestImage(static_cast<const toolchain::CodeHeader*>(m_source.code), load), "loading");
        m_owner = owned(module, [](void* kept) { static_cast<void>(oroModuleUnload(static_cast<oroModule_t>(kept))); });
    }
    oroFunction_t& function = m_functions[name];
    if (!function && m_source.code)
        Oro::check(oroModuleGetFunction(&function, static_cast<oroModule_t>(m_owner.get()), name.c_str()), "loading");
    if (!function) function = m_source.compile(name.c_str(), m_owner);
    void* arguments[] = {const_cast<void*>(parameters)};
    Oro::check(oroModuleLaunchKernel(function, blocks, rows, 1, threads, 1, 1, 0, stream, arguments, nullptr),
               "launching");
}

std::shared_ptr<void> allocate(size_t bytes) {
    // In any other mode an allocation would end a capture.
    oroStreamCaptureMode mode = oroStreamCaptureModeRelaxed;
    const auto swapMode = [&](void* /*unused*/) { static_cast<void>(oroThreadExchangeStreamCaptureMode(&mode)); };
    swapMode(nullptr);
    const std::unique_ptr<void, decltype(swapMode)> restore(&mode, swapMode);
    void* memory = nullptr;
    Oro::check(oroMalloc(&memory, bytes), "oroMalloc");
    return owned(memory, [](void* kept) { static_cast<void>(oroFree(kept)); });
}

oroError_t attempt(FunctionRef<void()> work) try {
    ORO_TRY(runtime::enter());
    work();
    return oroSuccess;
} catch (const Oro::Error& error) {
    runtime::sayOnce(error.what());
    return error.code();
} catch (const std::bad_alloc&) {
    return oroErrorOutOfMemory;
}

} // namespace orochi::libraries
