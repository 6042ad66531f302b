#include "system.h"

#include "files.h"
#include "text.h"

namespace orochi::platform {

static std::string withoutQuotes(std::string_view text) {
    text = trim(text);
    if (text.size() >= 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
    return std::string(text);
}

std::string variable(const char* name) { return withoutQuotes(rawVariable(name).value_or("")); }

std::vector<std::string> foldersInVariable(const char* name) {
    std::vector<std::string> folders;
    for (const std::string& entry : split(rawVariable(name).value_or(""), kWindows ? ";" : ":"))
        if (std::string folder = withoutQuotes(entry); isAbsolute(folder)) folders.push_back(std::move(folder));
    return folders;
}

std::string systemPath(const std::string& path) { return variable("ORO_SYSTEM_ROOT") + path; }

bool hasWindowsDrivers() { return kWindows || exists(systemPath("/dev/dxg")); }

} // namespace orochi::platform
