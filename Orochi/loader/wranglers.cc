// hipewInit and cuewInit, through which some clients of AMD's Orochi load one vendor.
#include "../abi/cuda_init.h"
#include "../core/vendor.h"

namespace orochi {

static void initializeVendor(Vendor& vendor, int* resultDriver, int* resultRtc, unsigned flags,
                             const char** driverPaths, const char** cudartPaths, const char** compilerPaths) {
    const bool wantsDriver = (flags & HIPEW_INIT_HIPDRIVER) != 0, wantsCompiler = (flags & HIPEW_INIT_HIPRTC) != 0;
    if (const int api = (wantsDriver ? vendor.runtimeApi : 0) | (wantsCompiler ? vendor.compilerApi : 0); api != 0)
        oroInitialize(static_cast<oroApi>(api), 0, driverPaths, compilerPaths, driverPaths, cudartPaths, compilerPaths);
    const auto resultFor = [](const Library* library) { return library ? HIPEW_SUCCESS : HIPEW_ERROR_OPEN_FAILED; };
    if (resultDriver) *resultDriver = wantsDriver ? resultFor(vendor.runtime()) : HIPEW_NOT_INITIALIZED;
    if (resultRtc) *resultRtc = wantsCompiler ? resultFor(vendor.compiler()) : HIPEW_NOT_INITIALIZED;
}

} // namespace orochi

void hipewInit(int* resultDriver, int* resultRtc, unsigned int flags, const char** hipPaths, const char** hiprtcPaths) {
    orochi::initializeVendor(orochi::vendors().front(), resultDriver, resultRtc, flags, hipPaths, nullptr, hiprtcPaths);
}

void cuewInit(int* resultDriver, int* resultRtc, unsigned int flags, const char** cudaPaths, const char** cudartPaths,
              const char** nvrtcPaths) {
    orochi::initializeVendor(orochi::vendors().back(), resultDriver, resultRtc, flags, cudaPaths, cudartPaths,
                             nvrtcPaths);
}
