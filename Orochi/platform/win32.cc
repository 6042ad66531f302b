// The Windows side of system.h, files.h and library.h.
#ifdef _WIN32

#include "win32.h"
#include "files.h"
#include "library.h"
#include "system.h"
#include "text.h"

#include <io.h>
#include <psapi.h>
#include <share.h>

#include <algorithm>
#include <set>

namespace orochi::platform {
namespace {

constexpr DWORD kLongestPath = 32768;

std::string moduleFile(HMODULE module) {
    std::wstring path(kLongestPath, L'\0');
    path.resize(GetModuleFileNameW(module, path.data(), kLongestPath));
    return narrow(path);
}

std::string systemFolder() {
    wchar_t folder[MAX_PATH];
    return narrow({folder, GetSystemDirectoryW(folder, MAX_PATH)});
}

// Error 126 does not say which library is missing, so follow the import tables as the loader does.
void findMissingImports(const std::string& path, std::set<std::string>& seen, std::vector<std::string>& missing) {
    for (const std::string& name : inspectBinary(path).imports) {
        const std::string key = lowercase(name);
        const bool isVirtual = startsWith(key, "api-ms-") || startsWith(key, "ext-ms-");
        if (isVirtual || !seen.insert(key).second || GetModuleHandleW(widen(name).c_str())) continue;
        const std::string beside = concat(folderOf(path), '\\', name);
        if (isFile(beside))
            findMissingImports(beside, seen, missing);
        else if (!isFile(concat(systemFolder(), '\\', name)) && !isFile(concat(folderOf(executablePath()), '\\', name)))
            missing.push_back(name);
    }
}

} // namespace

std::wstring widen(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    wide.resize(static_cast<size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
    return wide;
}

std::string narrow(std::wstring_view text) {
    std::string bytes(text.size() * 3, '\0');
    const int size = static_cast<int>(text.size());
    bytes.resize(static_cast<size_t>(
        WideCharToMultiByte(CP_UTF8, 0, text.data(), size, bytes.data(), size * 3, nullptr, nullptr)));
    return bytes;
}

std::string describeWindowsError(DWORD code) {
    wchar_t message[512];
    const DWORD size = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, code, 0,
                                      message, static_cast<DWORD>(std::size(message)), nullptr);
    return concat(trim(narrow({message, size})), " (error ", code, ')');
}

std::optional<std::string> rawVariable(const char* name) {
    const std::wstring wideName = widen(name);
    const DWORD capacity = GetEnvironmentVariableW(wideName.c_str(), nullptr, 0);
    if (capacity == 0) return std::nullopt;
    std::wstring value(capacity, L'\0');
    value.resize((std::min)(capacity, GetEnvironmentVariableW(wideName.c_str(), value.data(), capacity)));
    return narrow(value);
}

std::string executablePath() { return moduleFile(nullptr); }

void callInForkedChild(void (* /*function*/)()) {}

bool isMainThread() { return false; } // Windows has no such thread

static DWORD WINAPI runOnThread(void* function) { return (*static_cast<FunctionRef<void()>*>(function))(), 0; }

void callWithDeepStack(FunctionRef<void()> function) {
    HANDLE thread =
        CreateThread(nullptr, kDeepStackBytes, runOnThread, &function, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
    if (!thread) return function();
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

// Looked up at run time, so that programs link no more system libraries than they did.
template <class Function>
static Function* systemFunction(const char* library, const char* name) {
    std::string ignored;
    void* const handle = openLibrary(library, ignored);
    return reinterpret_cast<Function*>(handle ? findSymbol(handle, name) : nullptr);
}

std::vector<PciDevice> listPciGpus() {
    constexpr ULONG kPresentInClass = 0x300;
    const auto listIds =
        systemFunction<DWORD WINAPI(PCWSTR, PWSTR, ULONG, ULONG)>("cfgmgr32.dll", "CM_Get_Device_ID_ListW");
    std::wstring ids(kLongestPath, L'\0');
    std::vector<PciDevice> gpus;
    if (!listIds || listIds(L"{4d36e968-e325-11ce-bfc1-08002be10318}", ids.data(), kLongestPath, kPresentInClass) != 0)
        return gpus;
    for (const std::string& id : split(narrow(ids), std::string_view("\0", 1))) {
        const auto field = [&](const char* key) {
            return static_cast<unsigned>(std::strtoul(id.substr(id.find(key) + 4, 4).c_str(), nullptr, 16));
        };
        if (contains(id, "VEN_") && contains(id, "DEV_"))
            gpus.push_back({field("VEN_"), field("DEV_"), "", std::nullopt});
    }
    return gpus;
}

std::vector<std::string> programArguments(int argc, char** argv) {
    const auto splitLine = systemFunction<LPWSTR * WINAPI(LPCWSTR, int*)>("shell32.dll", "CommandLineToArgvW");
    LPWSTR* const wide = splitLine ? splitLine(GetCommandLineW(), &argc) : nullptr;
    std::vector<std::string> arguments;
    for (int i = 1; i < argc; ++i) arguments.push_back(wide ? narrow(wide[i]) : argv[i]);
    LocalFree(wide);
    return arguments;
}

void setVariable(const char* name, const char* value) {
    _wputenv_s(widen(name).c_str(), widen(value ? value : "").c_str());
    SetEnvironmentVariableW(widen(name).c_str(), value ? widen(value).c_str() : nullptr);
}

std::filesystem::path toPath(const std::string& path) {
    // Programs that take paths from the narrow Windows API pass the user's code page, not UTF-8.
    const int size = static_cast<int>(path.size());
    if (size == 0 || MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path.data(), size, nullptr, 0) != 0)
        return widen(path);
    std::wstring wide(path.size(), L'\0');
    wide.resize(static_cast<size_t>(MultiByteToWideChar(CP_ACP, 0, path.data(), size, wide.data(), size)));
    return wide;
}

std::string fromPath(const std::filesystem::path& path) { return narrow(path.native()); }

FileStatus statusOf(const std::string& path) {
    const HANDLE file =
        CreateFileW(toPath(path).c_str(), FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) return {};
    BY_HANDLE_FILE_INFORMATION info{};
    FILE_BASIC_INFO times{};
    const bool isKnown = GetFileInformationByHandle(file, &info) != 0;
    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    CloseHandle(file);
    if (!isKnown) return {};
    const auto nanoseconds = [](LARGE_INTEGER time) {
        constexpr int64_t kTicksBefore1970 = 116444736000000000;
        return time.QuadPart > kTicksBefore1970 ? (time.QuadPart - kTicksBefore1970) * 100 : 0;
    };
    const bool isFolder = (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    return {!isFolder,
            isFolder,
            info.dwVolumeSerialNumber,
            uint64_t{info.nFileIndexHigh} << 32U | info.nFileIndexLow,
            uint64_t{info.nFileSizeHigh} << 32U | info.nFileSizeLow,
            nanoseconds(times.LastWriteTime),
            nanoseconds(times.ChangeTime)};
}

bool canReadAndWrite(const std::string& path) { return _waccess(toPath(path).c_str(), 6) == 0; }

bool isOwnedByUser(const std::string& path) { return isFile(path); }

bool makePrivateFolder(const std::string& path) {
    std::error_code error;
    std::filesystem::create_directories(toPath(path), error);
    return !error;
}

std::string userCacheFolder() { return variable("LOCALAPPDATA"); }

std::vector<std::string> listFolder(const std::string& folder) {
    std::vector<std::string> names;
    WIN32_FIND_DATAW entry;
    const HANDLE search = FindFirstFileW((toPath(folder) / L"*").c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE) return names;
    do {
        if (std::string name = narrow(entry.cFileName); name != "." && name != "..") names.push_back(std::move(name));
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return names;
}

std::optional<size_t> readSome(const File& file, char* bytes, size_t size) {
    const size_t count = std::fread(bytes, 1, size, file.get());
    return std::ferror(file.get()) != 0 ? std::nullopt : std::optional(count);
}

File openFile(const std::string& path, const char* mode) {
    return File(_wfsopen(toPath(path).c_str(), widen(concat(mode, 'N')).c_str(), _SH_DENYNO));
}

void* openLibrary(const std::string& path, std::string& error) {
    // Neither the library nor what it needs is looked for in the current folder.
    const DWORD flags = LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | (isAbsolute(path) ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0);
    DWORD dialogs = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX, &dialogs);
    const HMODULE library = LoadLibraryExW(toPath(path).make_preferred().c_str(), nullptr, flags);
    const DWORD code = GetLastError();
    SetThreadErrorMode(dialogs, nullptr);
    if (library) return library;

    error = describeWindowsError(code);
    std::set<std::string> seen;
    std::vector<std::string> missing;
    if (code == ERROR_MOD_NOT_FOUND && isAbsolute(path)) findMissingImports(path, seen, missing);
    if (!missing.empty()) error += concat("; it needs ", join(missing, " and "), ", which cannot be found");
    return nullptr;
}

void closeLibrary(void* library) { FreeLibrary(static_cast<HMODULE>(library)); }

void* findSymbol(void* library, const char* symbol) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), symbol));
}

std::string fileContaining(const void* address) {
    HMODULE module = nullptr;
    const DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    return GetModuleHandleExW(flags, static_cast<LPCWSTR>(address), &module) ? moduleFile(module) : "";
}

std::vector<std::string> loadedLibraries() {
    HMODULE modules[1024];
    DWORD bytes = 0;
    std::vector<std::string> paths;
    if (!K32EnumProcessModules(GetCurrentProcess(), modules, sizeof modules, &bytes)) return paths;
    for (size_t i = 0; i < (std::min)(std::size(modules), bytes / sizeof(HMODULE)); ++i)
        paths.push_back(moduleFile(modules[i]));
    return paths;
}

std::string driverFolder() { return systemPath("").empty() ? systemFolder() : systemPath("/Windows/System32"); }

std::vector<std::string> systemLibraries(std::string_view prefix) {
    std::vector<std::string> folders = foldersInVariable("PATH");
    folders.insert(folders.begin(), systemFolder());
    std::vector<std::string> paths;
    for (const std::string& folder : folders) {
        // System32 has thousands of files: let the file system filter them.
        WIN32_FIND_DATAW entry;
        const HANDLE search = FindFirstFileW(toPath(concat(folder, '\\', prefix, '*')).c_str(), &entry);
        if (search == INVALID_HANDLE_VALUE) continue;
        do paths.push_back(concat(folder, '\\', narrow(entry.cFileName)));
        while (FindNextFileW(search, &entry));
        FindClose(search);
    }
    return paths;
}

} // namespace orochi::platform

#endif
