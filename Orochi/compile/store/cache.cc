#include "cache.h"

#include "../../core/common.gen.h"
#include "../../core/errors.h"
#include "../../platform/log.h"
#include "../../platform/text.h"
#include "../compilers/compilation.h"
#include "single_flight.h"

#include <algorithm>

namespace orochi::compile {
namespace {

// A pointer, because a thread's objects are destroyed before the globals whose destructors may still compile.
ORO_THREAD_LOCAL std::string* threadLog;

struct ThreadLogOwner {
    ~ThreadLogOwner() {
        delete threadLog;
        threadLog = nullptr;
    }
};

using SharedEntry = std::shared_ptr<const CacheEntry>;

class MemoryCache {
public:
    SingleFlight flights;

    SharedEntry find(const Digest& key, const std::string& workingFolder) {
        std::unique_lock<std::mutex> lock(m_mutex);
        std::vector<SharedEntry> candidates;
        for (auto [slot, end] = m_slots.equal_range(key); slot != end; ++slot) {
            slot->second.lastUse = ++m_clock;
            candidates.push_back(slot->second.entry);
        }
        lock.unlock();
        const auto found = std::find_if(candidates.rbegin(), candidates.rend(), [&](const SharedEntry& entry) {
            return allHold(entry->probes, workingFolder);
        });
        return found == candidates.rend() ? nullptr : *found;
    }

    void add(const Digest& key, const SharedEntry& entry) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        if (m_slots.count(key) == DiskCache::kEntriesPerManifest) remove(m_slots.lower_bound(key));
        m_slots.emplace(key, Slot{entry, ++m_clock});
        for (m_bytes += sizeOf(*entry); m_bytes > kCapacity;)
            remove(std::min_element(m_slots.begin(), m_slots.end(),
                                    [](const auto& a, const auto& b) { return a.second.lastUse < b.second.lastUse; }));
    }

private:
    static constexpr size_t kCapacity = size_t{128} << 20U;

    struct Slot {
        SharedEntry entry;
        uint64_t lastUse;
    };

    static size_t sizeOf(const CacheEntry& entry) {
        return entry.image.code.size() + entry.probes.size() * 2 * sizeof(Probe);
    }

    void remove(std::multimap<Digest, Slot>::iterator slot) {
        m_bytes -= sizeOf(*slot->second.entry);
        m_slots.erase(slot);
    }

    std::mutex m_mutex;
    std::multimap<Digest, Slot> m_slots;
    uint64_t m_clock = 0;
    size_t m_bytes = 0;
};

/// The one route from a manifest to code. A failure is not kept: each thread tries for itself, and gets its message.
class Lookup {
public:
    Lookup(Manifest manifest, const Description& description)
        : m_manifest(std::move(manifest)), m_description(description),
          m_usesDisk((description.flags & oroCompileNoDiskCache) == 0),
          m_key(digestOf(m_usesDisk ? description.cacheDirectory : "\n", digestOf(m_manifest.lines))),
          m_turn(immortal<MemoryCache>().flights, m_key) {}

    const Manifest& manifest() const { return m_manifest; }

    SharedEntry find() {
        if (SharedEntry entry = immortal<MemoryCache>().find(m_key, m_description.workingFolder)) return entry;
        std::optional<CacheEntry> stored =
            m_usesDisk ? disk().find(m_manifest, m_description.workingFolder) : std::nullopt;
        if (!stored) return nullptr;
        if (isLogged(Log::Cache)) logLine(Log::Cache, concat(m_manifest.program, ": found in ", disk().folder()));
        return remember(std::move(*stored));
    }

    void explainMiss() const {
        if (m_usesDisk && isLogged(Log::Cache))
            logLine(Log::Cache, concat(m_manifest.program, ": compiling; ",
                                       disk().explainMiss(m_manifest, m_description.workingFolder)));
    }

    SharedEntry store(CacheEntry entry) {
        if (m_usesDisk) disk().store(m_manifest, entry);
        return remember(std::move(entry));
    }

private:
    DiskCache disk() const {
        const std::string& folder = m_description.cacheDirectory;
        return DiskCache(folder.empty() ? folder : inFolder(m_description.workingFolder, folder));
    }

    SharedEntry remember(CacheEntry entry) {
        SharedEntry shared = std::make_shared<const CacheEntry>(std::move(entry));
        immortal<MemoryCache>().add(m_key, shared);
        return shared;
    }

    Manifest m_manifest;
    const Description& m_description;
    bool m_usesDisk;
    Digest m_key;
    SingleFlight::Turn m_turn;
};

oroError_t compileEntry(SharedEntry& entry, Lookup& lookup, const Job& job, Probes* probes) {
    lookup.explainMiss();
    Compilation compilation;
    const oroError_t error = compileJob(compilation, job);
    setCompileLog(compilation.log);
    if (probes) *probes = compilation.probes;
    ORO_TRY(error);
    CacheEntry made = {{}, std::move(compilation.probes)};
    made.image.log = std::move(compilation.log);
    made.image.loweredNames = std::move(compilation.signatures);
    ORO_TRY(readImage(made.image, compilation.program.get(), job));
    if (compilation.whyUncached.empty()) {
        entry = lookup.store(std::move(made));
    } else {
        logLine(Log::Cache, concat(job.description.path, ": not cached, because ", compilation.whyUncached));
        entry = std::make_shared<const CacheEntry>(std::move(made));
    }
    return oroSuccess;
}

} // namespace

void setCompileLog(std::string_view log) {
    if (!threadLog && log.empty()) return;
    static thread_local const ThreadLogOwner owner;
    if (!threadLog) threadLog = new std::string;
    *threadLog = log;
}

oroError_t obtainImage(SharedImage& image, const Job& job, Probes* probes) {
    image = nullptr;
    Manifest manifest;
    ORO_TRY(describeJob(manifest, job));
    std::optional<Lookup> lookup(std::in_place, manifest, job.description);
    SharedEntry entry = lookup->find();
    if (!entry) {
        // So far the compiler may only have been located. The one that loads is the one that counts.
        const oroCompilerInfo* compiler = nullptr;
        ORO_TRY(oroGetCompilerInfo(job.target.api(), &compiler));
        ORO_TRY(describeJob(manifest, job));
        if (manifest.lines != lookup->manifest().lines) entry = lookup.emplace(manifest, job.description).find();
    }
    if (!entry) ORO_TRY(compileEntry(entry, *lookup, job, probes));
    if (probes) *probes = entry->probes;
    image = SharedImage(entry, &entry->image);
    setCompileLog(image->log);
    return oroSuccess;
}

oroError_t obtainMadeImage(SharedImage& image, const Manifest& manifest, const Description& description,
                           FunctionRef<oroError_t(Image&)> make) {
    Lookup lookup(manifest, description);
    SharedEntry entry = lookup.find();
    if (!entry) {
        lookup.explainMiss();
        CacheEntry made;
        ORO_TRY(make(made.image));
        entry = lookup.store(std::move(made));
    }
    image = SharedImage(entry, &entry->image);
    return oroSuccess;
}

} // namespace orochi::compile

const char* orochi::common::GetCompileLog() { return compile::threadLog ? compile::threadLog->c_str() : ""; }
