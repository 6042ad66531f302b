// What tells one compiler from another. Version numbers do not: hiprtcVersion is 9.0 in every release.
#include "../core/common.gen.h"
#include "../core/errors.h"
#include "../platform/files.h"
#include "../platform/system.h"
#include "../platform/text.h"
#include "vendor_loader.h"

#include <map>

namespace orochi {

static std::string stampOf(const std::string& path) {
    const std::string real = platform::realPath(path);
    std::error_code ignored;
    return concat(real, ' ', std::filesystem::file_size(platform::toPath(real), ignored), ' ',
                  std::filesystem::last_write_time(platform::toPath(real), ignored).time_since_epoch().count());
}

static std::string identify(const Vendor& vendor, const std::string& file) {
    std::string identity = stampOf(file);
    if (vendor.tag != ORO_API_HIP) return identity;
    for (const std::string& comgr : loader::findInFolders(loader::comgrName(), {platform::folderOf(file)}))
        identity += concat(' ', stampOf(comgr));
    for (const char* name : {"HIPRTC_COMPILE_OPTIONS_APPEND", "HIPRTC_LINK_OPTIONS_APPEND", "ORO_HOST_CXX"})
        if (const auto value = platform::rawVariable(name)) identity += concat(' ', name, '=', *value);
    return identity;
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
    const std::lock_guard<std::mutex> lock(identities.mutex);
    std::string& identity = identities.byFile[file];
    if (identity.empty()) identity = identify(*vendor, file);
    return copyText(identity, text, capacity);
}

} // namespace orochi
