#include "dependency_file.h"

#include "../platform/text.h"

#include <random>

namespace orochi::compile {

DependencyFile::DependencyFile() {
    std::random_device random;
    std::error_code ignored;
    m_path = platform::fromPath(std::filesystem::temp_directory_path(ignored) /
                                concat("orochi-", hexadecimal(random(), 8), hexadecimal(random(), 8), ".d"));
}

DependencyFile::~DependencyFile() {
    std::error_code ignored;
    std::filesystem::remove(platform::toPath(m_path), ignored);
}

std::vector<std::string> DependencyFile::optionsFor(const Target& target) const {
    if (target.kind == Target::Kind::Host) return {"-MF", m_path};
    // hiprtc runs clang more than once, and its driver would not pass these on.
    return {"-Xclang",          "-dependency-file", "-Xclang", m_path,    "-Xclang",
            "-sys-header-deps", "-Xclang",          "-MT",     "-Xclang", "code"};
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
