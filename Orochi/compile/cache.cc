#include "cache.h"

#include "../core/common.gen.h"
#include "../core/errors.h"
#include "../platform/log.h"
#include "../platform/text.h"
#include "disk_cache.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>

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

class MemoryCache {
public:
    /// The image, or else null and the duty to call `finish`. Waits while another thread has that duty.
    SharedImage findOrClaim(const Digest& key) {
        std::unique_lock<std::mutex> lock(m_mutex);
        while (true) {
            const auto [slot, isNew] = m_slots.try_emplace(key);
            slot->second.lastUse = ++m_clock;
            if (isNew || slot->second.image) return slot->second.image;
            m_finished.wait(lock);
        }
    }

    /// A failure is not kept: each waiting thread tries for itself, and gets its own message.
    void finish(const Digest& key, const SharedImage& image) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        if (image) {
            m_slots[key].image = image;
            m_bytes += image->code.size();
        } else {
            m_slots.erase(key);
        }
        while (m_bytes > kCapacity) {
            const auto oldest = std::min_element(m_slots.begin(), m_slots.end(), [](const auto& a, const auto& b) {
                return std::pair(!a.second.image, a.second.lastUse) < std::pair(!b.second.image, b.second.lastUse);
            });
            m_bytes -= oldest->second.image->code.size();
            m_slots.erase(oldest);
        }
        m_finished.notify_all();
    }

private:
    static constexpr size_t kCapacity = size_t{128} << 20U;

    struct Slot {
        SharedImage image;
        uint64_t lastUse = 0;
    };

    std::mutex m_mutex;
    std::condition_variable m_finished;
    std::map<Digest, Slot> m_slots;
    uint64_t m_clock = 0;
    size_t m_bytes = 0;
};

// However a compile ends, the threads that wait for it must go on.
struct Claim {
    MemoryCache& memory;
    const Digest& key;
    const SharedImage& image;

    ~Claim() { memory.finish(key, image); }
};

oroError_t describeCompiler(std::string& line, const Job& job) {
    std::string identity(oroGetCompilerIdentity(job.target.api(), nullptr, 0), '\0');
    if (identity.empty() || oroGetCompilerIdentity(job.target.api(), identity.data(), identity.size()) == 0)
        return lastFailure().error;
    identity.pop_back();
    line = concat("the compiler\t", quoteForC(identity), '\n');
    return oroSuccess;
}

oroError_t describeJob(Manifest& manifest, const Job& job) {
    manifest = {job.sources.files.front().origin, ""};
    const auto add = [&](const std::string& what, const std::string& value) {
        manifest.lines += concat(what, '\t', quoteForC(value), '\n');
    };
    ORO_TRY(describeCompiler(manifest.lines, job));
    add("the target", concat(job.target.name, job.product == Product::Bitcode ? " bitcode" : "",
                             job.product == Product::ExactTarget ? " exactly" : ""));
    for (const std::string& option : job.sources.options) add("the options", option);
    for (const std::string& expression : job.nameExpressions) add("the name expressions", expression);
    for (const SourceFile& file : job.sources.files) add(quoteForC(file.origin), toText(digestOf(file.text)));
    return oroSuccess;
}

oroError_t compileShared(SharedImage& image, const Job& job) {
    Image compiled;
    const oroError_t error = compileImage(compiled, job);
    setCompileLog(compiled.log);
    if (error == oroSuccess) image = std::make_shared<const Image>(std::move(compiled));
    return error;
}

oroError_t loadOrCompile(SharedImage& image, const Job& job, Manifest manifest) {
    if (!job.usesDisk) return compileShared(image, job);
    const DiskCache disk(job.cacheDirectory);
    std::optional<Image> stored = disk.find(manifest);
    if (!stored) {
        // So far the compiler may only have been located. The one that loads is the one that counts.
        const oroCompilerInfo* compiler = nullptr;
        ORO_TRY(oroGetCompilerInfo(job.target.api(), &compiler));
        std::string loaded;
        ORO_TRY(describeCompiler(loaded, job));
        if (!startsWith(manifest.lines, loaded)) {
            ORO_TRY(describeJob(manifest, job));
            stored = disk.find(manifest);
        }
    }
    if (isLogged(Log::Cache))
        logLine(Log::Cache, concat(manifest.program, stored ? ": found in " + disk.folder()
                                                            : ": compiling; " + disk.explainMiss(manifest)));
    if (stored) {
        image = std::make_shared<const Image>(std::move(*stored));
        return oroSuccess;
    }
    ORO_TRY(compileShared(image, job));
    disk.store(manifest, *image);
    return oroSuccess;
}

} // namespace

void setCompileLog(std::string_view log) {
    if (!threadLog && log.empty()) return;
    static thread_local const ThreadLogOwner owner;
    if (!threadLog) threadLog = new std::string;
    *threadLog = log;
}

oroError_t obtainImage(SharedImage& image, const Job& job) {
    image = nullptr;
    if (!job.sources.uncertainty.empty()) {
        logLine(Log::Cache, concat(job.sources.files.front().origin, ": compiling, and never cached, because of ",
                                   job.sources.uncertainty));
        return compileShared(image, job);
    }
    Manifest manifest;
    ORO_TRY(describeJob(manifest, job));
    const Digest key = digestOf(job.usesDisk ? job.cacheDirectory : "\n", digestOf(manifest.lines));
    MemoryCache& memory = immortal<MemoryCache>();
    image = memory.findOrClaim(key);
    if (!image) {
        const Claim claim = {memory, key, image};
        ORO_TRY(loadOrCompile(image, job, manifest));
    }
    setCompileLog(image->log);
    return oroSuccess;
}

} // namespace orochi::compile

const char* orochi::common::GetCompileLog() { return compile::threadLog ? compile::threadLog->c_str() : ""; }
