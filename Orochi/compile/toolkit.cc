#include "toolkit.h"

#include "../core/vendor.h"
#include "../platform/system.h"
#include "../platform/text.h"

#include <algorithm>

namespace orochi::compile {
namespace {

constexpr const char* kCondaTarget = platform::kWindows ? "/Library" : "/targets/x86_64-linux";

// The folders that may hold "include" and "lib". A link's own place counts, as does its target's.
std::vector<std::string> rootsBesideNvrtc() {
    const Library* nvrtc = vendorOf(ORO_API_CUDA)->compiler();
    if (!nvrtc) return {};
    std::vector<std::string> roots;
    for (const std::string& file : {platform::realPath(nvrtc->path), nvrtc->path}) {
        const std::string folder = platform::folderOf(file);
        const std::string parent = platform::folderOf(folder);
        const std::string grandparent = platform::folderOf(parent);
        roots.insert(roots.end(), {folder, parent, parent + kCondaTarget});
        // Windows has bin/x64, and Debian lib/x86_64-linux-gnu.
        if (contains(platform::fileNameOf(folder), "64-") || platform::fileNameOf(folder) == "x64")
            roots.push_back(grandparent);
        // pip has a folder for each package up to CUDA 12.
        if (platform::fileNameOf(parent) == "cuda_nvrtc")
            for (const char* package : {"cuda_runtime", "cuda_cccl", "cuda_nvcc", "curand"})
                roots.push_back(concat(grandparent, '/', package));
    }
    return roots;
}

} // namespace

std::vector<std::string> findToolkitHeaders(Prober& prober, const std::vector<std::string>& roots) {
    std::vector<std::string> folders, realFolders;
    const auto consider = [&](const std::string& root) {
        for (const char* inside : {"/include", "/include/cccl", "/include/targets/x64", "/include/targets/x64/cccl"}) {
            const std::string folder = root + inside;
            const auto has = [&](const char* header) { return prober.watch(concat(folder, '/', header)); };
            if (!has("cuda/std/version") && !has("vector_types.h") && !has("crt/mma.h") && !has("curand_kernel.h"))
                continue;
            if (std::count(realFolders.begin(), realFolders.end(), platform::realPath(folder)) != 0) continue;
            folders.push_back(folder);
            realFolders.push_back(platform::realPath(folder));
        }
    };
    for (const std::string& root : rootsBesideNvrtc()) consider(root);
    for (size_t i = 0; i < roots.size() && folders.empty(); ++i)
        for (const char* inside : {"", kCondaTarget}) consider(roots[i] + inside);
    return folders;
}

std::string findDeviceRuntime() {
    std::vector<std::string> roots = rootsBesideNvrtc();
    for (const char* name : {"CUDA_HOME", "CUDA_PATH"})
        if (std::string root = platform::variable(name); !root.empty()) roots.push_back(std::move(root));
    for (const std::string& root : roots) {
        for (const char* folder : {"", "/lib", "/lib64", "/lib/x64"}) {
            std::string path = concat(root, folder, platform::kWindows ? "/cudadevrt.lib" : "/libcudadevrt.a");
            if (platform::isFile(path)) return path;
        }
    }
    return "";
}

} // namespace orochi::compile
