// Modules are shared libraries, loaded from memory.
#include "module.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/immortal.h"
#include "../image.h"
#include "../settings.h"
#include "memory.h"
#include "stream.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <mutex>

using namespace orochi;
using namespace orochi::host;

namespace {

constexpr const char* kDynamicShared = "oroHostDynamicShared";

// With the process's number in it, a debugger can open this too.
std::string pathOf(int file) { return concat("/proc/", getpid(), "/fd/", file); }

template <class T>
T readAt(std::string_view bytes, size_t offset) {
    T value{};
    if (offset <= bytes.size() && sizeof value <= bytes.size() - offset)
        std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
}

// Shared variables are the thread-local objects that the prelude did not declare.
std::vector<ihipModule_t::SharedVariable> findSharedVariables(std::string_view elf) {
    std::vector<ihipModule_t::SharedVariable> variables;
    const auto header = readAt<Elf64_Ehdr>(elf, 0);
    const auto section = [&](size_t i) { return readAt<Elf64_Shdr>(elf, header.e_shoff + i * sizeof(Elf64_Shdr)); };
    for (size_t i = 0; i < header.e_shnum; ++i) {
        const Elf64_Shdr table = section(i);
        for (size_t at = 0; table.sh_type == SHT_SYMTAB && at < std::min(table.sh_size, elf.size());
             at += sizeof(Elf64_Sym)) {
            const auto symbol = readAt<Elf64_Sym>(elf, table.sh_offset + at);
            const size_t name = section(table.sh_link).sh_offset + symbol.st_name;
            if (ELF64_ST_TYPE(symbol.st_info) != STT_TLS || name >= elf.size()) continue;
            const std::string text(elf.substr(name, elf.find('\0', name) - name));
            const bool isOurs = startsWith(text, "_ZL") || startsWith(text, "_ZN8oro_host") ||
                                startsWith(text, "_ZGV") || startsWith(text, "__tls");
            // The references that stand for `extern __shared__` arrays have a guard variable.
            const bool hasGuard = contains(elf, "_ZGV" + text.substr(std::min<size_t>(2, text.size())));
            const bool isLocal = startsWith(text, "_ZZ");
            if (!isOurs && !hasGuard && (isLocal || text == kDynamicShared))
                variables.push_back({text, symbol.st_value, symbol.st_size});
        }
    }
    return variables;
}

struct Export {
    void* address = nullptr;
    const Elf64_Sym* symbol = nullptr;
    std::string mangledName;
};

Export describeAddress(const ihipModule_t& module, void* address) {
    Dl_info info{};
    void* symbol = nullptr;
    if (!address || dladdr1(address, &info, &symbol, RTLD_DL_SYMENT) == 0 || info.dli_fname != pathOf(module.file))
        return {};
    return {address, static_cast<const Elf64_Sym*>(symbol), info.dli_sname ? info.dli_sname : ""};
}

const oro_host::Entry* findEntry(const ihipModule_t& module, const char* name) {
    void* const address = dlsym(module.library, name);
    const auto* entry = *static_cast<const oro_host::Entry**>(dlsym(module.library, "oroHostEntries"));
    while (entry && entry->address != address && (*name == '\0' || std::strcmp(entry->name, name) != 0))
        entry = entry->next;
    return entry;
}

// Only the variables in the kernel's own body: nothing tells which functions it calls.
size_t staticSharedBytes(const ihipModule_t& module, const oro_host::Entry& entry) {
    const std::string name = describeAddress(module, entry.address).mangledName;
    const std::string scope =
        startsWith(name, "_Z") ? concat("_ZZ", name.substr(2), 'E') : concat("_ZZ", name.size(), name, 'E');
    size_t bytes = 0;
    for (const auto& variable : module.sharedVariables) bytes += startsWith(variable.symbol, scope) ? variable.size : 0;
    return bytes;
}

hipError_t checkHeader(ImageHeader& header, const void* image) {
    if (std::strncmp(static_cast<const char*>(image), header.magic, sizeof header.magic) != 0)
        return failWith(hipErrorInvalidImage, "this code object was not compiled for the host device");
    std::memcpy(&header, image, sizeof header);
    if (header.abiVersion != oro_host::kAbiVersion)
        return failWith(hipErrorInvalidImage, "a later release of the host device compiled this code object");
    if (header.waveSize != settings().waveSize)
        return failWith(hipErrorNoBinaryForGpu,
                        concat("the code has ", header.waveSize, " lanes a wave and the device ", settings().waveSize));
    return hipSuccess;
}

} // namespace

void ihipModule_t::poisonSharedMemory(size_t dynamicBytes) const {
    char* const dynamic = static_cast<char*>(dlsym(library, kDynamicShared));
    char* storage = nullptr;
    dlinfo(library, RTLD_DI_TLS_DATA, &storage);
    for (const SharedVariable& variable : sharedVariables)
        if (storage)
            std::memset(storage + variable.offset, kPoison,
                        storage + variable.offset == dynamic ? dynamicBytes : variable.size);
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
    ImageHeader header;
    ORO_TRY(checkHeader(header, image));
    const std::string_view elf(static_cast<const char*>(image) + sizeof header, header.librarySize);
    auto loaded = std::make_unique<ihipModule_t>();
    loaded->file = memfd_create("orochi-kernel", MFD_CLOEXEC);
    if (loaded->file < 0) return failWith(hipErrorOperatingSystem, concat("memfd_create: ", std::strerror(errno)));
    const bool isWritten = write(loaded->file, elf.data(), elf.size()) == static_cast<ssize_t>(elf.size());
    if (isWritten) loaded->library = dlopen(pathOf(loaded->file).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!loaded->library) {
        const std::string reason = isWritten ? dlerror() : std::strerror(errno);
        close(loaded->file);
        return failWith(hipErrorSharedObjectInitFailed, reason);
    }
    loaded->sharedVariables = findSharedVariables(elf);
    *module = loaded.release();
    return hipSuccess;
}

hipError_t hipModuleLoadDataEx(hipModule_t* module, const void* image, unsigned /*count*/, hipJitOption* /*options*/,
                               void** /*values*/) {
    return hipModuleLoadData(module, image);
}

hipError_t hipModuleLoad(hipModule_t* module, const char* path) {
    std::string error;
    const std::optional<std::string> image = platform::readFile(path, size_t{1} << 30U, &error);
    if (!image) return failWith(hipErrorFileNotFound, concat(path, ": ", error));
    if (image->size() < sizeof(ImageHeader) ||
        readAt<ImageHeader>(*image, 0).librarySize != image->size() - sizeof(ImageHeader))
        return failWith(hipErrorInvalidImage, concat(path, " is not a whole code object of the host device"));
    return hipModuleLoadData(module, image->data());
}

hipError_t hipModuleUnload(hipModule_t module) {
    waitForAllDevices();
    forgetGlobals(module);
    dlclose(module->library);
    // While the library stays loaded its path must stay taken, or the next module would be mistaken for it.
    if (!dlopen(pathOf(module->file).c_str(), RTLD_NOW | RTLD_NOLOAD)) close(module->file);
    delete module;
    return hipSuccess;
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* name) {
    const oro_host::Entry* entry = findEntry(*module, name);
    if (!entry || !entry->run) return failWith(hipErrorNotFound, concat("the module has no kernel named ", name));
    // A lowered name is a serial number, a space and the expression.
    const std::string shown = contains(name, " ") ? std::strchr(name, ' ') + 1 : name;
    const std::lock_guard<std::mutex> lock(immortal<std::mutex>());
    *function =
        &module->kernels.try_emplace(name, ihipModuleSymbol_t{shown, entry, module, staticSharedBytes(*module, *entry)})
             .first->second;
    return hipSuccess;
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t* address, size_t* size, hipModule_t module, const char* name) {
    const oro_host::Entry* entry = findEntry(*module, name);
    const Export exported = describeAddress(*module, dlsym(module->library, name));
    if (entry && !entry->run) {
        *address = entry->address;
        *size = entry->size;
    } else if (exported.symbol && ELF64_ST_TYPE(exported.symbol->st_info) == STT_OBJECT) {
        *address = exported.address;
        *size = exported.symbol->st_size;
    } else {
        return failWith(hipErrorNotFound, concat("the module has no variable named ", name));
    }
    noteGlobal(module, *address, *size);
    return hipSuccess;
}

hipError_t hipFuncGetParamInfo(hipFunction_t function, size_t index, size_t* offset, size_t* size) {
    if (index >= function->entry->parameterCount) return hipErrorInvalidValue;
    *offset = function->entry->parameters[index].offset;
    *size = function->entry->parameters[index].size;
    return hipSuccess;
}

hipError_t hipFuncGetAttribute(int* value, hipFunction_attribute attribute, hipFunction_t function) {
    if (attribute < 0 || attribute >= HIP_FUNC_ATTRIBUTE_MAX)
        return failWith(hipErrorInvalidValue, concat("there is no function attribute ", attribute));
    const int shared = static_cast<int>(function->staticSharedBytes);
    switch (attribute) {
    case HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK: *value = oro_host::kMaxBlockSize; break;
    case HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES: *value = shared; break;
    case HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES: *value = int{oro_host::kMaxSharedBytes} - shared; break;
    default: *value = 0; // a CPU has none of these
    }
    return hipSuccess;
}
