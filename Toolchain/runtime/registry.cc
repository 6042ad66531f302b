#include "registry.h"

#include "../../Orochi/loader/search.h"
#include "devices.h"
#include "images.h"
#include "loading.h"
#include "managed.h"

#include <algorithm>

struct orochi::toolchain::Unit {
    const CodeHeader* code;
    std::vector<const void*> kernels, variables;
    std::vector<void**> managed;
};

namespace orochi::runtime {
namespace {

using toolchain::Unit;

void offerHostDeviceFolder(const toolchain::CodeHeader* code) {
    if (loader::hostDeviceFolder || !isReadable(code) || code->hostDeviceFolder == 0) return;
    const char* const given = reinterpret_cast<const char*>(code) + code->hostDeviceFolder;
    if (*given == '\0') return;
    // It is copied, since the library that holds it may be closed first.
    static const auto* const folder = new std::string(given);
    loader::hostDeviceFolder = folder->c_str();
}

/// True if no file has it any more.
bool withdraw(std::vector<Definition>& definitions, const Unit* unit) {
    const auto isUnits = [unit](const Definition& definition) { return definition.unit == unit; };
    definitions.erase(std::remove_if(definitions.begin(), definitions.end(), isUnits), definitions.end());
    return definitions.empty();
}

} // namespace

Registry& registry() { return immortal<Registry>(); }

} // namespace orochi::runtime

using namespace orochi::runtime;

Unit* oroRuntimeRegisterUnit(const orochi::toolchain::CodeWrapper* wrapper) {
    offerHostDeviceFolder(wrapper->code);
    preloadHip();
    const std::lock_guard<std::mutex> lock(registry().mutex);
    ++registry().unitCounts[wrapper->code];
    return new Unit{wrapper->code, {}, {}, {}};
}

int oroRuntimeRegisterKernel(Unit* unit, const void* kernel, const char*, const char* name, int, void*, void*, void*,
                             void*, int*) {
    const std::lock_guard<std::mutex> lock(registry().mutex);
    registry().kernels[kernel].push_back({unit, unit->code, name});
    unit->kernels.push_back(kernel);
    return 0;
}

void oroRuntimeRegisterVariable(Unit* unit, const void* variable, const char*, const char* name, int isExtern,
                                size_t /*size*/, int /*isConstant*/, int) {
    if (isExtern != 0) return; // the file that defines it registers it too
    const std::lock_guard<std::mutex> lock(registry().mutex);
    registry().variables[variable].push_back({unit, unit->code, name});
    unit->variables.push_back(variable);
}

void oroRuntimeRegisterManaged(Unit* unit, void** pointer, void* initialValue, const char* name, size_t size,
                               unsigned alignment) {
    const std::lock_guard<std::mutex> lock(registry().mutex);
    const auto [entry, isNew] = registry().managed.try_emplace(pointer);
    ManagedVariable& variable = entry->second;
    variable.definitions.push_back({unit, unit->code, name});
    unit->managed.push_back(pointer);
    if (!isNew) return;
    variable.initialValue = initialValue;
    variable.size = size;
    variable.alignment = (std::max)(alignment, 1U);
    // A library can share an inline variable with the program, whose runtime has then placed it.
    if (!*pointer || *pointer == initialValue) placeManaged(pointer, variable);
}

// This also runs as the process ends, when the driver may be gone. So it leaves all freeing to a later load.
void oroRuntimeUnregisterUnit(Unit* unit) {
    Registry& all = registry();
    const std::lock_guard<std::mutex> lock(all.mutex);
    for (const void* kernel : unit->kernels) {
        if (withdraw(all.kernels[kernel], unit)) all.kernels.erase(kernel);
        forgetKernel(kernel);
    }
    for (const void* variable : unit->variables)
        if (withdraw(all.variables[variable], unit)) all.variables.erase(variable);
    for (void** pointer : unit->managed) {
        if (!withdraw(all.managed[pointer].definitions, unit)) continue;
        abandonManaged(all.managed[pointer]);
        all.managed.erase(pointer);
    }
    if (--all.unitCounts[unit->code] == 0) {
        all.unitCounts.erase(unit->code);
        abandonModules(unit->code);
    }
    delete unit;
}
