#include "../abi/host_device.h"
#include "../platform/files.h"
#include "../platform/library.h"
#include "../platform/system.h"
#include "../platform/text.h"
#include "rtc.h"

#include <algorithm>

namespace orochi::hip {
namespace {

// comgr is hiprtc's code generator. A program exists by now, so it has been loaded. The display driver and the
// runtime may have loaded others, which know other processors.
void* findComgr() {
    const Library& compiler = *vendor().loadedCompiler();
    if (platform::findSymbol(compiler.handle, "amd_comgr_get_isa_count")) return compiler.handle;
    const std::vector<int> release = numbersIn(platform::fileNameOf(compiler.path));
    const auto realFolderOf = [](const std::string& path) {
        return lowercase(platform::folderOf(platform::realPath(path)));
    };
    std::string best;
    int bestScore = 0;
    for (const std::string& path : platform::loadedLibraries()) {
        const std::string name = lowercase(platform::fileNameOf(path));
        if (!contains(name, "amd_comgr") || contains(name, "driver")) continue;
        const int score = 1 + (realFolderOf(path) == realFolderOf(compiler.path) ? 2 : 0) +
                          (platform::kWindows && numbersIn(name) == release ? 4 : 0);
        if (score <= bestScore) continue;
        best = path;
        bestScore = score;
    }
    std::string ignored;
    return best.empty() ? nullptr : platform::openLibrary(best, ignored);
}

struct KnownProcessors {
    std::vector<std::string> names; // empty if comgr cannot be asked

    KnownProcessors() {
        void* const comgr = findComgr();
        if (!comgr) return;
        const auto getCount =
            reinterpret_cast<int (*)(size_t*)>(platform::findSymbol(comgr, "amd_comgr_get_isa_count"));
        const auto getName =
            reinterpret_cast<int (*)(size_t, const char**)>(platform::findSymbol(comgr, "amd_comgr_get_isa_name"));
        size_t count = 0;
        if (!getCount || !getName || getCount(&count) != 0) return;
        for (size_t i = 0; i < count; ++i) {
            const char* isa = nullptr; // as in "amdgcn-amd-amdhsa--gfx90a"
            if (getName(i, &isa) == 0 && contains(isa, "--"))
                names.emplace_back(isa + std::string_view(isa).find("--") + 2);
        }
    }
};

bool isOneOf(std::string_view processor, std::initializer_list<std::string_view> prefixes) {
    return std::any_of(prefixes.begin(), prefixes.end(), [&](std::string_view p) { return startsWith(processor, p); });
}

bool lacksFeature(std::string_view processor, std::string_view feature) {
    if (isOneOf(processor, {"gfx6", "gfx7", "gfx802", "gfx803", "gfx805", "gfx103", "gfx10-3", "gfx11", "gfx120"}))
        return true;
    return feature == "sramecc" &&
           isOneOf(processor, {"gfx8", "gfx900", "gfx902", "gfx904", "gfx909", "gfx90c", "gfx9-generic", "gfx10"});
}

orortcResult refuseTarget(std::string_view target, const std::string& reason) {
    return fail(ORORTC_ERROR_INVALID_OPTION, concat("cannot compile for \"", target, "\": ", reason));
}

orortcResult checkFeatures(std::string_view target, std::string_view processor) {
    std::vector<std::string_view> seen;
    for (std::string_view rest = target.substr(processor.size()); !rest.empty();) {
        const std::string_view setting = rest.substr(1, rest.find(':', 1) - 1);
        const std::string_view feature = setting.substr(0, setting.size() - 1);
        if ((feature != "xnack" && feature != "sramecc") || (setting.back() != '+' && setting.back() != '-'))
            return refuseTarget(target, concat('"', setting, "\" is not one of xnack+, xnack-, sramecc+ and sramecc-"));
        if (lacksFeature(processor, feature))
            return refuseTarget(target, concat(processor, " has no ", feature, " setting, so leave it out"));
        if (std::count(seen.begin(), seen.end(), feature) != 0)
            return refuseTarget(target, concat("it sets ", feature, " twice"));
        seen.push_back(feature);
        rest.remove_prefix(1 + setting.size());
    }
    return ORORTC_SUCCESS;
}

} // namespace

orortcResult checkTarget(std::string_view target) {
    const std::string_view processor = target.substr(0, target.find(':'));
    if (host::isTarget(processor))
        return isHostDevice(*vendor().loadedCompiler())
                   ? ORORTC_SUCCESS
                   : refuseTarget(target, "the host device needs ORO_BACKEND=host");
    const std::vector<std::string>& known = immortal<KnownProcessors>().names;
    if (!known.empty() && std::find(known.begin(), known.end(), processor) == known.end())
        return fail(ORORTC_ERROR_INVALID_OPTION, concat("this hiprtc does not know the architecture \"", processor,
                                                        "\"; it knows ", join(known, ", ")));
    if (!startsWith(processor, "gfx") || contains(processor, ","))
        return refuseTarget(target, "a target is one processor, such as gfx1100");
    if (endsWith(processor, "-generic") && vendor().loadedCompiler()->versionMajor < 7)
        return refuseTarget(target, "generic targets need hiprtc 7. Name each processor instead");
    return checkFeatures(target, processor);
}

bool isUnusualTarget(std::string_view target) {
    const bool hasUnknownFeatures =
        contains(target, ":") && !isOneOf(target, {"gfx8", "gfx9", "gfx101", host::kTargetPrefix});
    return contains(target, "-generic") || hasUnknownFeatures;
}

} // namespace orochi::hip
