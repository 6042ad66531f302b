#include "managed.h"

#include "../../Orochi/platform/text.h"
#include "devices.h"
#include "instances.h"
#include "loading.h"

namespace orochi::runtime {
namespace {

oroError_t allocateManaged(void*& address, ManagedVariable& variable) {
    if (!hasAnyDevice()) return fail(oroErrorNoDevice, "there is no GPU");
    ORO_TRY(enter());
    watchResets();
    ORO_TRY(getCurrentDevice(variable.device));
    ORO_TRY(oroMallocManaged(&variable.allocation, variable.size + variable.alignment));
    const auto first = reinterpret_cast<uintptr_t>(variable.allocation);
    address = reinterpret_cast<void*>((first + variable.alignment - 1) / variable.alignment * variable.alignment);
    ORO_TRY(oroMemcpy(address, variable.initialValue, variable.size, oroMemcpyDefault));
    return oroStreamSynchronize(nullptr);
}

// The first launch can come during a capture, which a copy in the default stream would end.
oroError_t writePointer(void* global, void* value) {
    oroStream_t stream = nullptr;
    ORO_TRY(oroStreamCreateWithFlags(&stream, oroStreamNonBlocking));
    oroError_t error = oroMemcpyHtoDAsync(global, static_cast<void*>(&value), sizeof value, stream);
    if (error == oroSuccess) error = oroStreamSynchronize(stream);
    const KeepLastFailure keep;
    oroStreamDestroy(stream);
    return error;
}

} // namespace

void placeManaged(void** pointer, ManagedVariable& variable) {
    const KeepLastFailure keep;
    variable.allocation = nullptr;
    variable.failure.clear();
    if (allocateManaged(*pointer, variable) == oroSuccess) return;
    variable.failure = lastFailure().message;
    *pointer = variable.initialValue;
}

void abandonManaged(const ManagedVariable& variable) {
    if (variable.allocation) leaveBehind({variable.device, 0, nullptr, variable.allocation});
}

bool replaceManaged(oroDevice device) {
    bool hasMoved = false;
    for (auto& [pointer, variable] : registry().managed) {
        if (variable.device != device) continue;
        placeManaged(pointer, variable);
        hasMoved = true;
    }
    return hasMoved;
}

oroError_t bindManaged(oroModule_t module, const toolchain::CodeHeader* code, oroDevice device) {
    for (const auto& [pointer, variable] : registry().managed) {
        for (const Definition& definition : variable.definitions) {
            void* global = nullptr;
            // The compiler drops a variable that no kernel uses.
            if (const KeepLastFailure keep;
                definition.code != code || oroModuleGetGlobal(&global, nullptr, module, definition.name) != oroSuccess)
                continue;
            const std::string subject = concat("the __managed__ variable ", definition.name);
            if (!variable.failure.empty())
                return fail(oroErrorNotSupported, concat(subject, " has no managed memory: ", variable.failure));
            if (variable.device != 0 && oroGetDeviceAPI(variable.device) != oroGetDeviceAPI(device))
                return fail(oroErrorNotSupported, concat(subject, " is in the memory of device ",
                                                         ordinalOf(variable.device), ", which is another vendor's"));
            ORO_TRY(writePointer(global, *pointer));
        }
    }
    return oroSuccess;
}

} // namespace orochi::runtime
