// Loading and unloading. HIP keeps pointers into a module's image, and unloads code that is still running.
#include "../core/captures.h"
#include "../core/symbols.h"
#include "code_object.h"
#include "context.h"
#include "function_records.h"

#include <map>
#include <memory>

namespace orochi::hip {
namespace {

struct LoadedModule {
    int ordinal = 0;
    std::unique_ptr<std::string> image;
};

struct Modules {
    std::mutex mutex;
    std::map<oroModule_t, LoadedModule> loaded;
    std::vector<oroModule_t> pending;
};

template <class Load>
oroError_t loadAndKeep(oroModule_t* module, const void* image, Load load) {
    unloadPendingModules();
    LoadedModule record = {currentOrdinal(), nullptr};
    if (const size_t size = image ? codeObjectSize(image) : 0; size != 0)
        record.image = std::make_unique<std::string>(static_cast<const char*>(image), size);
    ORO_TRY(load(record.image ? record.image->data() : image));
    const std::lock_guard<std::mutex> lock(immortal<Modules>().mutex);
    immortal<Modules>().loaded[*module] = std::move(record);
    return oroSuccess;
}

oroError_t unloadNow(oroModule_t module) {
    std::unique_lock<std::mutex> lock(immortal<Modules>().mutex);
    const auto record = immortal<Modules>().loaded.extract(module);
    lock.unlock();
    forgetFunctions(module);
    const DeviceScope scope(record ? record.mapped().ordinal : currentOrdinal());
    // The host device waits by itself, and would report a kernel's fault here and not to the caller.
    if (hipewRuntime.fnDeviceSynchronize && !isHostDevice(*vendor().runtime())) hipewRuntime.fnDeviceSynchronize();
    return ORO_HIP(ModuleUnload)(module);
}

// Waiting for a device invalidates every capture in the process. HIP tells only of some that other code began.
bool wouldInvalidateCapture() {
    hipStreamCaptureStatus status{};
    return isAnyCaptureUnderway() ||
           (hipewRuntime.fnStreamIsCapturing &&
            hipewRuntime.fnStreamIsCapturing(nullptr, &status) == hipErrorStreamCaptureImplicit);
}

} // namespace

void unloadPendingModules() {
    std::unique_lock<std::mutex> lock(immortal<Modules>().mutex);
    if (immortal<Modules>().pending.empty()) return;
    lock.unlock();
    const std::lock_guard<std::mutex> gate(captureGate());
    if (wouldInvalidateCapture()) return;
    lock.lock();
    const std::vector<oroModule_t> pending = std::exchange(immortal<Modules>().pending, {});
    lock.unlock();
    const KeepLastFailure keep;
    for (oroModule_t module : pending) unloadNow(module);
}

oroError_t ModuleLoad(oroModule_t* module, const char* path) {
    return loadAndKeep(module, nullptr, [&](const void* /*image*/) { return ORO_HIP(ModuleLoad)(module, path); });
}

oroError_t ModuleLoadData(oroModule_t* module, const void* image) {
    return loadAndKeep(module, image, [&](const void* kept) { return ORO_HIP(ModuleLoadData)(module, kept); });
}

oroError_t ModuleLoadDataEx(oroModule_t* module, const void* image, unsigned int numOptions, oroJitOption* options,
                            void** optionValues) {
    return loadAndKeep(module, image, [&](const void* kept) {
        return ORO_HIP(ModuleLoadDataEx)(module, kept, numOptions, options, optionValues);
    });
}

oroError_t ModuleUnload(oroModule_t module) {
    forgetGlobals(module);
    unloadPendingModules();
    const std::lock_guard<std::mutex> gate(captureGate());
    if (!wouldInvalidateCapture()) return unloadNow(module);
    const std::lock_guard<std::mutex> lock(immortal<Modules>().mutex);
    immortal<Modules>().pending.push_back(module);
    return oroSuccess;
}

oroError_t ModuleGetFunction(oroFunction_t* function, oroModule_t module, const char* name) {
    ORO_TRY(ORO_HIP(ModuleGetFunction)(function, module, name));
    const std::lock_guard<std::mutex> lock(immortal<Modules>().mutex);
    // A module that other code loaded may be unloaded unseen.
    if (const auto found = immortal<Modules>().loaded.find(module); found != immortal<Modules>().loaded.end())
        noteFunction(*function, module, found->second.ordinal);
    return oroSuccess;
}

oroError_t ModuleGetGlobal(oroDeviceptr_t* ptr, size_t* bytes, oroModule_t module, const char* name) {
    void* address = nullptr;
    size_t size = 0;
    const auto lock = lockForAllocation();
    ORO_TRY(ORO_HIP(ModuleGetGlobal)(&address, &size, module, name));
    publishGlobal(module, address, size, ptr, bytes);
    return oroSuccess;
}

} // namespace orochi::hip
