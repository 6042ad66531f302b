// What tells one compiler from another. Version numbers do not: hiprtcVersion is 9.0 in every release.
#include "../abi/host_device.h"
#include "../core/common.gen.h"
#include "../core/errors.h"
#include "../platform/files.h"
#include "../platform/hash.h"
#include "../platform/process.h"
#include "../platform/system.h"
#include "../platform/text.h"
#include "vendor_loader.h"

#include <map>

namespace orochi {

static std::string stampOf(const std::string& path) {
    const std::string real = platform::realPath(path);
    std::error_code ignored;
    return concat(real, ' ', std::filesystem::file_size(platform::toPath(real), ignored), ' ',
                  static_cast<int64_t>(
                      std::filesystem::last_write_time(platform::toPath(real), ignored).time_since_epoch().count()));
}

static std::string identify(const Vendor& vendor, const std::string& file) {
    std::string identity = stampOf(file);
    if (vendor.tag != ORO_API_HIP) return identity;
    for (const std::string& comgr : loader::findInFolders(loader::comgrName(), {platform::folderOf(file)}))
        identity += concat(' ', stampOf(comgr));
    return identity;
}

// A wrapper, such as ccache, keeps its own file while the compiler behind it changes. So it is asked too.
static std::string identifyHostCompiler() {
    struct Answers {
        std::mutex mutex;
        std::map<std::string, std::string> byStamp;
    };
    constexpr int kSeconds = 60;
    const std::string compiler = platform::findHostCompiler();
    const std::string stamp = stampOf(compiler);
    Answers& answers = immortal<Answers>();
    const std::lock_guard<std::mutex> lock(answers.mutex);
    std::string& answer = answers.byStamp[stamp + platform::variable("PATH")];
    if (answer.empty()) answer = toText(digestOf(platform::runProcess({compiler, "-v"}, kSeconds, "LC_ALL=C").output));
    return concat(' ', stamp, ' ', answer);
}

// The variables that change what the compilers make.
static std::string describeEnvironment(const Vendor& vendor, bool isHostDevice) {
    using Names = std::vector<const char*>;
    const Names names = vendor.tag != ORO_API_HIP ? Names{"NVRTC_APPEND_FLAGS"}
                        : isHostDevice
                            ? Names{"GCC_EXEC_PREFIX", "COMPILER_PATH", "LIBRARY_PATH", "CCC_OVERRIDE_OPTIONS"}
                            : Names{"HIPRTC_COMPILE_OPTIONS_APPEND",
                                    "HIPRTC_LINK_OPTIONS_APPEND",
                                    "HIPRTC_USE_RUNTIME_UNBUNDLER",
                                    "GPU_ENABLE_WGP_MODE",
                                    "GPU_ENABLE_WAVE32_MODE",
                                    "CCC_OVERRIDE_OPTIONS",
                                    "AMD_COMGR_DRIVER_OPTIONS_APPEND",
                                    "ROCM_PATH",
                                    "HIP_PATH",
                                    "LLVM_PATH",
                                    "HIP_DEVICE_LIB_PATH",
                                    "DEVICE_LIB_PATH"};
    std::string text = isHostDevice ? identifyHostCompiler() : "";
    for (const char* name : names)
        if (const auto value = platform::rawVariable(name)) text += concat(' ', name, '=', *value);
    return text;
}

// hiprtc reads some variables only once, so what they were then counts as well as what they are.
const std::string& loader::hiprtcEnvironmentAtStart() {
    struct Environment {
        const std::string text = describeEnvironment(vendors().front(), false);
    };
    return immortal<Environment>().text;
}

size_t common::GetCompilerIdentity(oroApi api, char* text, size_t capacity) {
    // A loaded compiler stays what it was, even if its file is replaced.
    struct Identities {
        std::mutex mutex;
        std::map<std::string, std::string> byFile;
    };
    const Vendor* vendor = vendorOf(api);
    if (!vendor) {
        fail(oroErrorInvalidValue, concat("oroGetCompilerIdentity: api ", api, " is not one vendor"));
        return 0;
    }
    const std::string file = (vendor->tag == ORO_API_HIP ? loader::hipLoader() : loader::cudaLoader()).compilerFile();
    if (file.empty()) {
        fail(oroErrorNotFound, vendor->explainAbsence(vendor->compilerApi));
        return 0;
    }
    Identities& identities = immortal<Identities>();
    std::unique_lock<std::mutex> lock(identities.mutex);
    std::string& known = identities.byFile[file];
    if (known.empty()) known = identify(*vendor, file);
    const std::string identity = known;
    lock.unlock();
    const bool isHostDevice = contains(identity, host::kLibraryStem);
    std::string environment = describeEnvironment(*vendor, isHostDevice);
    if (vendor->tag == ORO_API_HIP && !isHostDevice && environment != loader::hiprtcEnvironmentAtStart())
        environment += ", at first" + loader::hiprtcEnvironmentAtStart();
    return copyText(identity + environment, text, capacity);
}

} // namespace orochi
