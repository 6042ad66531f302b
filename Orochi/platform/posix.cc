// The POSIX side of system.h, files.h and library.h.
#ifndef _WIN32

#include "files.h"
#include "library.h"
#include "system.h"
#include "text.h"

#include <dirent.h>
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <stdlib.h> // for what POSIX adds

namespace orochi::platform {

std::optional<std::string> rawVariable(const char* name) {
    const char* value = getauxval(AT_SECURE) != 0 ? nullptr : std::getenv(name);
    return value ? std::optional<std::string>(value) : std::nullopt;
}

std::string executablePath() { return realPath("/proc/self/exe"); }

std::string driverFolder() { return ""; }

void callInForkedChild(void (*function)()) { pthread_atfork(nullptr, nullptr, function); }

bool isMainThread() { return syscall(SYS_gettid) == getpid(); }

static bool hasDeepStack() {
    constexpr uintptr_t kEnough = uintptr_t{7} << 20U;
    static thread_local void* end = nullptr;
    static thread_local size_t size = 0;
    if (pthread_attr_t attributes; !end && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &end, &size);
        pthread_attr_destroy(&attributes);
    }
    // A fiber's stack lies elsewhere.
    const uintptr_t room = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - reinterpret_cast<uintptr_t>(end);
    return room >= kEnough && room <= size;
}

void callWithDeepStack(FunctionRef<void()> function) {
    if (hasDeepStack()) return function();
    const auto run = [](void* called) -> void* { return (*static_cast<FunctionRef<void()>*>(called))(), nullptr; };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kDeepStackBytes);
    pthread_t thread{};
    const int error = pthread_create(&thread, &attributes, run, &function);
    pthread_attr_destroy(&attributes);
    error == 0 ? void(pthread_join(thread, nullptr)) : function();
}

std::vector<PciDevice> listPciGpus() {
    std::vector<PciDevice> gpus;
    const std::string bus = systemPath("/sys/bus/pci/devices/");
    for (const std::string& address : listFolder(bus)) {
        const auto number = [&](const char* file) {
            return static_cast<unsigned>(
                std::strtoul(readFile(bus + address + file, 1U << 16U).value_or("").c_str(), nullptr, 16));
        };
        constexpr unsigned kDisplay = 0x03, kAccelerator = 0x12;
        if (const unsigned type = number("/class") >> 16U; type != kDisplay && type != kAccelerator) continue;
        const std::string driver = bus + address + "/driver";
        gpus.push_back(
            {number("/vendor"), number("/device"), address, exists(driver) ? fileNameOf(realPath(driver)) : ""});
    }
    return gpus;
}

std::vector<std::string> programArguments(int argc, char** argv) { return {argv + std::min(argc, 1), argv + argc}; }

void setVariable(const char* name, const char* value) { value ? setenv(name, value, 1) : unsetenv(name); }

std::filesystem::path toPath(const std::string& path) { return path; }

std::string fromPath(const std::filesystem::path& path) { return path.native(); }

FileStatus statusOf(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return {};
    const auto nanoseconds = [](const timespec& time) {
        return static_cast<int64_t>(static_cast<uint64_t>(time.tv_sec) * 1000000000U) + time.tv_nsec;
    };
    return {S_ISREG(status.st_mode),
            S_ISDIR(status.st_mode),
            status.st_dev,
            status.st_ino,
            static_cast<uint64_t>(status.st_size),
            nanoseconds(status.st_mtim),
            nanoseconds(status.st_ctim)};
}

bool canReadAndWrite(const std::string& path) { return access(path.c_str(), R_OK | W_OK) == 0; }

bool isOwnedByUser(const std::string& path) {
    struct stat status {};
    return lstat(path.c_str(), &status) == 0 && status.st_uid == geteuid();
}

bool makePrivateFolder(const std::string& path) {
    for (size_t end = 0; end != std::string::npos;) {
        end = path.find('/', end + 1);
        mkdir(path.substr(0, end).c_str(), S_IRWXU);
    }
    return access(path.c_str(), W_OK) == 0;
}

std::string userCacheFolder() {
    if (std::string folder = variable("XDG_CACHE_HOME"); isAbsolute(folder)) return folder;
    const std::string home = variable("HOME");
    return isAbsolute(home) ? home + "/.cache" : "";
}

std::vector<std::string> listFolder(const std::string& folder) {
    std::vector<std::string> names;
    DIR* const stream = opendir(folder.c_str());
    if (!stream) return names;
    while (const dirent* entry = readdir(stream))
        if (const std::string_view name = entry->d_name; name != "." && name != "..") names.emplace_back(name);
    closedir(stream);
    return names;
}

std::optional<size_t> readSome(const File& file, char* bytes, size_t size) {
    while (true) {
        if (const ssize_t count = read(fileno(file.get()), bytes, size); count >= 0) return static_cast<size_t>(count);
        if (errno != EINTR) return std::nullopt;
    }
}

File openFile(const std::string& path, const char* mode) {
    return File(std::fopen(path.c_str(), concat(mode, 'e').c_str()));
}

void* openLibrary(const std::string& path, std::string& error) {
    // Binding now turns a missing dependency's symbol into a message here, not an abort later.
    void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        const char* const message = dlerror();
        error = message ? message : "dlopen failed";
    }
    return library;
}

void closeLibrary(void* library) { dlclose(library); }

void* findSymbol(void* library, const char* symbol) { return dlsym(library, symbol); }

std::string fileContaining(const void* address) {
    Dl_info info{};
    return dladdr(address, &info) != 0 && info.dli_fname ? info.dli_fname : "";
}

std::vector<std::string> loadedLibraries() {
    std::vector<std::string> paths;
    const auto collect = [](dl_phdr_info* info, size_t /*size*/, void* list) {
        if (info->dlpi_name) static_cast<std::vector<std::string>*>(list)->emplace_back(info->dlpi_name);
        return 0;
    };
    dl_iterate_phdr(collect, &paths);
    return paths;
}

std::vector<std::string> systemLibraries(std::string_view prefix) {
    std::vector<std::string> paths;
    for (const std::string& folder : foldersInVariable("LD_LIBRARY_PATH"))
        for (const std::string& name : listFolder(folder))
            if (startsWith(name, prefix)) paths.push_back(concat(folder, '/', name));

    // Every version of the cache's format ends in a table of terminated paths.
    const std::string cache = readFile(systemPath("/etc/ld.so.cache"), size_t{64} << 20U).value_or("");
    const std::string marker = concat('/', prefix);
    for (size_t at = cache.find(marker); at != std::string::npos; at = cache.find(marker, at + 1))
        if (const char* path = &cache[cache.rfind('\0', at) + 1]; *path == '/') paths.emplace_back(path);
    return paths;
}

} // namespace orochi::platform

#endif
