#include "advice.h"

#include "../abi/cuda_constants.h"
#include "../platform/files.h"
#include "../platform/library.h"
#include "../platform/system.h"
#include "../platform/text.h"

namespace orochi::loader {
namespace {

std::string adviseOnVisibility(std::initializer_list<const char*> variables) {
    for (const char* name : variables)
        if (const auto value = platform::rawVariable(name))
            return concat(name, " is set to \"", *value, "\", which ", trim(*value).empty() ? "hides" : "may hide",
                          " every GPU: unset it");
    return "";
}

bool systemHas(const char* path) { return platform::exists(platform::systemPath(path)); }

// The kernel knows each GPU's architecture even when HIP will not list it.
std::string adviseOnKernelDevices() {
    const std::string nodes = platform::systemPath("/sys/class/kfd/kfd/topology/nodes");
    for (const std::string& node : platform::listFolder(nodes)) {
        for (const std::string& line :
             split(platform::readFile(concat(nodes, '/', node, "/properties"), 1U << 16U).value_or(""), "\n")) {
            const std::vector<int> numbers = numbersIn(line);
            if (!startsWith(line, "gfx_target_version") || numbers.empty()) continue;
            const auto version = static_cast<unsigned>(numbers[0]); // 100302 is gfx1032
            std::string advice = adviseOnArchitecture(
                concat("gfx", version / 10000, hexadecimal(version / 100 % 100), hexadecimal(version % 100)));
            if (!advice.empty()) return advice;
        }
    }
    return "";
}

} // namespace

std::string withAdvice(const std::string& message, const std::string& advice) {
    if (advice.empty() || message.empty()) return message + advice;
    return concat(message, endsWith(message, ".") ? " " : ". ", advice);
}

std::string adviseOnOpenFailure(const std::string& path, const std::string& systemMessage) {
    if (!platform::inspectBinary(path).isForThisMachine) return "It is a 32-bit library; install the 64-bit one";
    if (contains(systemMessage, "CXXABI_") || contains(systemMessage, "GLIBCXX_"))
        return concat("It needs a newer libstdc++ than this program has loaded: if ", platform::folderOf(path),
                      " has one, put that folder on LD_LIBRARY_PATH");
    if (contains(systemMessage, "GLIBC_"))
        return "It was built for a newer Linux; install the build for this distribution";
    if (contains(systemMessage, "cannot open shared object") || contains(systemMessage, "it needs"))
        return "Install that library, or copy it into the same folder";
    return "";
}

std::string adviseOnHipStart() {
    if (!platform::hasWindowsDrivers()) {
        if (!systemHas("/dev/kfd"))
            return "/dev/kfd does not exist: there is no AMD GPU, the amdgpu module is not loaded, or this container "
                   "needs --device /dev/kfd --device /dev/dri";
        if (!platform::canReadAndWrite(platform::systemPath("/dev/kfd")))
            return "This user may not open /dev/kfd: run \"sudo usermod -aG render,video $USER\" and log in again";
    }
    const std::string hidden = adviseOnVisibility(
        {"HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL"});
    if (platform::kWindows && hidden.empty())
        return "HIP needs an AMD GPU and AMD's driver; its SDK alone drives no other";
    return withAdvice(hidden, adviseOnKernelDevices());
}

std::string adviseOnCudaStart(int nativeCode) {
    switch (nativeCode) {
    case cuew::CUDA_ERROR_SYSTEM_DRIVER_MISMATCH:
        return "The driver's library and its kernel module have different versions, as after an update: restart the "
               "machine";
    case cuew::CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE:
        return "A forward-compatibility libcuda is in use, which this GPU cannot run: take cuda/compat off the library "
               "path";
    case cuew::CUDA_ERROR_SYSTEM_NOT_READY: return "Start the nvidia-fabricmanager service";
    default: break;
    }
    if (std::string hidden = adviseOnVisibility({"CUDA_VISIBLE_DEVICES"}); !hidden.empty()) return hidden;
    if (platform::hasWindowsDrivers()) return "";
    if (!systemHas("/dev/nvidiactl"))
        return "/dev/nvidiactl does not exist: there is no NVIDIA GPU, the nvidia module is not loaded, or this "
               "container needs --gpus all";
    if (!platform::canReadAndWrite(platform::systemPath("/dev/nvidiactl")))
        return "This user may not open /dev/nvidiactl: add the user to the video group and log in again";
    return "";
}

std::string adviseOnArchitecture(const std::string& architecture) {
    struct Relative {
        const char* family;
        const char* unlisted; // last digits
        const char* version;
    };
    constexpr Relative kRelatives[] = {
        {"gfx103", "123456", "10.3.0"}, {"gfx110", "3", "11.0.0"}, {"gfx90", "29c", "9.0.0"}};
    const std::string name = architecture.substr(0, architecture.find(':'));
    const auto value = platform::rawVariable("HSA_OVERRIDE_GFX_VERSION");
    for (const Relative& relative : kRelatives) {
        if (name.empty() || name.substr(0, name.size() - 1) != relative.family ||
            !contains(relative.unlisted, name.substr(name.size() - 1)))
            continue;
        return concat("ROCm does not list ", name,
                      ". If kernels do not load, set HSA_OVERRIDE_GFX_VERSION=", relative.version, " (it is ",
                      value ? concat('"', *value, '"') : "not set", ')');
    }
    return "";
}

} // namespace orochi::loader
