#include "header_search.h"

#include "../../platform/status.h"
#include "../../platform/system.h"
#include "../../platform/text.h"
#include "../../support/dependencies.h"
#include "../builtin_headers.h"
#include "../toolkit.h"

#include <algorithm>
#include <utility>

namespace orochi::compile {
namespace {

using Owner = Location::Owner;

std::string normalPath(const std::string& path) {
    std::string normal = platform::fromPath(platform::toPath(path).lexically_normal());
    std::replace(normal.begin(), normal.end(), '\\', '/');
    return normal;
}

/// Our headers that come before those of CCCL, and adapt it to the target.
constexpr std::string_view kCcclOverlay = "libraries/cccl/";

constexpr const char* kSystemFolders[] = {"/usr/local/include", "/usr/include"};

} // namespace

HeaderSearch::HeaderSearch(const Job& job, HeaderSet set, Prober& prober) : m_job(job), m_set(set), m_prober(prober) {
    using Kind = Place::Kind;
    for (const auto& [name, text] : job.description.headers) m_inMemory.try_emplace(normalPath(name), text);
    const auto add = [&](Kind kind, const std::vector<std::string>& folders) {
        for (const std::string& folder : folders) m_places.push_back({kind, folder});
    };
    const std::string mainFolder = platform::folderOf(job.description.path);
    const bool hasToolkit = set != HeaderSet::Plain && job.target.api() == ORO_API_CUDA;
    add(Kind::QuoteFolder, job.options.quoteFolders);
    add(Kind::Folder, job.options.folders);
    add(Kind::QuoteFolder, {mainFolder, ""});
    if (hasToolkit) add(Kind::EarlyToolkit, {""});
    add(Kind::BuiltIns, {""});
    add(Kind::Folder, job.variableFolders);
    if (hasToolkit) add(Kind::Toolkit, {""});
    if (set != HeaderSet::Plain) add(Kind::Libraries, {""}), add(Kind::Cccl, {""});
    if (set != HeaderSet::Plain && job.target.api() == ORO_API_HIP && !platform::kWindows)
        add(Kind::Folder, {std::begin(kSystemFolders), std::end(kSystemFolders)});
    add(Kind::Beside, job.options.lateFolders);
    add(Kind::Beside, {mainFolder});
}

std::optional<Location> HeaderSearch::findInMemory(const HeaderName& header, const Location& includer) const {
    if (m_inMemory.empty()) return std::nullopt;
    for (const std::string& key :
         {inFolder(header.isQuoted ? platform::folderOf(includer.path) : "", header.name), header.name})
        if (const auto given = m_inMemory.find(normalPath(key)); given != m_inMemory.end())
            return Location{Owner::User, given->first, given->second, {}, 0};
    return std::nullopt;
}

oroError_t HeaderSearch::findFile(std::optional<Location>& found, const std::string& path, Owner owner) {
    const Prober::File* file = nullptr;
    ORO_TRY(m_prober.read(file, path, owner != Owner::User));
    if (file) found = {owner, path, file->bytes, file->identity, 0};
    return oroSuccess;
}

oroError_t HeaderSearch::findInToolkit(std::optional<Location>& found, const std::string& name) {
    // Debian's toolkit shares a folder with the C library, which is not for a GPU.
    if (isStandardHeader(name) || startsWith(name, "sys/") || startsWith(name, "linux/")) return oroSuccess;
    if (!m_toolkit) m_toolkit = findToolkitHeaders(m_prober, m_job.toolkitRoots);
    for (size_t i = 0; i < m_toolkit->size() && !found; ++i)
        ORO_TRY(findFile(found, inFolder((*m_toolkit)[i], name), Owner::Toolkit));
    return oroSuccess;
}

oroError_t HeaderSearch::findInCccl(std::optional<Location>& found, const std::string& name) {
    if (!startsWith(name, "cuda/") && !startsWith(name, "nv/") && !startsWith(name, "thrust/")) return oroSuccess;
    if (!builtInText(concat(kCcclOverlay, "nv/target"))) return oroSuccess;
    if (!m_cccl) m_cccl = findCccl(m_job.ccclFolders, [&](const std::string& path) { return m_prober.watch(path); });
    return m_cccl->empty() ? oroSuccess : findFile(found, inFolder(*m_cccl, name), Owner::Cccl);
}

oroError_t HeaderSearch::findBuiltIn(std::optional<Location>& found, const std::string& path) {
    // Only a branch that is left out names another target's header.
    const char* const own = m_job.target.api() == ORO_API_CUDA       ? "target/nvidia"
                            : m_job.target.kind == Target::Kind::Amd ? "target/amd"
                                                                     : "target/host";
    for (const char* prefix : {"target/nvidia", "target/amd", "target/host"})
        if (startsWith(path, prefix) && !startsWith(path, own)) return oroSuccess;
    if (const std::string twin(m_job.target.api() == ORO_API_CUDA ? toolkitTwinOf(path) : ""); !twin.empty()) {
        for (size_t i = 0; i < m_job.options.folders.size() && !found; ++i)
            ORO_TRY(findFile(found, inFolder(m_job.options.folders[i], twin), Owner::User));
        if (!found && m_set == HeaderSet::ToolkitFirst) ORO_TRY(findInToolkit(found, twin));
    }
    if (const std::string* text = found ? nullptr : builtInText(path))
        found = {Owner::Orochi, concat(kBuiltInFolder, path), *text, {}, 0};
    return oroSuccess;
}

oroError_t HeaderSearch::findIn(std::optional<Location>& found, const Place& place, const HeaderName& header,
                                const Location& includer) {
    const std::string& name = header.name;
    const bool isForToolkit = includer.owner == Owner::Toolkit || includer.owner == Owner::Cccl;
    switch (place.kind) {
    case Place::Kind::QuoteFolder:
        if (!header.isQuoted || isForToolkit) return oroSuccess;
        break;
    case Place::Kind::Beside:
        if (isForToolkit || isStandardHeader(name)) return oroSuccess;
        break;
    case Place::Kind::EarlyToolkit:
        if (includer.owner != Owner::Toolkit && (m_set != HeaderSet::ToolkitFirst || !prefersToolkit(name)))
            return oroSuccess;
        return findInToolkit(found, name);
    case Place::Kind::Toolkit: return findInToolkit(found, name);
    case Place::Kind::Libraries: {
        const std::string path = libraryHeaderFor(name);
        return findBuiltIn(found, path.empty() ? concat(kCcclOverlay, name) : path);
    }
    case Place::Kind::Cccl: return findInCccl(found, name);
    case Place::Kind::BuiltIns:
        // It gathers the toolkit's own headers.
        if (name == "cub/cub.cuh") {
            if (m_job.target.api() == ORO_API_CUDA) ORO_TRY(findInToolkit(found, name));
            if (!std::exchange(found, std::nullopt)) return oroSuccess;
        }
        if (m_set == HeaderSet::Plain &&
            name != (m_job.target.api() == ORO_API_HIP ? "hip/hip_runtime.h" : "cuda_runtime.h"))
            return oroSuccess;
        return findBuiltIn(found, builtInFor(name));
    case Place::Kind::Folder: break;
    }
    return findFile(found, inFolder(place.folder, name), Owner::User);
}

oroError_t HeaderSearch::find(std::optional<Location>& found, const HeaderName& header, const Location& includer,
                              bool isNext) {
    found.reset();
    const std::string& name = header.name;
    if (includer.owner == Owner::Orochi && header.isQuoted)
        return findBuiltIn(found,
                           normalPath(inFolder(platform::folderOf(includer.path.substr(kBuiltInFolder.size())), name)));
    if (!isNext) found = findInMemory(header, includer);
    if (found) return oroSuccess;
    if (const std::string path = builtInFor(name); isPublicDeviceHeader(path)) return findBuiltIn(found, path);
    if (platform::isAbsolute(name)) return findFile(found, name, includer.owner);
    if (header.isQuoted && !isNext) {
        ORO_TRY(findFile(found, inFolder(platform::folderOf(includer.path), name), includer.owner));
        if (found) found->nextPlace = includer.nextPlace;
    }
    for (size_t i = isNext ? includer.nextPlace : 0; i < m_places.size() && !found; ++i) {
        ORO_TRY(findIn(found, m_places[i], header, includer));
        if (found && isNext && found->isFile() && found->identity == includer.identity) found.reset();
        if (found) found->nextPlace = i + 1;
    }
    // The compiler reports what it reads, and not where it looked first.
    if (!found && m_set == HeaderSet::Plain && m_job.target.api() == ORO_API_HIP && !platform::kWindows)
        for (const char* folder : kSystemFolders) m_prober.watch(inFolder(folder, name));
    return oroSuccess;
}

} // namespace orochi::compile
