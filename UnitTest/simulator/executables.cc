// Loads a code object's segments, so that its variables have their initial values, and lists its symbols.
#include "simulator.h"

#include <map>
#include <vector>

#include <elf.h>

using namespace simulator;

namespace {

struct Symbol {
    std::string name;
    char* address;
    uint32_t size;

    bool isKernel() const { return name.size() > 3 && name.compare(name.size() - 3, 3, ".kd") == 0; }
};

struct Executable {
    std::vector<char> memory;
    std::vector<Symbol> symbols;
};

struct Kernels {
    std::mutex mutex;
    std::map<uint64_t, std::string> names;
};

template <class T>
std::vector<T> tableAt(const char* file, size_t offset, size_t count) {
    std::vector<T> table(count);
    std::memcpy(table.data(), file + offset, count * sizeof(T));
    return table;
}

} // namespace

std::string simulator::kernelAt(uint64_t descriptor) {
    const std::lock_guard<std::mutex> lock(forever<Kernels>().mutex);
    return forever<Kernels>().names[descriptor];
}

extern "C" {

hsa_status_t hsa_code_object_reader_create_from_memory(const void* file, size_t, hsa_code_object_reader_t* reader) {
    return answer(reader, file);
}

hsa_status_t hsa_code_object_reader_destroy(hsa_code_object_reader_t) { return kOk; }

hsa_status_t hsa_executable_create_alt(hsa_profile_t, hsa_default_float_rounding_mode_t, const char*,
                                       hsa_executable_t* executable) {
    return answer(executable, new Executable);
}

hsa_status_t hsa_executable_destroy(hsa_executable_t executable) {
    delete objectOf<Executable>(executable.handle);
    return kOk;
}

hsa_status_t hsa_executable_load_agent_code_object(hsa_executable_t handle, hsa_agent_t,
                                                   hsa_code_object_reader_t reader, const char*,
                                                   hsa_loaded_code_object_t*) {
    Executable& executable = *objectOf<Executable>(handle.handle);
    const char* file = objectOf<char>(reader.handle);
    const Elf64_Ehdr header = tableAt<Elf64_Ehdr>(file, 0, 1)[0];
    for (const Elf64_Phdr& segment : tableAt<Elf64_Phdr>(file, header.e_phoff, header.e_phnum)) {
        if (segment.p_type != PT_LOAD) continue;
        executable.memory.resize(std::max(executable.memory.size(), segment.p_vaddr + segment.p_memsz));
        std::memcpy(&executable.memory[segment.p_vaddr], file + segment.p_offset, segment.p_filesz);
    }
    const std::lock_guard<std::mutex> lock(forever<Kernels>().mutex);
    const std::vector<Elf64_Shdr> sections = tableAt<Elf64_Shdr>(file, header.e_shoff, header.e_shnum);
    for (const Elf64_Shdr& section : sections) {
        if (section.sh_type != SHT_DYNSYM) continue;
        for (const Elf64_Sym& s : tableAt<Elf64_Sym>(file, section.sh_offset, section.sh_size / sizeof(Elf64_Sym))) {
            if (ELF64_ST_TYPE(s.st_info) != STT_OBJECT) continue;
            const Symbol symbol = {file + sections[section.sh_link].sh_offset + s.st_name,
                                   &executable.memory[s.st_value], static_cast<uint32_t>(s.st_size)};
            executable.symbols.push_back(symbol);
            if (symbol.isKernel())
                forever<Kernels>().names[handleOf(symbol.address)] = symbol.name.substr(0, symbol.name.size() - 3);
        }
    }
    return kOk;
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t executable, const char* name, const hsa_agent_t*,
                                               hsa_executable_symbol_t* found) {
    for (const Symbol& symbol : objectOf<Executable>(executable.handle)->symbols)
        if (symbol.name == name) return answer(found, &symbol);
    return HSA_STATUS_ERROR_INVALID_SYMBOL_NAME;
}

hsa_status_t hsa_executable_iterate_symbols(hsa_executable_t executable,
                                            hsa_status_t (*visit)(hsa_executable_t, hsa_executable_symbol_t, void*),
                                            void* data) {
    for (const Symbol& symbol : objectOf<Executable>(executable.handle)->symbols)
        if (const hsa_status_t status = visit(executable, {handleOf(&symbol)}, data); status != kOk) return status;
    return kOk;
}

hsa_status_t hsa_executable_symbol_get_info(hsa_executable_symbol_t handle, hsa_executable_symbol_info_t what,
                                            void* value) {
    const Symbol& symbol = *objectOf<Symbol>(handle.handle);
    switch (what) {
    case HSA_EXECUTABLE_SYMBOL_INFO_TYPE:
        return answer(value, symbol.isKernel() ? HSA_SYMBOL_KIND_KERNEL : HSA_SYMBOL_KIND_VARIABLE);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT:
    case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS: return answer(value, symbol.address);
    case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE: return answer(value, symbol.size);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK:
    case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_IS_CONST: return answer(value, false);
    default: return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    }
}

} // extern "C"
