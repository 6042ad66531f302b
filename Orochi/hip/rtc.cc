// hiprtc ends the process on an unknown architecture, and fails with an empty log when it has none.
#include "../platform/files.h"
#include "../platform/library.h"
#include "../platform/text.h"
#include "backend.h"

#include <algorithm>

namespace orochi::hip {
namespace {

// comgr is hiprtc's code generator. A program exists by now, so it has been loaded.
void* findInComgr(const char* symbol) {
    if (void* linked = platform::findSymbol(vendor().loadedCompiler()->handle, symbol)) return linked;
    for (const std::string& path : platform::loadedLibraries()) {
        if (!contains(lowercase(platform::fileNameOf(path)), "amd_comgr")) continue;
        std::string error;
        if (void* comgr = platform::openLibrary(path, error)) return platform::findSymbol(comgr, symbol);
    }
    return nullptr;
}

struct KnownArchitectures {
    std::vector<std::string> names; // empty if comgr cannot be asked

    KnownArchitectures() {
        const auto getCount = reinterpret_cast<int (*)(size_t*)>(findInComgr("amd_comgr_get_isa_count"));
        const auto getName = reinterpret_cast<int (*)(size_t, const char**)>(findInComgr("amd_comgr_get_isa_name"));
        size_t count = 0;
        if (!getCount || !getName || getCount(&count) != 0) return;
        for (size_t i = 0; i < count; ++i) {
            const char* isa = nullptr; // as in "amdgcn-amd-amdhsa--gfx90a"
            if (getName(i, &isa) == 0 && contains(isa, "--"))
                names.emplace_back(isa + std::string_view(isa).find("--") + 2);
        }
    }
};

orortcResult checkTarget(std::string_view target) {
    const std::vector<std::string>& known = immortal<KnownArchitectures>().names;
    const std::string_view architecture = target.substr(0, target.find(':'));
    if (known.empty() || std::find(known.begin(), known.end(), architecture) != known.end()) return ORORTC_SUCCESS;
    return fail(ORORTC_ERROR_INVALID_OPTION, concat("this hiprtc does not know the architecture \"", architecture,
                                                    "\"; it knows ", join(known, ", ")));
}

} // namespace

orortcResult rtcCompileProgram(orortcProgram program, int numOptions, const char** options) {
    bool hasTarget = false;
    for (int i = 0; i < numOptions; ++i) {
        if (!options[i]) return fail(ORORTC_ERROR_INVALID_INPUT, concat("option ", i, " is null"));
        for (const std::string_view flag : {"--offload-arch=", "--gpu-architecture="}) {
            if (!startsWith(options[i], flag)) continue;
            hasTarget = true;
            ORO_TRY(checkTarget(options[i] + flag.size()));
        }
    }
    if (!hasTarget && vendor().start().status != oroSuccess)
        return fail(ORORTC_ERROR_INVALID_OPTION, "there is no HIP device to compile for: pass --offload-arch=");
    return ORO_HIPRTC(CompileProgram)(program, numOptions, options);
}

} // namespace orochi::hip
