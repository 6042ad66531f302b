#include "../cuda/backend.h"
#include "../platform/files.h"
#include "../platform/system.h"
#include "../platform/text.h"
#include "advice.h"
#include "vendor_loader.h"

namespace orochi::loader {
namespace {

class CudaLoader final : public VendorLoader {
public:
    CudaLoader()
        : VendorLoader(cuda::vendor(), cuda::backend(),
                       {ORO_API_CUDADRIVER, "the CUDA driver", "ORO_CUDA_LIBRARY", "cuDriverGetVersion",
                        "For an NVIDIA GPU, install NVIDIA's driver", cudaDriverName()},
                       {ORO_API_CUDARTC, "nvrtc", "ORO_NVRTC_LIBRARY", "nvrtcVersion",
                        "NVIDIA's driver has no compiler: install the CUDA toolkit, or ship nvrtc and nvrtc-builtins "
                        "beside the program. Precompiled kernels load without it",
                        nvrtcName()}) {}

private:
    Verdict judgeRuntime(Library& library) override {
        int version = 0;
        const int status = findAs(cuew::driver.fnDriverGetVersion, library, "cuDriverGetVersion")(&version);
        if (status == cuew::CUDA_ERROR_STUB_LIBRARY)
            return {false, "this is the CUDA toolkit's stub, which is only for linking. Install NVIDIA's driver, and "
                           "keep the stubs folder off the library path"};
        if (status != 0) return {false, concat("cuDriverGetVersion failed with error ", status)};
        library.versionMajor = version / 1000;
        library.versionMinor = version % 1000 / 10;
        library.version = concat(library.versionMajor, '.', library.versionMinor);
        const std::string file = platform::fileNameOf(platform::realPath(library.path));
        if (const std::string_view prefix = "libcuda.so."; startsWith(file, prefix) && file.size() > prefix.size() + 3)
            library.version += concat(" (driver ", file.substr(prefix.size()), ')');
        return {true, version < 11080 ? "drivers before CUDA 11.8 lack some calls: update NVIDIA's driver" : ""};
    }

    Verdict judgeCompiler(Library& library) override {
        const int status =
            findAs(cuew::compiler.fnVersion, library, "nvrtcVersion")(&library.versionMajor, &library.versionMinor);
        if (status != 0) return {false, concat("nvrtcVersion failed with error ", status)};
        library.version = concat(library.versionMajor, '.', library.versionMinor);
        if (fitsDriver(library.versionMajor)) return {true, ""};
        return {true, concat("its code needs a newer driver: update the driver, or install nvrtc ",
                             m_vendor.runtime()->versionMajor)};
    }

    bool fitsDriver(int major) const { return !m_vendor.runtime() || major <= m_vendor.runtime()->versionMajor; }

    void bindRuntime(const Library& library) override { cuew::bindDriver(library.handle, platform::findSymbol); }

    void bindCompiler(const Library& library) override {
        // nvrtc opens its builtins by bare name, which fails outside the system's folders.
        const std::string builtins =
            platform::kWindows ? concat("nvrtc-builtins64_", library.versionMajor, library.versionMinor, ".dll")
                               : concat("libnvrtc-builtins.so.", library.version);
        preload(concat(platform::folderOf(platform::realPath(library.path)), '/', builtins));
        cuew::bindCompiler(library.handle, platform::findSymbol);
    }

    bool isPreferredCompiler(const std::string& path) const override {
        const std::vector<int> version = m_compiler.name().versionOf(path);
        return !m_vendor.runtime() || (!version.empty() && fitsDriver(version[0]) && knowsEveryGpu(version[0]));
    }

    // Each major release drops the oldest GPUs. A driver that has not been started is not started for this.
    static bool knowsEveryGpu(int major) {
        constexpr int kMajor = 75, kMinor = 76; // the attributes
        const int oldestKnown = major >= 13 ? 75 : major == 12 ? 50 : 0;
        const auto& driver = cuew::driver;
        int count = 0;
        if (!driver.fnDeviceGetCount || !driver.fnDeviceGetAttribute || !cuda::vendor().hasStarted() ||
            driver.fnDeviceGetCount(&count) != 0)
            return true;
        for (int device = 0, high = 0, low = 0; device < count; ++device)
            if (driver.fnDeviceGetAttribute(&high, kMajor, device) == 0 &&
                driver.fnDeviceGetAttribute(&low, kMinor, device) == 0 && high * 10 + low < oldestKnown)
                return false;
        return true;
    }

    void searchCompiler() override {
        const auto isPreferred = [this](const std::string& path) { return isPreferredCompiler(path); };
        const auto fits = [this](const std::string& path) {
            const std::vector<int> version = m_compiler.name().versionOf(path);
            return !version.empty() && fitsDriver(version[0]) && !knowsEveryGpu(version[0]);
        };
        if (!m_compiler.trySearch(isPreferred) && m_vendor.runtime() && !m_compiler.trySearch(fits))
            m_compiler.trySearch();
    }

    bool canDeferCompiler() const override { return true; }

    std::string adviseOnStart(int nativeCode) const override { return adviseOnCudaStart(nativeCode); }
};

} // namespace

VendorLoader& cudaLoader() { return immortal<CudaLoader>(); }

} // namespace orochi::loader
