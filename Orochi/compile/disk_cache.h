// Compiled code on disk: one checksummed file an entry, written and then renamed. There are no locks, and any doubt
// is a miss.
#pragma once

#include "bundle.h"

#include <cstdint>
#include <filesystem>
#include <optional>

namespace orochi::compile {

/// All that decides a program's code, as lines of "what<TAB>value".
struct Manifest {
    std::string program;
    std::string lines;
};

class DiskCache {
public:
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

    std::optional<Image> find(const Manifest& manifest) const;
    void store(const Manifest& manifest, const Image& image) const;

    /// Why `find` has nothing, from the program's most recently used entry.
    std::string explainMiss(const Manifest& manifest) const;

    /// Only files that this cache named, least recently used first.
    std::vector<Entry> entries() const;

    /// Removes entries until the rest fit in `bytes`, and what crashed writers left.
    void shrinkTo(uint64_t bytes) const;

private:
    std::string pathOf(const Manifest& manifest) const;

    std::string m_folder;
    uint64_t m_capacity;
};

} // namespace orochi::compile
