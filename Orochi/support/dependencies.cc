#include "dependencies.h"

#include "../platform/files.h"
#include "../platform/system.h"

namespace orochi {

std::string usualDependencyFolder() {
    if (const std::string named = platform::variable("ORO_DEPENDENCIES"); !named.empty())
        return platform::absolutePath(named);
    std::string data = platform::variable(platform::kWindows ? "LOCALAPPDATA" : "XDG_DATA_HOME");
    if (const std::string home = platform::variable("HOME"); !platform::isAbsolute(data))
        data = platform::isAbsolute(home) ? home + "/.local/share" : "";
    return data.empty() ? "" : data + "/orochi/dependencies";
}

std::vector<std::string> ccclFolders(const std::string& dependencyFolder) {
    if (const std::string named = platform::variable("ORO_CCCL"); !named.empty()) return {named};
    std::vector<std::string> folders;
    for (const std::string& prefix : {dependencyFolder, platform::variable("CONDA_PREFIX")})
        if (!prefix.empty())
            folders.push_back(prefix + (platform::kWindows ? "/Library/include/cccl" : "/include/cccl"));
    return folders;
}

std::string findCccl(const std::vector<std::string>& folders, FunctionRef<bool(const std::string& path)> isFile) {
    for (const std::string& folder : folders)
        if (isFile(folder + "/cuda/std/version")) return folder;
    return "";
}

} // namespace orochi
