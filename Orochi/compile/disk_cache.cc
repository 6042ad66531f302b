#include "disk_cache.h"

#include "../core/errors.h"
#include "../platform/files.h"
#include "../platform/hash.h"
#include "../platform/log.h"
#include "../platform/system.h"
#include "../platform/text.h"

#include <algorithm>
#include <atomic>
#include <charconv>

namespace orochi::compile {
namespace {

// An entry's name: 16 digits for the program's name, 32 for the manifest, and this.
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

// Gives the reason if the entry cannot be used.
std::string readEntry(Bundle& bundle, const std::string& path) {
    if (!platform::isOwnedByUser(path)) return "it belongs to another user";
    std::string error;
    const std::optional<std::string> bytes = platform::readFile(path, kMaxBundleBytes, &error);
    if (!bytes) return error;
    const KeepLastFailure keep;
    if (readBundle(bundle, *bytes) != oroSuccess) return lastFailure().message;
    return bundle.images.size() == 1 ? "" : "it is not one image";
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

std::string DiskCache::pathOf(const Manifest& manifest) const {
    return concat(m_folder, '/', programDigits(manifest), toText(digestOf(manifest.lines)), kEntrySuffix);
}

std::optional<Image> DiskCache::find(const Manifest& manifest) const {
    const std::string path = pathOf(manifest);
    Bundle bundle;
    if (m_folder.empty() || !readEntry(bundle, path).empty() || bundle.note != manifest.lines) return std::nullopt;
    std::error_code ignored;
    std::filesystem::last_write_time(platform::toPath(path), FileTime::clock::now(), ignored);
    return std::move(bundle.images.front());
}

void DiskCache::store(const Manifest& manifest, const Image& image) const {
    if (m_folder.empty()) return;
    const std::string bytes = writeBundle({manifest.lines, {image}});
    std::string error = "it is larger than the whole cache";
    platform::makePrivateFolder(m_folder);
    if (bytes.size() > m_capacity || !platform::writeFile(pathOf(manifest), bytes, &error))
        logLine(Log::Cache, concat(manifest.program, ": not stored in ", m_folder, ": ", error));
    // Examining every entry would slow each compile down as the cache fills. So the name, which is as good as random,
    // decides: about once for each thousandth of the capacity that is written.
    if (digestOf(manifest.lines)[0] % (m_capacity / 1024 + 1) <= bytes.size()) shrinkTo(m_capacity);
}

std::string DiskCache::explainMiss(const Manifest& manifest) const {
    if (m_folder.empty()) return "the disk cache is off";
    Bundle earlier;
    if (platform::exists(pathOf(manifest))) return "its entry cannot be used: " + readEntry(earlier, pathOf(manifest));
    for (const Entry& entry : entries())
        if (startsWith(platform::fileNameOf(entry.path), programDigits(manifest))) readEntry(earlier, entry.path);
    if (earlier.images.empty()) return concat(m_folder, " has no entry for it");
    std::map<std::string, std::string> before = valuesOf(earlier.note);
    std::vector<std::string> changes;
    for (const auto& [what, value] : valuesOf(manifest.lines)) {
        if (before[what] != value) changes.push_back(what);
        before.erase(what);
    }
    for (const auto& [what, value] : before) changes.push_back(what);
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
