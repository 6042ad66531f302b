#include "../core/common.gen.h"
#include "../core/errors.h"
#include "../platform/log.h"
#include "../platform/system.h"
#include "../platform/text.h"
#include "cuda_exports.h"
#include "report.h"
#include "vendor_loader.h"

namespace orochi {
namespace {

loader::PathList readPathList(const char** list) {
    if (!list) return std::nullopt;
    std::vector<std::string> paths;
    for (; *list; ++list) paths.emplace_back(*list);
    return paths;
}

void complain(const std::string& message) {
    loader::recordAttempt(ORO_API_AUTOMATIC, oroLoadOutcomeSkipped, "", message);
    warn(message);
}

} // namespace

int common::Initialize(oroApi api, oroU32 flags, const char** hipPaths, const char** hiprtcPaths,
                       const char** cudaPaths, const char** cudartPaths, const char** nvrtcPaths) {
    const Initializing initializing;
    if (cudartPaths) loader::setCudartPaths(*readPathList(cudartPaths));
    constexpr int kComponents = ORO_API_HIP | ORO_API_CUDA;
    if (flags != 0) complain(concat("oroInitialize has no flags, and ignores ", flags));
    if (api == 0 || (api & ~(kComponents | ORO_API_AUTOMATIC)) != 0)
        complain(concat("oroInitialize was given the api ", api, ", which is not a mask of ORO_API_ values"));
    const int wanted = (api & ORO_API_AUTOMATIC) != 0 ? kComponents : api;
    const auto wants = [wanted](oroApi component) { return (wanted & component) != 0; };
    loader::Request hip = {wants(ORO_API_HIPDRIVER), wants(ORO_API_HIPRTC), readPathList(hipPaths),
                           readPathList(hiprtcPaths)};
    const loader::Request cuda = {wants(ORO_API_CUDADRIVER), wants(ORO_API_CUDARTC), readPathList(cudaPaths),
                                  readPathList(nvrtcPaths)};

    const std::string backend = lowercase(platform::variable("ORO_BACKEND"));
    std::string reason = concat("ORO_BACKEND is \"", backend, '"');
    if (!backend.empty() && backend != "hip" && backend != "cuda" && backend != "host") {
        reason += "; it must be hip, cuda or host";
        complain(reason);
    }
    if (backend == "host") hip.runtimePaths = loader::hostDeviceCandidates();

    bool isLoaded = false;
    const auto load = [&](loader::VendorLoader& vendorLoader, const loader::Request& request, bool isAllowed) {
        if (isAllowed || backend.empty())
            isLoaded |= vendorLoader.load(request);
        else
            vendorLoader.skip(request, reason);
    };
    load(loader::hipLoader(), hip, backend == "hip" || backend == "host");
    load(loader::cudaLoader(), cuda, backend == "cuda");
    if (isLoaded) return ORO_SUCCESS;

    std::string message = "oroInitialize loaded nothing.";
    for (const Vendor& vendor : vendors()) {
        const oroApi component = wants(vendor.runtimeApi) ? vendor.runtimeApi : vendor.compilerApi;
        if (wants(component)) message += concat('\n', vendor.name, ": ", vendor.explainAbsence(component));
    }
    fail(oroErrorNotInitialized, message);
    return ORO_ERROR_OPEN_FAILED;
}

} // namespace orochi
