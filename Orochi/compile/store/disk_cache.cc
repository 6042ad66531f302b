#include "disk_cache.h"

#include "../../core/errors.h"
#include "../../platform/files.h"
#include "../../platform/hash.h"
#include "../../platform/log.h"
#include "../../platform/system.h"
#include "../../platform/text.h"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <system_error>

namespace orochi::compile {
namespace {

// An entry's name: 16 digits for the program's name, 31 for the manifest, one for its slot, and this.
constexpr std::string_view kEntrySuffix = ".orocache";
constexpr size_t kProgramDigits = 16;
constexpr size_t kEntryDigits = 48;

using FileTime = std::filesystem::file_time_type;

void warnOnce(std::atomic<bool>& hasWarned, const std::string& message) {
    if (!hasWarned.exchange(true)) warn(message);
}

bool isCacheOn() {
    static std::atomic<bool> hasWarned{false};
    const std::string value = lowercase(platform::variable("ORO_CACHE"));
    if (value == "off" || value == "0") return false;
    if (!value.empty() && value != "on" && value != "1")
        warnOnce(hasWarned, concat("ORO_CACHE is \"", value, "\"; it must be on or off"));
    return true;
}

uint64_t readCapacity() {
    static std::atomic<bool> hasWarned{false};
    constexpr uint64_t kDefault = uint64_t{1} << 30U;
    const std::string value = lowercase(platform::variable("ORO_CACHE_SIZE"));
    if (value.empty()) return kDefault;
    uint32_t number = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
    const std::string_view unit = trim(end);
    const size_t power = unit.empty() ? std::string_view::npos : std::string_view("kmg").find(unit[0]);
    if (error == std::errc() && power != std::string_view::npos &&
        (unit.size() == 1 || unit.substr(1) == "b" || unit.substr(1) == "ib"))
        return uint64_t{number} << 10 * (power + 1);
    warnOnce(hasWarned, concat("ORO_CACHE_SIZE is \"", value, "\"; it must be a number with K, M or G, as in 500M"));
    return kDefault;
}

std::string programDigits(const Manifest& manifest) {
    return toText(digestOf(manifest.program)).substr(0, kProgramDigits);
}

// A note is the manifest, a zero byte and the probes. Gives the reason if the entry cannot be used.
std::string readEntry(CacheEntry& entry, std::string& manifestLines, const std::string& path) {
    if (!platform::isOwnedByUser(path)) return "it belongs to another user";
    std::string error;
    const std::optional<std::string> bytes = platform::readFile(path, kMaxBundleBytes, &error);
    if (!bytes) return error;
    const KeepLastFailure keep;
    Bundle bundle;
    if (readBundle(bundle, *bytes) != oroSuccess) return lastFailure().message;
    const size_t end = bundle.note.find('\0');
    std::optional<Probes> probes =
        end == std::string::npos ? std::nullopt : readProbes(std::string_view(bundle.note).substr(end + 1));
    if (bundle.images.size() != 1 || !probes) return "another release wrote it";
    manifestLines = bundle.note.substr(0, end);
    entry = {std::move(bundle.images.front()), std::move(*probes)};
    return "";
}

std::map<std::string, std::string> valuesOf(const std::string& lines) {
    std::map<std::string, std::string> values;
    for (const std::string& line : split(lines, "\n")) values[line.substr(0, line.find('\t'))] += line;
    return values;
}

} // namespace

DiskCache::DiskCache(const std::string& folder) : m_folder(folder), m_capacity(readCapacity()) {
    if (m_folder.empty()) m_folder = platform::variable("ORO_CACHE_DIR");
    if (const std::string parent = m_folder.empty() ? platform::userCacheFolder() : ""; !parent.empty())
        m_folder = parent + "/orochi";
    if (!isCacheOn()) m_folder.clear();
}

std::string DiskCache::pathOf(const Manifest& manifest, size_t slot) const {
    return concat(m_folder, '/', programDigits(manifest), toText(digestOf(manifest.lines)).substr(1), slot,
                  kEntrySuffix);
}

std::optional<CacheEntry> DiskCache::find(const Manifest& manifest, const std::string& workingFolder) const {
    for (size_t slot = 0; slot < kEntriesPerManifest && !m_folder.empty(); ++slot) {
        const std::string path = pathOf(manifest, slot);
        CacheEntry entry;
        if (std::string lines; !readEntry(entry, lines, path).empty() || lines != manifest.lines) continue;
        const auto holds = [&](Probe& probe) { return stillHolds(probe, workingFolder, &probe.stamp); };
        if (!std::all_of(entry.probes.begin(), entry.probes.end(), holds)) continue;
        std::error_code ignored;
        std::filesystem::last_write_time(platform::toPath(path), FileTime::clock::now(), ignored);
        return entry;
    }
    return std::nullopt;
}

// A free or damaged slot, else the least recently used.
std::string DiskCache::pathToFill(const Manifest& manifest) const {
    std::vector<std::pair<FileTime, std::string>> used;
    for (size_t slot = 0; slot < kEntriesPerManifest; ++slot) {
        std::string path = pathOf(manifest, slot);
        CacheEntry entry;
        if (std::string lines; !readEntry(entry, lines, path).empty()) return path;
        std::error_code ignored;
        used.emplace_back(std::filesystem::last_write_time(platform::toPath(path), ignored), path);
    }
    return std::min_element(used.begin(), used.end())->second;
}

void DiskCache::store(const Manifest& manifest, const CacheEntry& entry) const {
    if (m_folder.empty()) return;
    const std::string note = concat(manifest.lines, '\0', writeProbes(entry.probes));
    const std::string bytes = writeBundle({note, {entry.image}});
    std::string error = "it is larger than the whole cache";
    platform::makePrivateFolder(m_folder);
    if (bytes.size() > m_capacity || !platform::writeFile(pathToFill(manifest), bytes, &error))
        logLine(Log::Cache, concat(manifest.program, ": not stored in ", m_folder, ": ", error));
    // Examining every entry would slow each compile down as the cache fills. So the name, which is as good as random,
    // decides: about once for each thousandth of the capacity that is written.
    if (digestOf(note)[0] % (m_capacity / 1024 + 1) <= bytes.size()) shrinkTo(m_capacity);
}

std::string DiskCache::explainMiss(const Manifest& manifest, const std::string& workingFolder) const {
    if (m_folder.empty()) return "the disk cache is off";
    CacheEntry earlier;
    std::string lines;
    for (size_t slot = 0; slot < kEntriesPerManifest; ++slot)
        if (const std::string path = pathOf(manifest, slot); platform::exists(path))
            if (const std::string problem = readEntry(earlier, lines, path); !problem.empty())
                return "its entry cannot be used: " + problem;
    for (const Entry& entry : entries())
        if (startsWith(platform::fileNameOf(entry.path), programDigits(manifest)))
            readEntry(earlier, lines, entry.path);
    if (lines.empty()) return concat(m_folder, " has no entry for it");
    std::map<std::string, std::string> before = valuesOf(lines);
    std::vector<std::string> changes;
    for (const auto& [what, value] : valuesOf(manifest.lines)) {
        if (before[what] != value) changes.push_back(what);
        before.erase(what);
    }
    for (const auto& [what, value] : before) changes.push_back(what);
    for (const Probe& probe : earlier.probes)
        if (probe.path != manifest.program && !stillHolds(probe, workingFolder))
            changes.push_back(quoteForC(probe.path));
    return concat("changed since its last entry: ", join(changes, ", "));
}

std::vector<DiskCache::Entry> DiskCache::entries() const {
    std::vector<Entry> found;
    for (const std::string& name : m_folder.empty() ? std::vector<std::string>() : platform::listFolder(m_folder)) {
        if (name.find_first_not_of("0123456789abcdef") != kEntryDigits) continue;
        const std::string_view suffix = std::string_view(name).substr(kEntryDigits);
        if (suffix != kEntrySuffix && !startsWith(suffix, concat(kEntrySuffix, platform::kUnfinishedSuffix))) continue;
        const std::string path = concat(m_folder, '/', name);
        std::error_code error;
        const uint64_t size = std::filesystem::file_size(platform::toPath(path), error);
        if (!error) found.push_back({path, size, std::filesystem::last_write_time(platform::toPath(path), error)});
    }
    std::sort(found.begin(), found.end(), [](const Entry& a, const Entry& b) { return a.lastUse < b.lastUse; });
    return found;
}

void DiskCache::shrinkTo(uint64_t bytes) const {
    const std::vector<Entry> all = entries();
    uint64_t total = 0;
    for (const Entry& entry : all) total += entry.size;
    const FileTime longAgo = FileTime::clock::now() - std::chrono::hours(1);
    for (const Entry& entry : all) {
        const bool isAbandoned = !endsWith(entry.path, kEntrySuffix) && entry.lastUse < longAgo;
        std::error_code ignored;
        if (total <= bytes && !isAbandoned && bytes != 0) continue;
        std::filesystem::remove(platform::toPath(entry.path), ignored);
        total -= entry.size;
    }
}

} // namespace orochi::compile
