// Modules are shared libraries, loaded from memory.
#include "module.h"

#include "../../Orochi/platform/elf.h"
#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/immortal.h"
#include "../../Orochi/platform/log.h"
#include "../image.h"
#include "../settings.h"
#include "allocations.h"
#include "device.h"
#include "handles.h"
#include "queues.h"
#include "source_lines.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <mutex>
#include <unordered_set>

using namespace orochi;
using namespace orochi::host;

namespace {

struct Modules {
    Handles<ihipModule_t> loaded{"module"};
    std::mutex mutex;
    std::unordered_set<const void*> kernels;
};

Modules& modules() { return immortal<Modules>(); }

struct Export {
    void* address = nullptr;
    const Elf64_Sym* symbol = nullptr;
    std::string mangledName;
};

Export describeAddress(const ihipModule_t& module, void* address) {
    Dl_info info{};
    void* symbol = nullptr;
    if (!address || dladdr1(address, &info, &symbol, RTLD_DL_SYMENT) == 0 || info.dli_fname != module.path) return {};
    return {address, static_cast<const Elf64_Sym*>(symbol), info.dli_sname ? info.dli_sname : ""};
}

const oro_host::Entry* findEntry(const ihipModule_t& module, const char* name) {
    void* const address = dlsym(module.library, name);
    const auto* entry = *static_cast<const oro_host::Entry**>(dlsym(module.library, "oroHostEntries"));
    while (entry && entry->address != address && (*name == '\0' || std::strcmp(entry->name, name) != 0))
        entry = entry->next;
    return entry;
}

ihipModule_t::Needs needsOf(const ihipModule_t& module, const oro_host::Entry& entry) {
    if (module.abiVersion != 1) {
        const auto found = module.needs.find(module.offsetOf(entry.address));
        return found == module.needs.end() ? ihipModule_t::Needs{} : found->second;
    }
    // Such a module shows only the variables in the kernel's own body.
    const std::string name = describeAddress(module, entry.address).mangledName;
    const std::string scope =
        startsWith(name, "_Z") ? concat("_ZZ", name.substr(2), 'E') : concat("_ZZ", name.size(), name, 'E');
    size_t bytes = 0;
    for (const auto& variable : module.sharedVariables) bytes += startsWith(variable.symbol, scope) ? variable.size : 0;
    return {bytes, 0};
}

hipError_t checkProcessor(std::string_view library) {
#ifdef __x86_64__
    constexpr elf::Machine kMachine = elf::kX64;
#else
    constexpr elf::Machine kMachine = elf::kArm64;
#endif
    if (elf::File(Bytes(library)).header.machine == kMachine) return hipSuccess;
    return failWith(hipErrorNoBinaryForGpu, "the code was compiled for the host device on another kind of processor");
}

void unload(ihipModule_t& module) {
    dlclose(module.library);
    // While the library stays loaded its path must stay taken, or the next module would be mistaken for it.
    if (!dlopen(module.path.c_str(), RTLD_NOW | RTLD_NOLOAD)) close(module.file);
}

hipError_t checkHeader(ImageHeader& header, const void* image) {
    if (std::strncmp(static_cast<const char*>(image), header.magic, sizeof header.magic) != 0)
        return failWith(hipErrorInvalidImage, "this code object was not compiled for the host device");
    std::memcpy(&header, image, sizeof header);
    if (header.abiVersion == 0 || header.abiVersion > oro_host::kAbiVersion)
        return failWith(hipErrorInvalidImage, "a later release of the host device compiled this code object");
    if (header.waveSize != settings().waveSize)
        return failWith(hipErrorNoBinaryForGpu,
                        concat("the code has ", header.waveSize, " lanes a wave and the device ", settings().waveSize));
    return hipSuccess;
}

} // namespace

hipError_t orochi::host::checkKernel(const void* kernel) {
    const std::lock_guard<std::mutex> lock(modules().mutex);
    if (modules().kernels.count(kernel) != 0) return hipSuccess;
    return failWith(hipErrorInvalidHandle, "the kernel does not exist, or its module was unloaded");
}

std::string orochi::host::nameOfKernel(const void* kernel) {
    return checkKernel(kernel) == hipSuccess ? static_cast<const ihipModuleSymbol_t*>(kernel)->name : "unloaded";
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
    ImageHeader header;
    ORO_TRY(checkHeader(header, image));
    const std::string_view elf(static_cast<const char*>(image) + sizeof header, header.librarySize);
    ORO_TRY(checkProcessor(elf));
    const auto loaded = std::make_shared<ihipModule_t>();
    loaded->abiVersion = header.abiVersion;
    loaded->file = memfd_create("orochi-kernel", MFD_CLOEXEC);
    if (loaded->file < 0) return failWith(hipErrorOperatingSystem, concat("memfd_create: ", std::strerror(errno)));
    const bool isWritten = write(loaded->file, elf.data(), elf.size()) == static_cast<ssize_t>(elf.size());
    // With the process's number in it, a debugger can open this too.
    loaded->path = concat("/proc/", getpid(), "/fd/", loaded->file);
    if (isWritten) loaded->library = dlopen(loaded->path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!loaded->library) {
        const std::string reason = isWritten ? dlerror() : std::strerror(errno);
        close(loaded->file);
        return failWith(hipErrorSharedObjectInitFailed, reason);
    }
    loaded->readTables(elf);
    if (loaded->isChecked && !settings().checks) {
        unload(*loaded);
        return failWith(hipErrorNoBinaryForGpu, "the code was compiled for the checking mode: set ORO_HOST_CHECK=1");
    }
    static std::atomic<bool> hasWarned{false};
    if (!loaded->isChecked && settings().checks && !hasWarned.exchange(true))
        warn(concat("a module was not compiled for ", settings().architecture(), ", so its kernels are not checked"));
    *module = modules().loaded.add(loaded);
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
    ImageHeader header;
    if (image->copy(reinterpret_cast<char*>(&header), sizeof header) != sizeof header ||
        header.librarySize != image->size() - sizeof header)
        return failWith(hipErrorInvalidImage, concat(path, " is not a whole code object of the host device"));
    return hipModuleLoadData(module, image->data());
}

hipError_t hipModuleUnload(hipModule_t handle) {
    std::shared_ptr<ihipModule_t> module;
    ORO_TRY(modules().loaded.get(module, handle));
    waitForAllDevices();
    removeAllocationsIf([handle](const Allocation& a) { return a.parent == handle; });
    unload(*module);
    const std::lock_guard<std::mutex> lock(modules().mutex);
    for (const auto& [name, kernel] : module->kernels) modules().kernels.erase(&kernel);
    return modules().loaded.remove(handle);
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* name) {
    const oro_host::Entry* entry = findEntry(*module, name);
    if (!entry || !entry->run) return failWith(hipErrorNotFound, concat("the module has no kernel named ", name));
    // A lowered name is a serial number, a space and the expression.
    const std::string shown = contains(name, " ") ? std::strchr(name, ' ') + 1 : demangled(name);
    const auto [sharedBytes, bounds] = needsOf(*module, *entry);
    const auto maxThreads =
        static_cast<unsigned>(bounds != 0 && bounds < oro_host::kMaxBlockSize ? bounds : oro_host::kMaxBlockSize);
    const std::lock_guard<std::mutex> lock(modules().mutex);
    *function = &module->kernels.try_emplace(name, ihipModuleSymbol_t{shown, entry, module, sharedBytes, maxThreads})
                     .first->second;
    modules().kernels.insert(*function);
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
    addAllocation({static_cast<char*>(*address), *size, Origin::Global, 0, currentDevice(), module});
    return hipSuccess;
}

hipError_t hipFuncGetParamInfo(hipFunction_t function, size_t index, size_t* offset, size_t* size) {
    if (index >= function->entry->parameterCount) return hipErrorInvalidValue;
    *offset = function->entry->parameters[index].offset;
    *size = function->entry->parameters[index].size;
    return hipSuccess;
}

int hipFuncGetParamKind(hipFunction_t function, size_t index) {
    const oro_host::Entry& entry = *function->entry;
    return function->module->abiVersion != 1 && index < entry.parameterCount ? entry.parameterKinds[index] : 0;
}

const char* hipFuncGetPrototype(hipFunction_t function) {
    return function->module->abiVersion >= 3 ? function->entry->prototype : "";
}

hipError_t hipFuncGetAttribute(int* value, hipFunction_attribute attribute, hipFunction_t function) {
    ORO_TRY(checkKernel(function));
    if (attribute < 0 || attribute >= HIP_FUNC_ATTRIBUTE_MAX)
        return failWith(hipErrorInvalidValue, concat("there is no function attribute ", attribute));
    const int shared = static_cast<int>(function->staticSharedBytes);
    switch (attribute) {
    case HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK: *value = static_cast<int>(function->maxThreads); break;
    case HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES: *value = shared; break;
    case HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES: *value = int{oro_host::kMaxSharedBytes} - shared; break;
    default: *value = 0; // a CPU has none of these
    }
    return hipSuccess;
}
