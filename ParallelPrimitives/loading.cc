#include "../Orochi/platform/immortal.h"
#include "call.h"

#include <list>
#include <memory>
#include <mutex>

namespace orochi::primitives {
namespace {

struct LoadedKernels {
    struct Entry {
        unsigned long long context;
        std::string expression;
        Variant variant;
        Kernels kernels;
    };

    std::mutex mutex;
    std::list<Entry> entries;
    std::shared_ptr<const std::string> bundle;
};

oroError_t loadProgram(oroProgram& program, const Variant& variant, const std::string* bundle) {
    std::string bundleProblem;
    if (bundle) {
        const oroError_t error = oroProgramLoad(&program, bundle->data(), bundle->size(), variant.name().c_str());
        if (error != oroErrorNotFound && error != oroErrorNoBinaryForGpu) return error;
        bundleProblem = concat("the primitives' bundle lacks ", variant.name(), " for this device, and ");
    }
    const oroError_t error = oroProgramBuild(&program, &VariantSource(variant).desc());
    return error == oroSuccess || !bundle
               ? error
               : oroSetLastError(error, (bundleProblem + oroGetLastErrorInfo()->message).c_str());
}

oroError_t findFunctions(Kernels& kernels, Algorithm algorithm) {
    constexpr const char* kNames[] = {"sortSmall", "sort", "scan", "reduce", "selectItems"};
    ORO_TRY(oroProgramGetFunction(&kernels.main, kernels.program, kNames[static_cast<size_t>(algorithm)]));
    if (algorithm == Algorithm::Select)
        ORO_TRY(oroProgramGetFunction(&kernels.helper, kernels.program, "countSelected"));
    return oroFuncSetAttribute(kernels.main, oroFuncAttributeMaxDynamicSharedMemorySize,
                               static_cast<int>(kernels.sharedBytes));
}

} // namespace

oroError_t loadKernels(Kernels& kernels, const Variant& variant, unsigned long long context) {
    LoadedKernels& loaded = immortal<LoadedKernels>();
    std::unique_lock<std::mutex> lock(loaded.mutex);
    for (const LoadedKernels::Entry& entry : loaded.entries) {
        if (entry.context != context || entry.variant.key() != variant.key()) continue;
        kernels = entry.kernels;
        return oroSuccess;
    }
    const std::shared_ptr<const std::string> bundle = loaded.bundle;
    lock.unlock();

    const OutsideCapture outside;
    kernels = {nullptr, nullptr, nullptr, variant.shape, variant.sharedBytes()};
    ORO_TRY(loadProgram(kernels.program, variant, bundle.get()));
    if (const oroError_t error = findFunctions(kernels, variant.algorithm); error != oroSuccess) {
        oroProgramRelease(kernels.program);
        return error;
    }
    lock.lock();
    LoadedKernels::Entry& entry =
        loaded.entries.emplace_front(LoadedKernels::Entry{context, std::string(variant.expression), variant, kernels});
    entry.variant.expression = entry.expression;
    return oroSuccess;
}

} // namespace orochi::primitives

oroError_t oroPrimitivesUseBundle(const void* bundle, size_t size) ORO_BOUNDARY {
    using namespace orochi::primitives;
    const std::string_view bytes(static_cast<const char*>(bundle), bundle ? size : 0);
    if (!orochi::startsWith(bytes, "OROBUNDL")) return reject("this is not a bundle from orocc --primitives");
    LoadedKernels& loaded = orochi::immortal<LoadedKernels>();
    const std::lock_guard<std::mutex> lock(loaded.mutex);
    loaded.bundle = std::make_shared<const std::string>(bytes);
    return oroSuccess;
}
ORO_BOUNDARY_END(oroSetLastError)
