// Compiled code on disk: one checksummed file an entry, written and then renamed. There are no locks, and any doubt
// is a miss.
#pragma once

#include "../job.h"
#include "bundle.h"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>

namespace orochi::compile {

struct CacheEntry {
    Image image;
    Probes probes; ///< it answers its manifest only while these hold
};

class DiskCache {
public:
    /// So that going back to an earlier version of a header is a hit too.
    static constexpr size_t kEntriesPerManifest = 4;

    struct Entry {
        std::string path;
        uint64_t size;
        std::filesystem::file_time_type lastUse;
    };

    /// With an empty name: ORO_CACHE_DIR, or else the user's cache folder.
    explicit DiskCache(const std::string& folder);

    /// Empty when the cache is off.
    const std::string& folder() const { return m_folder; }
    uint64_t capacity() const { return m_capacity; }

    std::optional<CacheEntry> find(const Manifest& manifest, const std::string& workingFolder) const;
    void store(const Manifest& manifest, const CacheEntry& entry) const;

    /// Why `find` has nothing, from the program's most recently used entry.
    std::string explainMiss(const Manifest& manifest, const std::string& workingFolder) const;

    /// Only files that this cache named, least recently used first.
    std::vector<Entry> entries() const;

    /// Removes entries until the rest fit in `bytes`, and what crashed writers left.
    void shrinkTo(uint64_t bytes) const;

private:
    std::string pathOf(const Manifest& manifest, size_t slot) const;
    std::string pathToFill(const Manifest& manifest) const;

    std::string m_folder;
    uint64_t m_capacity;
};

} // namespace orochi::compile
