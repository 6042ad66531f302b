#include "probes.h"

#include "../core/errors.h"
#include "../platform/text.h"

#include <algorithm>
#include <chrono>
#include <cstring>

namespace orochi::compile {
namespace {

constexpr size_t kMaxWatchedBytes = size_t{1} << 30U;

Digest stampOfFile(const platform::FileStatus& status) {
    const uint64_t fields[] = {status.device, status.index, status.size, static_cast<uint64_t>(status.modified),
                               static_cast<uint64_t>(status.changed)};
    return digestOf({reinterpret_cast<const char*>(fields), sizeof fields});
}

// No program can set a file's time of change, so it vouches for the content. But a second edit may fall within the
// same tick of the clock. And a file system that keeps whole seconds may be making the time up, which is good enough
// only for a file that nobody edits.
Digest stampThatVouches(const platform::FileStatus& status, bool isInstalled = false) {
    constexpr int64_t kSecond = 1000000000;
    const int64_t now =
        std::chrono::duration_cast<std::chrono::nanoseconds>(std::chrono::system_clock::now().time_since_epoch())
            .count();
    if ((status.changed % kSecond == 0 && !isInstalled) || now - status.changed < 2 * kSecond) return {};
    return stampOfFile(status);
}

// An unreadable file has a content too: one that any readable file differs from.
Digest contentOf(const std::string& path) {
    const std::optional<std::string> bytes = platform::readFile(path, kMaxWatchedBytes);
    return bytes ? digestOf(*bytes) : Digest{};
}

} // namespace

std::string inFolder(const std::string& folder, const std::string& name) {
    if (folder.empty() || platform::isAbsolute(name)) return name;
    return concat(folder, folder.back() == '/' ? "" : "/", name);
}

bool stillHolds(const Probe& probe, const std::string& workingFolder, Digest* newStamp) {
    const std::string path = inFolder(workingFolder, probe.path);
    const platform::FileStatus status = platform::statusOf(path);
    if (probe.kind == Probe::Kind::NoFolder) return !status.isFolder;
    if (probe.kind == Probe::Kind::NoFile || !status.isFile) return probe.kind == Probe::Kind::NoFile && !status.isFile;
    if (stampOfFile(status) == probe.stamp) return true;
    const Digest stamp = stampThatVouches(status);
    if (contentOf(path) != probe.content) return false;
    if (newStamp) *newStamp = stamp;
    return true;
}

bool allHold(const Probes& probes, const std::string& workingFolder) {
    return std::all_of(probes.begin(), probes.end(), [&](const Probe& p) { return stillHolds(p, workingFolder); });
}

std::string writeProbes(const Probes& probes) {
    std::string bytes;
    for (const Probe& probe : probes) {
        bytes += static_cast<char>(probe.kind);
        for (const Digest* digest : {&probe.content, &probe.stamp})
            bytes.append(reinterpret_cast<const char*>(digest->data()), sizeof *digest);
        bytes.append(probe.path).push_back('\0');
    }
    return bytes;
}

std::optional<Probes> readProbes(std::string_view bytes) {
    constexpr size_t kPathOffset = 1 + 2 * sizeof(Digest);
    Probes probes;
    while (!bytes.empty()) {
        const size_t end = bytes.find('\0', kPathOffset);
        if (end == std::string_view::npos) return std::nullopt;
        Probe& probe = probes.emplace_back();
        probe.kind = static_cast<Probe::Kind>(bytes[0]);
        std::memcpy(probe.content.data(), &bytes[1], sizeof(Digest));
        std::memcpy(probe.stamp.data(), &bytes[1 + sizeof(Digest)], sizeof(Digest));
        probe.path = bytes.substr(kPathOffset, end - kPathOffset);
        bytes.remove_prefix(end + 1);
    }
    return probes;
}

// One probe of a missing folder stands for every name that is looked for under it.
bool Prober::hasFolder(const std::string& path) {
    if (const auto known = m_folders.find(path); known != m_folders.end()) return known->second;
    const size_t slash = path.rfind('/');
    bool exists = platform::statusOf(inFolder(m_workingFolder, path)).isFolder;
    if (!exists && (slash == std::string::npos || slash == 0 || hasFolder(path.substr(0, slash))))
        m_probes.push_back({Probe::Kind::NoFolder, path});
    return m_folders[path] = exists;
}

std::optional<platform::FileStatus> Prober::findFile(const std::string& path) {
    constexpr size_t kLongestPath = 32768;
    if (path.size() > kLongestPath) return std::nullopt;
    // Windows resolves ".." without looking at the folder before it.
    const size_t slash = contains(path, "..") ? std::string::npos : path.rfind('/');
    if (slash != std::string::npos && slash != 0 && !hasFolder(path.substr(0, slash))) return std::nullopt;
    const platform::FileStatus status = platform::statusOf(inFolder(m_workingFolder, path));
    if (status.isFile) return status;
    m_probes.push_back({Probe::Kind::NoFile, path});
    return std::nullopt;
}

oroError_t Prober::read(const File*& file, const std::string& path, bool isInstalled) {
    const auto [slot, isNew] = m_files.try_emplace(path);
    if (const auto status = isNew ? findFile(path) : std::nullopt) {
        const Digest stamp =
            stampThatVouches(*status, isInstalled); // before reading, so that an edit in between changes it
        std::string error;
        std::optional<std::string> bytes =
            platform::readFile(inFolder(m_workingFolder, path), kMaxSourceBytes, &error, status->size);
        m_probes.push_back({Probe::Kind::File, path, bytes ? digestOf(*bytes) : Digest{}, stamp});
        if (!bytes) {
            m_files.erase(slot);
            return fail(oroErrorInvalidSource, concat("cannot read ", path, ": ", error));
        }
        slot->second = File{std::move(*bytes), {status->device, status->index}};
    }
    file = slot->second ? &*slot->second : nullptr;
    return oroSuccess;
}

bool Prober::watch(const std::string& path) {
    const auto [slot, isNew] = m_watched.try_emplace(path, false);
    if (const auto status = isNew ? findFile(path) : std::nullopt) {
        const Digest stamp = stampThatVouches(*status);
        m_probes.push_back({Probe::Kind::File, path, contentOf(inFolder(m_workingFolder, path)), stamp});
        slot->second = true;
    }
    return slot->second;
}

} // namespace orochi::compile
