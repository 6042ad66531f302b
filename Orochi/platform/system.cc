#include "system.h"

#include "files.h"
#include "text.h"

namespace orochi::platform {

std::string variable(const char* name) { return withoutQuotes(rawVariable(name).value_or("")); }

std::vector<std::string> foldersInVariable(const char* name) {
    std::vector<std::string> folders;
    for (const std::string& entry : split(rawVariable(name).value_or(""), kWindows ? ";" : ":"))
        if (std::string folder = withoutQuotes(entry); isAbsolute(folder)) folders.push_back(std::move(folder));
    return folders;
}

std::string systemPath(const std::string& path) { return variable("ORO_SYSTEM_ROOT") + path; }

bool hasWindowsDrivers() { return kWindows || exists(systemPath("/dev/dxg")); }

std::string findHostCompiler() {
    using Names = std::vector<std::string>;
    std::string named = variable("ORO_HOST_CXX");
    if (contains(named, "/")) return named;
    for (const std::string& name : named.empty() ? Names{"g++", "clang++", "c++"} : Names{named})
        for (const std::string& folder : foldersInVariable("PATH"))
            if (isFile(concat(folder, '/', name))) return concat(folder, '/', name);
    return "";
}

} // namespace orochi::platform
