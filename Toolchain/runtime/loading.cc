#include "loading.h"

#include "../../Orochi/core/captures.h"
#include "../../Orochi/core/routing.h"
#include "../../Orochi/core/symbols.h"
#include "../../Orochi/platform/text.h"
#include "complaints.h"
#include "devices.h"
#include "function_table.h"
#include "images.h"
#include "instances.h"
#include "managed.h"

#include <algorithm>
#include <map>
#include <set>

namespace orochi::runtime {
namespace {

using toolchain::CodeHeader;

/// Never freed, since a launch may be looking at it.
struct LoadedContext {
    unsigned long long id = 0;
    oroCtx_t handle = nullptr;
    oroDevice device = 0;
    FunctionTable functions;
    std::unordered_map<const CodeHeader*, oroModule_t> modules;
    std::map<std::pair<const CodeHeader*, const char*>, void*> globals;
    std::set<const CodeHeader*> unbound; ///< whose managed variables have moved
    std::atomic<LoadedContext*> next{nullptr};
    LoadedContext* older = nullptr; ///< so that a leak checker can reach all that there have been
};

std::atomic<LoadedContext*> liveContexts{nullptr};
LoadedContext* newestContext = nullptr;

LoadedContext* findContext(unsigned long long id) {
    LoadedContext* context = liveContexts.load(std::memory_order_acquire);
    while (context && context->id != id) context = context->next.load(std::memory_order_acquire);
    return context;
}

template <class Matches>
void dropContexts(Matches matches) {
    std::atomic<LoadedContext*>* link = &liveContexts;
    while (LoadedContext* const context = *link) {
        if (matches(*context))
            *link = context->next.load();
        else
            link = &context->next;
    }
}

oroError_t getThreadContext(LoadedContext*& context) {
    unsigned long long id = 0;
    ORO_TRY(oroCtxGetId(&id));
    if (context = findContext(id); context) return oroSuccess;
    watchResets();
    auto made = std::make_unique<LoadedContext>();
    made->id = id;
    ORO_TRY(getCurrentDevice(made->device));
    if (oroGetCurAPI() != ORO_API_HIP) ORO_TRY(currentVendor()->backend().getCurrentContext(&made->handle));
    made->next = liveContexts.load();
    made->older = newestContext;
    liveContexts = newestContext = context = made.release();
    return oroSuccess;
}

/// Lets a thread load code while a stream is being captured.
class RelaxedCapture {
public:
    RelaxedCapture() { exchange(); }
    ~RelaxedCapture() { exchange(); }
    RelaxedCapture(const RelaxedCapture&) = delete;
    RelaxedCapture& operator=(const RelaxedCapture&) = delete;

private:
    void exchange() {
        const KeepLastFailure keep;
        oroThreadExchangeStreamCaptureMode(&m_mode);
    }

    oroStreamCaptureMode m_mode = oroStreamCaptureModeRelaxed;
};

// On HIP, freeing would end a capture that another copy of the runtime has begun, of which this one knows nothing.
void freeLeftovers(const LoadedContext& context) {
    if (isAnyCaptureUnderway() || oroGetDeviceAPI(context.device) == ORO_API_HIP) return;
    const KeepLastFailure keep;
    for (const Leftover& leftover : takeLeftovers(context.device, context.id)) {
        if (leftover.module) oroModuleUnload(leftover.module);
        if (leftover.memory) oroFree(leftover.memory);
    }
}

oroError_t getModule(oroModule_t& module, LoadedContext& context, const CodeHeader* code) {
    if (const auto found = context.modules.find(code); found != context.modules.end()) {
        module = found->second;
        return context.unbound.erase(code) == 0 ? oroSuccess : bindManaged(module, code, context.device);
    }
    const RelaxedCapture relaxed;
    freeLeftovers(context);
    ORO_TRY(loadBestImage(code, [&](const void* image) { return oroModuleLoadData(&module, image); }));
    if (const oroError_t error = bindManaged(module, code, context.device); error != oroSuccess) {
        const KeepLastFailure keep;
        oroModuleUnload(module);
        return error;
    }
    context.modules[code] = module;
    return oroSuccess;
}

oroError_t failToFind(oroError_t cause, oroError_t error, const Definition& definition) {
    if (cause != oroErrorNotFound) return cause;
    return complain(fail(error, concat("the code of ", sourceNameOf(definition.code), " for this device does not have ",
                                       definition.name)));
}

ORO_COLD oroError_t loadFunction(oroFunction_t& function, const void* kernel) ORO_BOUNDARY {
    const std::lock_guard<std::mutex> lock(registry().mutex);
    const auto found = registry().kernels.find(kernel);
    if (found == registry().kernels.end())
        return complain(fail(oroErrorInvalidDeviceFunction,
                             "a call was given a function that is no kernel of the calling program or library"));
    const Definition& definition = found->second.front();
    LoadedContext* context = nullptr;
    oroModule_t module = nullptr;
    ORO_TRY(getThreadContext(context));
    if (const oroError_t error = getModule(module, *context, definition.code)) return complain(error);
    const RelaxedCapture relaxed;
    const oroError_t error = oroModuleGetFunction(&function, module, definition.name);
    if (error != oroSuccess) return complain(failToFind(error, oroErrorInvalidDeviceFunction, definition));
    context->functions.set(kernel, function);
    return oroSuccess;
}
ORO_BOUNDARY_END(failWith)

oroError_t getGlobal(void*& address, LoadedContext& context, const Definition& definition) {
    void*& known = context.globals[{definition.code, definition.name}];
    if (!known) {
        oroModule_t module = nullptr;
        if (const oroError_t error = getModule(module, context, definition.code)) return complain(error);
        const RelaxedCapture relaxed;
        ORO_TRY(failToFind(oroModuleGetGlobal(&known, nullptr, module, definition.name), oroErrorInvalidSymbol,
                           definition));
    }
    address = known;
    return oroSuccess;
}

void handleReset(oroDevice device) {
    const std::lock_guard<std::mutex> lock(registry().mutex);
    // CUDA's contexts have numbers that are never used again, and a reset spares those that a program made.
    dropContexts([&](const LoadedContext& context) { return context.device == device && !context.handle; });
    if (!replaceManaged(device)) return;
    // The other devices' modules point to the memory that is gone. The next launch of each kernel there mends that.
    for (LoadedContext* context = liveContexts; context; context = context->next) {
        for (const auto& [code, module] : context->modules) context->unbound.insert(code);
        for (const auto& [kernel, definitions] : registry().kernels) context->functions.set(kernel, nullptr);
    }
}

} // namespace

oroError_t findFunction(oroFunction_t& function, const void* kernel) {
    unsigned long long id = 0;
    ORO_TRY(oroCtxGetId(&id));
    const LoadedContext* const context = findContext(id);
    function = context && kernel ? context->functions.find(kernel) : nullptr;
    return ORO_LIKELY(function != nullptr) ? oroSuccess : loadFunction(function, kernel);
}

oroError_t toFunction(const void*& kernel) {
    oroFunction_t function = nullptr;
    ORO_TRY(findFunction(function, kernel));
    kernel = function;
    return oroSuccess;
}

const void* kernelOf(oroFunction_t function) {
    const std::lock_guard<std::mutex> lock(registry().mutex);
    for (const LoadedContext* context = liveContexts; context; context = context->next)
        if (const void* const kernel = context->functions.kernelOf(function)) return kernel;
    if (LoadedContext* context = nullptr; function && getThreadContext(context) == oroSuccess)
        context->functions.set(function, function);
    return function;
}

oroError_t findSymbols(std::vector<const void*>& symbols, const void* variable) {
    const std::lock_guard<std::mutex> lock(registry().mutex);
    const auto found = registry().variables.find(variable);
    if (found == registry().variables.end()) {
        // Host code's address of a managed variable is the device's too.
        for (const auto& [pointer, managed] : registry().managed) {
            if (*pointer != variable) continue;
            publishGlobal(nullptr, *pointer, managed.size, nullptr, nullptr);
            return symbols.push_back(variable), oroSuccess;
        }
        return fail(oroErrorInvalidSymbol, "the symbol is no __device__, __constant__ or __managed__ variable");
    }
    LoadedContext* context = nullptr;
    ORO_TRY(getThreadContext(context));
    for (const Definition& definition : found->second) {
        void* address = nullptr;
        ORO_TRY(getGlobal(address, *context, definition));
        if (std::count(symbols.begin(), symbols.end(), address) == 0) symbols.push_back(address);
    }
    return oroSuccess;
}

oroError_t toSymbol(const void*& variable) {
    std::vector<const void*> symbols;
    ORO_TRY(findSymbols(symbols, variable));
    if (symbols.size() > 1)
        return complain(fail(oroErrorInvalidSymbol,
                             "several files each have a copy of this inline or template variable, "
                             "so it has no one value or address: build them with -rdc=true"));
    variable = symbols.front();
    return oroSuccess;
}

void forgetContext(oroCtx_t context) {
    const std::lock_guard<std::mutex> lock(registry().mutex);
    dropContexts([&](const LoadedContext& each) { return each.handle == context; });
}

void watchResets() { listenForResets(handleReset); }

void forgetKernel(const void* kernel) {
    for (LoadedContext* context = liveContexts; context; context = context->next)
        context->functions.set(kernel, nullptr);
}

void abandonModules(const CodeHeader* code) {
    for (LoadedContext* context = liveContexts; context; context = context->next) {
        // Each copy of Orochi numbers HIP's contexts for itself, and a device has only one.
        if (const auto module = context->modules.extract(code))
            leaveBehind({context->device, context->handle ? context->id : 0, module.mapped(), nullptr});
        for (auto each = context->globals.begin(); each != context->globals.end();)
            each = each->first.first == code ? context->globals.erase(each) : std::next(each);
    }
}

} // namespace orochi::runtime
