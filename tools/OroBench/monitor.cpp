#include "bench.h"

#include <Orochi/loader/search.h>
#include <Orochi/platform/library.h>
#include <Orochi/platform/system.h>

namespace orochi::bench {
namespace {

/// Whether a function exists and returns 0.
template <class... Arguments>
bool call(void* library, const char* name, Arguments... arguments) {
    const auto function =
        reinterpret_cast<int (*)(Arguments...)>(library ? platform::findSymbol(library, name) : nullptr);
    return function && function(arguments...) == 0;
}

std::function<Reading()> openNvml(const oroDeviceProp& p) {
    std::string error;
    void* const library = platform::openLibrary(platform::kWindows ? "nvml.dll" : "libnvidia-ml.so.1", error);
    const auto hex = [](int value, int digits) { return hexadecimal(static_cast<unsigned>(value), digits); };
    const std::string address =
        concat(hex(p.pciDomainID, 8), ':', hex(p.pciBusID, 2), ':', hex(p.pciDeviceID, 2), ".0");
    void* gpu = nullptr;
    if (!call(library, "nvmlInit_v2") || !call(library, "nvmlDeviceGetHandleByPciBusId_v2", address.c_str(), &gpu))
        return nullptr;
    return [=] {
        constexpr int kDieSensor = 0, kMultiprocessorClock = 1;
        Reading reading;
        call(library, "nvmlDeviceGetTemperature", gpu, kDieSensor, &reading.celsius);
        call(library, "nvmlDeviceGetClockInfo", gpu, kMultiprocessorClock, &reading.megahertz);
        return reading;
    };
}

std::function<Reading()> openAmdSmi(const oroDeviceProp& p) {
    constexpr uint64_t kAmdGpus = 2;
    void* library = nullptr;
    std::string error;
    loader::searchLibrary({"libamd_smi", {"libamd_smi.so"}, loader::Sdk::Rocm}, [&](const std::string& path) {
        library = platform::openLibrary(path, error);
        return library != nullptr;
    });
    const auto address = static_cast<uint64_t>(p.pciDomainID) << 16U | static_cast<uint64_t>(p.pciBusID) << 8U |
                         static_cast<uint64_t>(p.pciDeviceID) << 3U;
    void* gpu = nullptr;
    if (!call(library, "amdsmi_init", kAmdGpus) ||
        !call(library, "amdsmi_get_processor_handle_from_bdf", address, &gpu))
        return nullptr;
    return [=] {
        constexpr int kHotspot = 1, kCurrent = 0, kGraphicsClock = 0;
        int64_t celsius = 0;
        uint32_t clock[64] = {}; // the structure begins with the current clock, and its size varies
        call(library, "amdsmi_get_temp_metric", gpu, kHotspot, kCurrent, &celsius);
        call(library, "amdsmi_get_clock_info", gpu, kGraphicsClock, &clock[0]);
        return Reading{static_cast<int>(celsius), static_cast<int>(clock[0])};
    };
}

} // namespace

std::function<Reading()> openMonitor(const oroDeviceProp& device, bool isCuda) {
    return isCuda ? openNvml(device) : openAmdSmi(device);
}

} // namespace orochi::bench
