// Loads code objects, and lists their symbols.
#include "runtime.h"

#include "../interpreter/module.h"

#include <cstdio>

using namespace simulator;

namespace {

using Executable = std::vector<std::shared_ptr<Module>>;

template <class Visit>
hsa_status_t forEachSymbol(hsa_executable_t executable, Visit visit) {
    for (const std::shared_ptr<Module>& module : *objectAt<Executable>(executable.handle)) {
        for (const Symbol& symbol : module->code().symbols()) {
            if (symbol.kind == Symbol::Function) continue;
            if (const hsa_status_t status = visit(symbol); status != kOk) return status;
        }
    }
    return kOk;
}

} // namespace

extern "C" {

hsa_status_t hsa_code_object_reader_create_from_memory(const void* file, size_t size,
                                                       hsa_code_object_reader_t* reader) {
    return answer(reader, new std::string_view(static_cast<const char*>(file), size));
}

hsa_status_t hsa_code_object_reader_destroy(hsa_code_object_reader_t reader) {
    delete objectAt<std::string_view>(reader.handle);
    return kOk;
}

hsa_status_t hsa_executable_create_alt(hsa_profile_t, hsa_default_float_rounding_mode_t, const char*,
                                       hsa_executable_t* executable) {
    return answer(executable, new Executable);
}

hsa_status_t hsa_executable_destroy(hsa_executable_t executable) {
    delete objectAt<Executable>(executable.handle);
    return kOk;
}

hsa_status_t hsa_executable_load_agent_code_object(hsa_executable_t executable, hsa_agent_t,
                                                   hsa_code_object_reader_t reader, const char*,
                                                   hsa_loaded_code_object_t*) try {
    objectAt<Executable>(executable.handle)->push_back(Module::load(*objectAt<std::string_view>(reader.handle)));
    return kOk;
} catch (const std::exception& error) {
    std::fprintf(stderr, "simulated GPU: a code object cannot be loaded: %s\n", error.what());
    return HSA_STATUS_ERROR_INVALID_CODE_OBJECT;
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t executable, const char* name, const hsa_agent_t*,
                                               hsa_executable_symbol_t* found) {
    const hsa_status_t status = forEachSymbol(executable, [&](const Symbol& symbol) {
        if (symbol.name != name) return kOk;
        *found = {addressOf(&symbol)};
        return HSA_STATUS_INFO_BREAK;
    });
    return status == kOk ? HSA_STATUS_ERROR_INVALID_SYMBOL_NAME : kOk;
}

hsa_status_t hsa_executable_iterate_symbols(hsa_executable_t executable,
                                            hsa_status_t (*visit)(hsa_executable_t, hsa_executable_symbol_t, void*),
                                            void* data) {
    return forEachSymbol(executable,
                         [&](const Symbol& symbol) { return visit(executable, {addressOf(&symbol)}, data); });
}

hsa_status_t hsa_executable_symbol_get_info(hsa_executable_symbol_t handle, hsa_executable_symbol_info_t what,
                                            void* value) {
    const Symbol& symbol = *objectAt<Symbol>(handle.handle);
    const bool isKernel = symbol.kind == Symbol::Kernel;
    switch (what) {
    case HSA_EXECUTABLE_SYMBOL_INFO_TYPE:
        return answer(value, isKernel ? HSA_SYMBOL_KIND_KERNEL : HSA_SYMBOL_KIND_VARIABLE);
    case HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH: return answer(value, uint32_t(symbol.name.size()));
    case HSA_EXECUTABLE_SYMBOL_INFO_NAME: symbol.name.copy(static_cast<char*>(value), symbol.name.size()); return kOk;
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT:
    case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS: return answer(value, symbol.address);
    case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE: return answer(value, symbol.size);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK:
        return answer(value, isKernel && objectAt<KernelDescriptor>(symbol.address)->hasDynamicStack());
    case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_IS_CONST: return answer(value, false);
    default: return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    }
}

} // extern "C"
