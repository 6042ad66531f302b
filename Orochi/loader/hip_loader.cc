#include "../hip/backend.h"
#include "../platform/files.h"
#include "../platform/system.h"
#include "../platform/text.h"
#include "advice.h"
#include "hip_choice.h"
#include "vendor_loader.h"

#include <algorithm>

namespace orochi::loader {
namespace {

// hiprtc calls through a null pointer when it cannot open its code generator.
std::string findComgrProblem(const Library& compiler) {
    if (std::string problem = preloadComgrBeside(compiler.path); !problem.empty()) return problem;
    const auto isComgr = [](const std::string& path) { return comgrName().matches(platform::fileNameOf(path)); };
    const std::vector<std::string> loaded = platform::loadedLibraries();
    if (std::any_of(loaded.begin(), loaded.end(), isComgr) ||
        !findInFolders(comgrName(), {platform::folderOf(compiler.path)}).empty() ||
        searchLibrary(comgrName(), [](const std::string& path) { return !isBareName(path); }) ||
        !contains(platform::readFile(compiler.path, size_t{1} << 28U).value_or(""), "amd_comgr_do_action"))
        return "";
    return "it needs AMD's code generator, amd_comgr, which is not installed: put that beside it";
}

class HipLoader final : public VendorLoader {
public:
    HipLoader()
        : VendorLoader(hip::vendor(), hip::backend(),
                       {ORO_API_HIPDRIVER, "the HIP runtime", "ORO_HIP_LIBRARY", "hipRuntimeGetVersion",
                        platform::kWindows ? "For an AMD GPU, install AMD's graphics driver"
                                           : "For an AMD GPU, install ROCm's HIP runtime, or set ROCM_PATH",
                        hipRuntimeName()},
                       {ORO_API_HIPRTC, "hiprtc", "ORO_HIPRTC_LIBRARY", "hiprtcCreateProgram",
                        platform::kWindows
                            ? "AMD's driver has no compiler: install the HIP SDK, or ship hiprtc and "
                              "amd_comgr beside the program. Precompiled kernels load without it"
                            : "Install ROCm's hiprtc beside its runtime. Precompiled kernels load without it",
                        hiprtcName()}) {}

private:
    Verdict judgeRuntime(Library& library) override {
        m_comgrProblem = preloadComgrBeside(library.path); // asking for the version starts the runtime
        int version = 0;
        const hipError_t status = findAs(hipewRuntime.fnRuntimeGetVersion, library, "hipRuntimeGetVersion")(&version);
        if (status != hipSuccess) {
            // Some versions answer only when they have a device. The newer symbol tells the layouts apart.
            const std::vector<int> named = m_runtime.name().versionOf(library.path);
            const bool isHip6 = platform::findSymbol(library.handle, "hipGetDevicePropertiesR0600") != nullptr;
            version = isHip6 ? (named.empty() ? 6 : named[0]) * 10000000 : 50700000;
        }
        library.versionMajor = version / 10000000;
        library.versionMinor = version / 100000 % 100;
        library.version = concat(library.versionMajor, '.', library.versionMinor, '.', version % 100000);
        if (version < 50200000) return {false, "HIP 5.2 or later is needed: update ROCm or AMD's driver"};
        return {true,
                status == hipSuccess ? "" : concat("the version is a guess: hipRuntimeGetVersion gave error ", status)};
    }

    // hiprtcVersion says 9.0 in every release, so the version is the runtime's or the file name's.
    Verdict judgeCompiler(Library& library) override {
        const Library* runtime = m_vendor.runtime();
        if (runtime && runtime->handle == library.handle) {
            library = *runtime;
            return {true, "inside the HIP runtime"};
        }
        if (std::string problem = findComgrProblem(library); !problem.empty()) return {false, std::move(problem)};
        const std::vector<int> version = m_compiler.name().versionOf(library.path);
        for (const int number : version) library.version += concat(library.version.empty() ? "" : ".", number);
        library.versionMajor = version.empty() ? 0 : version[0];
        library.versionMinor = version.size() < 2 ? 0 : version[1];
        return {true, ""};
    }

    bool chooseRuntime(const PathList& exactPaths) override { return chooseHipRuntime(m_runtime, exactPaths); }

    void bindRuntime(const Library& library) override {
        hipewBindRuntime(library.handle, platform::findSymbol);
        m_vendor.markDriverInUse();
    }

    void bindCompiler(const Library& library) override {
        hiprtcEnvironmentAtStart();
        const std::string file = lowercase(platform::fileNameOf(library.path));
        if (platform::kWindows && startsWith(file, "hiprtc"))
            preload(concat(platform::folderOf(library.path), "/hiprtc-builtins", file.substr(6)));
        hipewBindCompiler(library.handle, platform::findSymbol);
    }

    bool tryPinnedCompiler() override {
        const bool isPinned = !platform::variable("ORO_HIP_LIBRARY").empty() || isHostDevice();
        return isPinned && platform::variable("ORO_HIPRTC_LIBRARY").empty() && m_vendor.runtime() &&
               m_compiler.tryInside(*m_vendor.runtime());
    }

    bool isHostDevice() const { return m_vendor.runtime() && hip::isHostDevice(*m_vendor.runtime()); }

    void searchCompiler() override {
        const Library* runtime = m_vendor.runtime();
        if (!runtime) {
            m_compiler.trySearch();
            return;
        }
        if (m_compiler.tryInside(*runtime)) return;
        if (m_compiler.tryPaths(findInFolders(m_compiler.name(), {platform::folderOf(runtime->path)}))) return;
        const auto isSameRelease = [this](const std::string& path) { return isPreferredCompiler(path); };
        // On Windows the driver and the SDK are updated apart, and each has a comgr under a name of its own.
        if (!m_compiler.trySearch(isSameRelease) && platform::kWindows) m_compiler.trySearch();
    }

    bool isPreferredCompiler(const std::string& path) const override {
        const std::vector<int> version = m_compiler.name().versionOf(path);
        return !version.empty() && version[0] == m_vendor.runtime()->versionMajor;
    }

    // Programs test hiprtcCreateProgram against null right after oroInitialize.
    bool canDeferCompiler() const override { return false; }

    std::string adviseOnStart(int /*nativeCode*/) const override {
        return isHostDevice() ? "" : withAdvice(m_comgrProblem, adviseOnHipStart());
    }

    std::string m_comgrProblem;
};

} // namespace

VendorLoader& hipLoader() { return immortal<HipLoader>(); }

} // namespace orochi::loader
