// Holds the includes to the table in docs/architecture.md.
#include "../support/support.h"

#include <map>
#include <set>

namespace orochi::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> linesOf(const fs::path& file) {
    return split(platform::readFile(platform::fromPath(file), size_t{1} << 24U).value_or(""), "\n");
}

/// The project's files that a file includes, as paths from the root.
std::set<std::string> includesOf(const fs::path& root, const fs::path& file) {
    std::set<std::string> paths;
    for (const std::string& line : linesOf(file)) {
        if (!startsWith(line, "#include ")) continue;
        const std::string name = split(line, " \"<>").at(1);
        for (const fs::path& found : {file.parent_path() / name, root / name})
            if (fs::is_regular_file(found))
                paths.insert(found.lexically_normal().lexically_relative(root).generic_string());
    }
    return paths;
}

TEST(Layers, IncludeOnlyWhatTheArchitectureAllows) {
    const fs::path root = fs::canonical(platform::toPath(sourceFile("")));
    std::map<std::string, std::string> allowed;
    for (const std::string& line : linesOf(root / "docs/architecture.md"))
        if (startsWith(line, "| `")) allowed[split(line, "|`").at(0)] = line.substr(line.rfind('|', line.size() - 2));
    for (const fs::directory_entry& folder : fs::directory_iterator(root / "Orochi"))
        EXPECT_TRUE(!folder.is_directory() || allowed.count("Orochi/" + folder.path().filename().string()) != 0)
            << folder.path();
    for (const auto& [layer, others] : allowed) {
        for (const fs::directory_entry& file : fs::recursive_directory_iterator(root / layer)) {
            if (!file.is_regular_file() || contains(file.path().filename().string(), "headers.gen.")) continue;
            for (const std::string& path : includesOf(root, file.path())) {
                const std::string folder = path.substr(0, path.rfind('/'));
                EXPECT_TRUE(startsWith(path, layer + '/') || folder == "Orochi" || startsWith(path, "contrib/") ||
                            contains(others, concat('`', folder, '`')))
                    << file.path() << " includes " << path;
            }
        }
    }
}

} // namespace
} // namespace orochi::test
