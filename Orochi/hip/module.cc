// Loading and unloading. HIP keeps pointers into a module's image, and unloads code that is still running.
#include "../core/captures.h"
#include "../core/code_size.h"
#include "../core/symbols.h"
#include "../platform/elf.h"
#include "../platform/function_ref.h"
#include "../platform/handle_map.h"
#include "context.h"
#include "function_records.h"

#include <cstddef>

namespace orochi::hip {
namespace {

struct LoadedModule {
    int ordinal = 0;
    std::vector<char> image;
};

struct Modules {
    std::mutex mutex;
    HandleMap<oroModule_t, LoadedModule> loaded;
    std::vector<oroModule_t> pending;
};

// 0 for anything else, and for a compressed bundle of version 1, which does not tell.
size_t sizeOfAmdCode(const void* image) {
    const Bytes code = Bytes::unbounded(image);
    const bool isAmdElf =
        code.startsWith("\177ELF\2") && code.at<uint16_t>(offsetof(elf::Header, machine)) == elf::kAmdGpu;
    const bool isBundle = code.startsWith("__CLANG") || code.startsWith("CCOB\2") || code.startsWith("CCOB\3");
    return isAmdElf || isBundle ? declaredCodeSize(code) : 0;
}

oroError_t loadAndKeep(oroModule_t* module, const void* image, FunctionRef<oroError_t(const void*)> load) {
    unloadPendingModules();
    LoadedModule record = {currentOrdinal(), {}};
    if (image)
        record.image.assign(static_cast<const char*>(image), static_cast<const char*>(image) + sizeOfAmdCode(image));
    ORO_TRY(load(record.image.empty() ? image : record.image.data()));
    const std::lock_guard<std::mutex> lock(immortal<Modules>().mutex);
    immortal<Modules>().loaded[*module] = std::move(record);
    return oroSuccess;
}

oroError_t unloadNow(oroModule_t module) {
    std::unique_lock<std::mutex> lock(immortal<Modules>().mutex);
    LoadedModule record;
    const bool isOurs = immortal<Modules>().loaded.take(module, record);
    lock.unlock();
    forgetFunctions(module);
    const DeviceScope scope(isOurs ? record.ordinal : currentOrdinal());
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
    if (const LoadedModule* const found = immortal<Modules>().loaded.find(module))
        noteFunction(*function, module, found->ordinal);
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
