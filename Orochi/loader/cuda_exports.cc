#include "cuda_exports.h"

#include "../core/common.gen.h"
#include "../core/errors.h"
#include "../core/vendor.h"
#include "../platform/library.h"
#include "../platform/text.h"
#include "search.h"

#include <algorithm>
#include <optional>

namespace orochi {
namespace {

struct Cudarts {
    std::mutex mutex;
    std::optional<std::vector<std::string>> paths;
    void* byMajor[100] = {};
};

oroError_t openCudart(void*& library, int major) {
    Cudarts& all = immortal<Cudarts>();
    if (static_cast<size_t>(major) >= std::size(all.byMajor))
        return fail(oroErrorNotFound, concat("there is no CUDA ", major));
    const std::lock_guard<std::mutex> lock(all.mutex);
    const loader::LibraryName name = loader::cudartName(major);
    std::string problem = "it is not installed";
    const auto open = [&](const std::string& path) {
        return (all.byMajor[major] = platform::openLibrary(path, problem)) != nullptr;
    };
    const auto openIfItFits = [&](const std::string& path) {
        const std::vector<int> version = name.versionOf(path);
        return !version.empty() && version[0] == major && open(path);
    };
    if (all.byMajor[major] ||
        (all.paths ? std::any_of(all.paths->begin(), all.paths->end(), open) : searchLibrary(name, openIfItFits))) {
        library = all.byMajor[major];
        return oroSuccess;
    }
    return fail(oroErrorNotFound, concat("cannot load ", name.usualNames[0], ", the CUDA runtime: ", problem));
}

} // namespace

void loader::setCudartPaths(std::vector<std::string> paths) {
    const std::lock_guard<std::mutex> lock(immortal<Cudarts>().mutex);
    immortal<Cudarts>().paths = std::move(paths);
}

oroError_t common::GetCudaProcAddress(const char* symbol, int runtimeVersion, void** address) {
    *address = nullptr;
    Vendor& vendor = *vendorOf(ORO_API_CUDA);
    const bool isCompilers = startsWith(symbol, "nvrtc");
    const Library* const loaded = isCompilers ? vendor.compiler() : vendor.runtime();
    if (!loaded)
        return fail(oroErrorNotFound, vendor.explainAbsence(isCompilers ? vendor.compilerApi : vendor.runtimeApi));
    void* library = loaded->handle;
    if (startsWith(symbol, "cuda")) ORO_TRY(openCudart(library, runtimeVersion / 1000));
    *address = platform::findSymbol(library, symbol);
    return *address ? oroSuccess : fail(oroErrorNotFound, concat("CUDA does not export ", symbol));
}

} // namespace orochi
