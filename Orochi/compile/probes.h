// What a compile saw of the file system, so that a later one can tell whether it would see the same.
#pragma once

#include "../Orochi.h"
#include "../platform/files.h"
#include "../platform/hash.h"

#include <unordered_map>

namespace orochi::compile {

constexpr size_t kMaxSourceBytes = size_t{64} << 20U;

/// A path that was looked at, and what was there.
struct Probe {
    enum class Kind : char { File = 'f', NoFile = 'n', NoFolder = 'd' };
    Kind kind = Kind::NoFile;
    std::string path; ///< may be relative to the working folder
    Digest content{};
    Digest stamp{}; ///< of the file's identity, size and times; zero if those cannot vouch for its content
};

using Probes = std::vector<Probe>;

/// `name` in `folder`. An absolute name, or an empty folder, leaves it as it is.
std::string inFolder(const std::string& folder, const std::string& name);

/// Reads a file only if its stamp has changed. `newStamp` receives the stamp to use from now on.
bool stillHolds(const Probe& probe, const std::string& workingFolder, Digest* newStamp = nullptr);
bool allHold(const Probes& probes, const std::string& workingFolder);

std::string writeProbes(const Probes& probes);
std::optional<Probes> readProbes(std::string_view bytes);

/// Reads each path once, and records all that it was asked.
class Prober {
public:
    struct File {
        std::string bytes;
        std::pair<uint64_t, uint64_t> identity; ///< equal for two paths of one file
    };

    explicit Prober(std::string workingFolder) : m_workingFolder(std::move(workingFolder)) {}

    /// Gives null if there is no such file. It is a failure if there is one that cannot be read.
    /// An installed file, such as the toolkit's, is taken to be unchanged on less evidence.
    oroError_t read(const File*& file, const std::string& path, bool isInstalled = false);

    /// Records a file that the compiler reads by itself, whatever its size.
    bool watch(const std::string& path);

    const std::string& workingFolder() const { return m_workingFolder; }
    const Probes& probes() const { return m_probes; }

private:
    bool hasFolder(const std::string& path);
    std::optional<platform::FileStatus> findFile(const std::string& path);

    std::string m_workingFolder;
    Probes m_probes;
    std::unordered_map<std::string, std::optional<File>> m_files;
    std::unordered_map<std::string, bool> m_folders, m_watched;
};

} // namespace orochi::compile
