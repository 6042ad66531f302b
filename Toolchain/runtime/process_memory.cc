#include "process_memory.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/text.h"

#include <cstdlib>
#include <new>

#ifdef _WIN32
#include "../../Orochi/platform/win32.h"
#else
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace orochi::runtime {

#ifdef _WIN32

void* mapProcessMemory(const std::string& name, size_t size) {
    const std::string unique = concat("Local\\", name, '-', GetCurrentProcessId());
    const HANDLE mapping =
        CreateFileMappingA(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, 0, static_cast<DWORD>(size), unique.c_str());
    void* const memory = mapping ? MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, size) : nullptr;
    if (!memory) throw std::bad_alloc();
    return memory;
}

unsigned makeThreadKey() {
    const DWORD key = TlsAlloc();
    if (key == TLS_OUT_OF_INDEXES) throw std::bad_alloc();
    return key;
}

void* threadValue(unsigned key) { return TlsGetValue(key); }
void setThreadValue(unsigned key, void* value) { TlsSetValue(key, value); }

#else

namespace {

struct MemoryRequest {
    const std::string& name;
    size_t size;
    void* memory;
};

void* findMapping(const std::string& name) {
    const platform::File maps = platform::openFile("/proc/self/maps", "r");
    const std::string wanted = concat("memfd:", name, ' ');
    for (char line[512]; maps && std::fgets(line, sizeof line, maps.get());)
        if (contains(line, wanted)) return reinterpret_cast<void*>(std::strtoull(line, nullptr, 16));
    return nullptr;
}

// The file only gives the mapping its name. A private one is copied for a forked child, as the heap is.
void* makeMapping(const std::string& name, size_t size) {
    const int file = memfd_create(name.c_str(), MFD_CLOEXEC);
    const bool isNamed = file >= 0 && ftruncate(file, static_cast<off_t>(size)) == 0;
    void* const memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | (isNamed ? 0 : MAP_ANONYMOUS),
                              isNamed ? file : -1, 0);
    if (file >= 0) close(file);
    return memory == MAP_FAILED ? nullptr : memory;
}

} // namespace

void* mapProcessMemory(const std::string& name, size_t size) {
    // The loader's lock is held during this callback, and it is the one lock that all libraries have in common.
    const auto findOrMake = [](dl_phdr_info* /*file*/, size_t /*size*/, void* given) {
        MemoryRequest& request = *static_cast<MemoryRequest*>(given);
        request.memory = findMapping(request.name);
        if (!request.memory) request.memory = makeMapping(request.name, request.size);
        return 1;
    };
    MemoryRequest request = {name, size, nullptr};
    dl_iterate_phdr(findOrMake, &request);
    if (!request.memory) throw std::bad_alloc();
    return request.memory;
}

unsigned makeThreadKey() {
    pthread_key_t key{};
    if (pthread_key_create(&key, nullptr) != 0) throw std::bad_alloc();
    return key;
}

void* threadValue(unsigned key) { return pthread_getspecific(key); }
void setThreadValue(unsigned key, void* value) { pthread_setspecific(key, value); }

#endif

} // namespace orochi::runtime
