#include "dependency_file.h"

#include "../../platform/text.h"

#include <system_error>

namespace orochi::compile {

DependencyFile::DependencyFile() {
    std::error_code ignored;
    m_path = platform::fromPath(std::filesystem::temp_directory_path(ignored) /
                                concat("orochi-", platform::randomDigits(), ".d"));
}

DependencyFile::~DependencyFile() {
    std::error_code ignored;
    std::filesystem::remove(platform::toPath(m_path), ignored);
}

bool DependencyFile::watchListedFiles(Prober& prober) const {
    const std::optional<std::string> rule = platform::readFile(m_path, kMaxSourceBytes);
    if (!rule) return false;
    std::string path;
    for (size_t i = 0; i <= rule->size(); ++i) {
        const char c = (*rule)[i];
        const char next = i < rule->size() ? (*rule)[i + 1] : '\0';
        if ((c == '\\' && (next == ' ' || next == '#')) || (c == '$' && next == '$')) {
            path += (*rule)[++i];
        } else if (static_cast<unsigned char>(c) > ' ') {
            path += c;
        } else {
            // Its own temporary files are gone by now.
            if (platform::isFile(path) && !contains(path, "orochi-host-")) prober.watch(path);
            path.clear();
        }
    }
    return true;
}

} // namespace orochi::compile
