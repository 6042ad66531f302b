// Holds the includes to the table in docs/internals/architecture.md, and the folders to one direction.
#include "../support/support.h"

#include <algorithm>
#include <map>
#include <set>

namespace orochi::test {
namespace {

namespace fs = std::filesystem;

using FolderGraph = std::map<std::string, std::set<std::string>>;

std::vector<std::string> linesOf(const fs::path& file) {
    return split(platform::readFile(platform::fromPath(file), size_t{1} << 24U).value_or(""), "\n");
}

class Layers : public testing::Test {
protected:
    Layers() {
        for (const char* top :
             {"Orochi", "ParallelPrimitives", "HostDevice", "Toolchain", "contrib", "UnitTest/simulator"})
            for (const fs::directory_entry& file : fs::recursive_directory_iterator(m_root / top))
                if (isAmong(file.path().extension().string(), " .h .cc .cpp ")) read(file.path());
    }

    const fs::path m_root = fs::canonical(platform::toPath(sourceFile("")));
    FolderGraph m_includes;

private:
    std::string folderOf(const fs::path& file) const {
        return file.lexically_normal().parent_path().lexically_relative(m_root).generic_string();
    }

    void read(const fs::path& file) {
        const std::string folder = folderOf(file), name = file.filename().string();
        // These have the packed text of files that are read here under their own names.
        if (name == "device_headers.gen.h" || name == "kernels.gen.h") return;
        const bool onlyLists = endsWith(name, ".cpp") && (folder == "Orochi" || folder == "ParallelPrimitives");
        std::set<std::string>& included = m_includes[folder];
        for (const std::string& line : linesOf(file)) {
            const std::vector<std::string> words = split(line, "# \"<>");
            const bool isInclude = line[0] == '#' && words.size() > 1 && words[0] == "include";
            if (onlyLists) {
                EXPECT_TRUE(isInclude || startsWith(line, "/*")) << file << " has " << line;
            }
            if (!isInclude || onlyLists) continue;
            // Only the first counts, as for a compiler. On Windows, "texture.h" also names a public header.
            for (const fs::path& found :
                 {file.parent_path() / words[1], m_root / words[1], m_root / "Orochi" / words[1]}) {
                if (!fs::is_regular_file(found)) continue;
                if (folderOf(found) != folder) included.insert(folderOf(found));
                break;
            }
        }
    }
};

TEST_F(Layers, IncludeOnlyWhatTheArchitectureAllows) {
    std::map<std::string, std::string> allowed;
    for (const std::string& line : linesOf(m_root / "docs/internals/architecture.md"))
        if (startsWith(line, "| `")) allowed[split(line, "|`").at(0)] = line.substr(line.rfind('|', line.size() - 2));
    // A folder with no row belongs to the nearest that has one, unless that is the public headers'.
    const auto layerOf = [&](const std::string& folder) {
        std::string layer = folder;
        while (allowed.count(layer) == 0 && contains(layer, "/")) layer.erase(layer.rfind('/'));
        return layer == "Orochi" ? folder : layer;
    };
    EXPECT_GT(m_includes.size(), 40U);
    for (const auto& [folder, others] : m_includes) {
        const std::string layer = layerOf(folder);
        if (layer == "UnitTest/simulator" || layer == "UnitTest") continue; // orosim and the tests
        ASSERT_EQ(allowed.count(layer), 1U) << folder << " has no row";
        for (const std::string& other : others) {
            const std::string name = layerOf(other).substr(layerOf(other).rfind('/') + 1);
            EXPECT_TRUE(layerOf(other) == layer || contains(allowed[layer], concat('`', name, '`')))
                << folder << " includes from " << other;
        }
    }
}

TEST_F(Layers, HaveNoCycle) {
    FolderGraph left = m_includes;
    const auto isLeft = [&](const std::string& folder) { return left.count(folder) != 0; };
    for (size_t before = 0; before != left.size();) {
        before = left.size();
        for (auto entry = left.begin(); entry != left.end();)
            entry =
                std::any_of(entry->second.begin(), entry->second.end(), isLeft) ? std::next(entry) : left.erase(entry);
    }
    EXPECT_EQ(left, FolderGraph()) << "each of these folders is in a cycle, or includes from one";
}

} // namespace
} // namespace orochi::test
