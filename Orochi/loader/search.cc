#include "search.h"

#include "../abi/host_device.h"
#include "../platform/files.h"
#include "../platform/library.h"
#include "../platform/system.h"
#include "../platform/text.h"

#include <algorithm>

namespace orochi::loader {
namespace {

using platform::kWindows;
using Paths = std::vector<std::string>;

void append(Paths& paths, const Paths& more) { paths.insert(paths.end(), more.begin(), more.end()); }

// The folders under a root that fit a pattern, in which a name may end in '*'.
Paths expand(const std::string& root, const std::string& pattern) {
    Paths found = {root};
    for (const std::string& part : split(pattern, "/")) {
        Paths next;
        for (const std::string& parent : found) {
            if (part.back() != '*') {
                next.push_back(concat(parent, '/', part));
                continue;
            }
            for (const std::string& name : platform::listFolder(parent + '/'))
                if (startsWith(name, part.substr(0, part.size() - 1))) next.push_back(concat(parent, '/', name));
        }
        found = std::move(next);
    }
    return found;
}

Paths expandAll(const std::string& root, const Paths& patterns) {
    Paths folders;
    for (const std::string& pattern : patterns) append(folders, expand(root, pattern));
    return folders;
}

Paths foldersUnderVariable(const char* variable, const Paths& patterns) {
    const std::string root = platform::variable(variable);
    return root.empty() ? Paths() : expandAll(platform::absolutePath(root), patterns);
}

Paths sdkLayouts() { return kWindows ? Paths{"bin", "bin/x64"} : Paths{"lib", "lib64", "core*/lib"}; }

Paths pythonLayouts() {
    if (kWindows)
        return {"Library/bin",
                "Library/bin/x64",
                "bin",
                "Lib/site-packages/nvidia/cu*/bin",
                "Lib/site-packages/nvidia/cu*/bin/x86_64",
                "Lib/site-packages/_rocm_sdk_core/bin"};
    return {"lib", "lib/python*/site-packages/nvidia/cu*/lib", "lib/python*/site-packages/_rocm_sdk_core/lib"};
}

Paths usualFolders(Sdk sdk) {
    if (kWindows && sdk == Sdk::Rocm) return foldersUnderVariable("ProgramW6432", {"AMD/ROCm/*/bin"});
    if (kWindows)
        return foldersUnderVariable("ProgramW6432", {"NVIDIA GPU Computing Toolkit/CUDA/v*/bin",
                                                     "NVIDIA GPU Computing Toolkit/CUDA/v*/bin/x64"});
    if (sdk == Sdk::Rocm)
        return expandAll(platform::systemPath(""), {"opt/rocm*/lib", "opt/rocm*/core*/lib", "opt/rocm*/hip/lib"});
    return expandAll(platform::systemPath(""), {"usr/local/cuda*/lib64", "opt/cuda*/lib64"});
}

Paths newestFirst(const LibraryName& name, const Paths& files) {
    struct Ranked {
        std::vector<int> version, folderVersion;
        std::string path, real;
    };
    std::vector<Ranked> ranked;
    for (const std::string& path : files) {
        if (!name.matches(platform::fileNameOf(path)) || !platform::isFile(path)) continue;
        const std::string real = platform::realPath(path);
        // A driver's files are tried in the order of its usual names, whatever they link to.
        const bool isFirstChoice = lowercase(platform::fileNameOf(path)) == name.usualNames.front();
        Ranked entry = {{isFirstChoice ? 1 : 0}, {}, path, real};
        if (name.sdk != Sdk::None) entry.version = name.versionOf(real);
        if (name.sdk != Sdk::None && kWindows) entry.folderVersion = numbersIn(platform::folderOf(real));
        ranked.push_back(std::move(entry));
    }
    const auto isOlder = [](const Ranked& a, const Ranked& b) {
        return a.version != b.version ? a.version < b.version : a.folderVersion < b.folderVersion;
    };
    Paths sorted, seen;
    while (!ranked.empty()) { // there are few, and equal ones keep their order
        const auto newest = std::max_element(ranked.begin(), ranked.end(), isOlder);
        if (addOnce(seen, newest->real)) sorted.push_back(newest->path);
        ranked.erase(newest);
    }
    return sorted;
}

} // namespace

bool LibraryName::matches(const std::string& fileName) const {
    const std::string name = kWindows ? lowercase(fileName) : fileName;
    if (sdk == Sdk::None) return std::find(usualNames.begin(), usualNames.end(), name) != usualNames.end();
    if (!startsWith(name, stem)) return false;
    const std::string_view rest = std::string_view(name).substr(stem.size());
    if (kWindows) return endsWith(rest, ".dll") && rest.find_first_not_of("0123456789_") == rest.size() - 4;
    return startsWith(rest, ".so") && rest.find_first_not_of(".0123456789", 3) == std::string_view::npos;
}

std::vector<int> LibraryName::versionOf(const std::string& path) const {
    const std::string file = lowercase(platform::fileNameOf(platform::realPath(path)));
    if (!startsWith(file, stem)) return {};
    std::vector<int> numbers = numbersIn(file.substr(stem.size()));
    if (!kWindows || numbers.empty() || numbers[0] < 100) return numbers;
    if (sdk != Sdk::Rocm) return {numbers[0] / 10, numbers[0] % 10}; // nvrtc64_120_0.dll is 12.0
    // AMD's major number has two digits, and the minor one the rest: hiprtc0604.dll is 6.4, and hiprtc07013.dll 7.13.
    std::string digits = file.substr(file.find_first_of("0123456789", stem.size()));
    return numbersIn(digits.insert(2, "."));
}

LibraryName hipRuntimeName() {
    if (kWindows) return {"amdhip64", {"amdhip64_7.dll", "amdhip64_6.dll", "amdhip64.dll"}, Sdk::Rocm};
    return {"libamdhip64", {"libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5", "libamdhip64.so"}, Sdk::Rocm};
}

LibraryName hiprtcName() {
    if (kWindows) return {"hiprtc", {"hiprtc.dll"}, Sdk::Rocm};
    return {"libhiprtc", {"libhiprtc.so.7", "libhiprtc.so.6", "libhiprtc.so.5", "libhiprtc.so"}, Sdk::Rocm};
}

LibraryName comgrName() {
    if (kWindows) return {"amd_comgr", {"amd_comgr.dll"}, Sdk::Rocm};
    return {"libamd_comgr", {"libamd_comgr.so"}, Sdk::Rocm};
}

LibraryName cudaDriverName() {
    if (kWindows) return {"nvcuda", {"nvcuda.dll"}, Sdk::None};
    return {"libcuda", {"libcuda.so.1", "libcuda.so"}, Sdk::None};
}

LibraryName nvrtcName() {
    if (kWindows) return {"nvrtc64_", {"nvrtc64_130_0.dll", "nvrtc64_120_0.dll", "nvrtc64_112_0.dll"}, Sdk::Cuda};
    return {"libnvrtc", {"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2", "libnvrtc.so"}, Sdk::Cuda};
}

LibraryName cudartName(int major) {
    if (kWindows) return {"cudart64_", {concat("cudart64_", major == 11 ? 110 : major, ".dll")}, Sdk::Cuda};
    return {"libcudart", {concat("libcudart.so.", major, major == 11 ? ".0" : "")}, Sdk::Cuda};
}

std::vector<std::string> findInFolders(const LibraryName& name, const std::vector<std::string>& folders) {
    Paths files;
    for (const std::string& folder : folders) {
        Paths names = name.sdk == Sdk::None ? name.usualNames : platform::listFolder(folder);
        for (const std::string& file : names)
            if (name.matches(file)) files.push_back(concat(folder, '/', file));
    }
    return newestFirst(name, files);
}

bool searchLibrary(const LibraryName& name, FunctionRef<bool(const std::string& path)> accept) {
    Paths offered;
    const auto offer = [&](const Paths& paths) {
        for (const std::string& path : paths)
            if (addOnce(offered, platform::isAbsolute(path) ? platform::realPath(path) : path) && accept(path))
                return true;
        return false;
    };
    const auto offerFolders = [&](const Paths& folders) { return offer(findInFolders(name, folders)); };

    if (offer(newestFirst(name, platform::loadedLibraries()))) return true;
    if (offerFolders({platform::folderOf(platform::executablePath())})) return true;
    // The display driver brings the runtime that fits it. An SDK's copy may not, and its installer sets HIP_PATH.
    if (kWindows && name.stem == hipRuntimeName().stem && offerFolders({platform::driverFolder()})) return true;
    if (name.sdk == Sdk::None) {
        // Under WSL the driver comes from Windows, and a distribution's own copy cannot work.
        if (!kWindows && offerFolders({platform::systemPath("/usr/lib/wsl/lib")})) return true;
    } else {
        const bool isRocm = name.sdk == Sdk::Rocm;
        for (const char* variable : {isRocm ? "ROCM_PATH" : "CUDA_PATH", isRocm ? "HIP_PATH" : "CUDA_HOME"})
            if (offerFolders(foldersUnderVariable(variable, sdkLayouts()))) return true;
        for (const char* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"})
            if (offerFolders(foldersUnderVariable(variable, pythonLayouts()))) return true;
    }
    // The system also lists its 32-bit libraries, which are no surprise and need no report.
    Paths known = newestFirst(name, platform::systemLibraries(name.stem));
    const auto isForeign = [](const std::string& path) { return !platform::inspectBinary(path).isForThisMachine; };
    known.erase(std::remove_if(known.begin(), known.end(), isForeign), known.end());
    if (offer(known) || (name.sdk != Sdk::None && offerFolders(usualFolders(name.sdk)))) return true;

    // What only the system loader can find: run paths, and systems without a cache. It knows nothing of another root.
    return platform::systemPath("").empty() && offer(name.usualNames);
}

std::atomic<const char*> hostDeviceFolder{nullptr};

std::vector<std::string> hostDeviceCandidates() {
    static const char kInThisLibrary = 0;
    const std::string file = concat("lib", host::kLibraryStem, ".so");
    Paths folders = expandAll(platform::folderOf(platform::executablePath()), {".", "../lib", "../lib64", "../lib/*"});
    if (const std::string own = platform::fileContaining(&kInThisLibrary); platform::isAbsolute(own))
        folders.push_back(platform::folderOf(own));
    if (const char* const folder = hostDeviceFolder) folders.emplace_back(folder);
    Paths paths;
    for (const std::string& folder : folders)
        if (const std::string path = concat(folder, '/', file); platform::isFile(path))
            paths.push_back(platform::realPath(path));
    paths.push_back(file);
#ifdef ORO_INSTALL_FOLDER
    if (const std::string path = concat(ORO_INSTALL_FOLDER "/", file); platform::isFile(path)) paths.push_back(path);
#endif
    return paths;
}

} // namespace orochi::loader
