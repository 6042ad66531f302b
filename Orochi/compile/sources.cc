#include "sources.h"

#include "../core/errors.h"
#include "../platform/files.h"
#include "../platform/system.h"
#include "../platform/text.h"
#include "device_header.gen.h"
#include "encoding.h"
#include "scanner.h"

#include <algorithm>
#include <deque>
#include <map>

namespace orochi::compile {
namespace {

// These count as part of the compiler, wherever it finds them.
bool isCompilersOwn(const std::string& name) {
    constexpr std::string_view kStandard =
        " assert.h complex.h ctype.h errno.h fenv.h float.h inttypes.h limits.h locale.h "
        "math.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h time.h wchar.h ";
    return contains(kStandard, concat(' ', name, ' ')) || startsWith(name, "hip/") || startsWith(name, "sys/");
}

std::string normalPath(const std::string& path) {
    std::string normal = platform::fromPath(platform::toPath(path).lexically_normal());
    std::replace(normal.begin(), normal.end(), '\\', '/');
    return normal;
}

std::string inFolder(const std::string& folder, const std::string& name) {
    return folder.empty() || platform::isAbsolute(name) ? name : concat(folder, '/', name);
}

class Gatherer {
public:
    Gatherer(Sources& sources, const oroProgramDesc& desc, const Target& target)
        : m_out(sources), m_desc(desc), m_target(target) {}

    oroError_t run() {
        const std::string preamble = readOptions();
        for (size_t i = 0; i < m_desc.headerCount; ++i)
            m_inMemory.try_emplace(normalPath(m_desc.headerNames[i]), m_desc.headers[i]);
        const std::string path = m_desc.path && *m_desc.path != '\0' ? m_desc.path : "kernel.cu";
        if (m_desc.source) {
            const std::string_view source(
                m_desc.source, m_desc.sourceSize != 0 ? m_desc.sourceSize : std::string_view(m_desc.source).size());
            ORO_TRY(add(path, source, 0, false));
        } else {
            size_t index = 0;
            ORO_TRY(addFromDisk(index, path, 0));
            if (index == kMissing)
                return fail(oroErrorFileNotFound, concat("cannot read ", path, ": there is no such file"));
        }
        m_files.front().preamble = preamble;
        // Breadth first, so that depth is the length of the shortest chain.
        for (size_t i = 0; i < m_files.size(); ++i) ORO_TRY(resolveIncludes(m_files[i]));
        m_out.uncertainty.empty() ? emitResolved() : emitAsWritten();
        return oroSuccess;
    }

private:
    static constexpr size_t kMissing = ~size_t{0};

    struct File {
        std::string origin, text, preamble;
        size_t depth;
        bool isOnDisk, needsDecoding;
        std::vector<std::pair<Include, size_t>> includes;
    };

    std::string readOptions() {
        std::string preamble;
        for (size_t i = 0; i < m_desc.optionCount; ++i) {
            const std::string_view option = trim(m_desc.options[i]);
            const auto valueOf = [&](std::initializer_list<std::string_view> spellings) -> std::optional<std::string> {
                for (const std::string_view spelling : spellings) {
                    if (!startsWith(option, spelling)) continue;
                    std::string_view value = trim(option.substr(spelling.size()));
                    if (startsWith(value, "=")) value.remove_prefix(1);
                    if (value.empty() && i + 1 < m_desc.optionCount) value = m_desc.options[++i];
                    const bool isQuoted = value.size() > 1 && value.front() == '"' && value.back() == '"';
                    return std::string(isQuoted ? value.substr(1, value.size() - 2) : value);
                }
                return std::nullopt;
            };
            if (startsWith(option, "@") || startsWith(option, "-iquote") || startsWith(option, "-idirafter") ||
                startsWith(option, "-imacros") || startsWith(option, "-include-pch") ||
                contains(option, "__has_include"))
                m_out.uncertainty = concat("it has the option ", option);
            if (const auto folder = valueOf({"--include-path", "-isystem", "-I"}))
                m_folders.push_back(*folder);
            else if (const auto header =
                         startsWith(option, "-include-pch") ? std::nullopt : valueOf({"--pre-include", "-include"}))
                preamble += concat("#include \"", *header, "\"\n");
            else if (!option.empty())
                m_out.options.emplace_back(option);
        }
        return preamble;
    }

    oroError_t add(const std::string& origin, std::string_view bytes, size_t depth, bool isOnDisk) {
        m_totalBytes += bytes.size();
        if (bytes.size() > kMaxSourceBytes || m_totalBytes > kMaxTotalSourceBytes)
            return fail(oroErrorInvalidSource,
                        concat(origin, " passes the limit of 64 MiB a file or 256 MiB a program"));
        if (m_files.size() > kMaxHeaderCount || depth > kMaxIncludeDepth)
            return fail(oroErrorInvalidSource, concat(origin, " passes the limit of ", kMaxHeaderCount,
                                                      " headers, nested ", kMaxIncludeDepth, " deep"));
        std::optional<std::string> text = decodeSource(bytes);
        if (!text) return fail(oroErrorInvalidSource, concat(origin, " is not text: it has a zero byte"));
        const bool needsDecoding = text->size() != bytes.size();
        m_files.push_back({origin, std::move(*text), "", depth, isOnDisk, needsDecoding, {}});
        return oroSuccess;
    }

    oroError_t addFromDisk(size_t& index, const std::string& path, size_t depth) {
        const auto [probed, isNew] = m_byPath.try_emplace(path, kMissing);
        index = probed->second;
        if (!isNew) return oroSuccess;
        Probe& probe = m_out.probes.emplace_back(Probe{path, std::nullopt});
        std::string error;
        const std::optional<std::string> bytes = platform::readFile(path, kMaxSourceBytes, &error);
        if (!bytes && !platform::isFile(path)) return oroSuccess;
        if (!bytes) return fail(oroErrorInvalidSource, concat("cannot read ", path, ": ", error));
        probe.content = digestOf(*bytes);
        // One file under two names must stay one, for #pragma once.
        for (auto [twin, end] = m_byContent.equal_range(*probe.content); twin != end; ++twin) {
            if (platform::realPath(m_files[twin->second].origin) != platform::realPath(path)) continue;
            index = probed->second = twin->second;
            return oroSuccess;
        }
        index = probed->second = m_files.size();
        m_byContent.emplace(*probe.content, index);
        return add(path, *bytes, depth, true);
    }

    oroError_t addFromMemory(size_t& index, const std::string& name, std::string_view text, size_t depth) {
        const auto [known, isNew] = m_byMemoryName.try_emplace(name, m_files.size());
        index = known->second;
        return isNew ? add(name, text, depth, false) : oroSuccess;
    }

    std::vector<std::string> foldersFor(const Include& include, const File& includer) const {
        std::vector<std::string> folders = m_folders;
        if (include.isQuoted) {
            folders.insert(folders.begin(), platform::folderOf(includer.origin));
            folders.push_back(platform::folderOf(m_files.front().origin));
        }
        // Where hiprtc and the host's compiler look by themselves.
        if (m_target.api() != ORO_API_HIP || isCompilersOwn(include.name)) return folders;
        for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH"})
            for (std::string& folder : platform::foldersInVariable(variable)) folders.push_back(std::move(folder));
        if (!platform::kWindows) folders.insert(folders.end(), {"/usr/local/include", "/usr/include"});
        return folders;
    }

    oroError_t resolve(size_t& index, const Include& include, const File& includer) {
        const size_t depth = includer.depth + 1;
        std::string name = include.name;
        std::replace(name.begin(), name.end(), '\\', '/'); // as written on Windows
        if (!m_inMemory.empty()) {
            for (const std::string& key :
                 {inFolder(include.isQuoted ? platform::folderOf(includer.origin) : "", name), name})
                if (const auto given = m_inMemory.find(normalPath(key)); given != m_inMemory.end())
                    return addFromMemory(index, given->first, given->second, depth);
        }
        if (name == "OrochiDevice.h" || name == "Orochi/OrochiDevice.h")
            return addFromMemory(index, "OrochiDevice.h", deviceHeader(), depth);
        index = kMissing;
        for (const std::string& folder : foldersFor(include, includer)) {
            ORO_TRY(addFromDisk(index, inFolder(folder, name), depth));
            if (index != kMissing) return oroSuccess;
        }
        if (platform::isAbsolute(name)) return addFromDisk(index, name, depth);
        // What these declare is built into the compilers, which do not know the names.
        const bool isBuiltIn = name == (m_target.api() == ORO_API_HIP ? "hip/hip_runtime.h" : "cuda_runtime.h");
        return isBuiltIn ? addFromMemory(index, name, "\n", depth) : oroSuccess;
    }

    oroError_t resolveIncludes(File& file) {
        file.text = concat(file.preamble, "#line 1 ", quoteForC(file.origin), '\n', file.text, '\n');
        Scan scan = scanIncludes(file.text);
        if (m_out.uncertainty.empty() && !scan.uncertainty.empty())
            m_out.uncertainty = concat(file.origin, ": ", scan.uncertainty);
        for (Include& include : scan.includes) {
            size_t index = kMissing;
            ORO_TRY(resolve(index, include, file));
            if (index != kMissing) file.includes.emplace_back(std::move(include), index);
        }
        return oroSuccess;
    }

    static std::string deviceHeader() {
        std::string text;
        for (const auto& piece : kOroDeviceHeader) text += piece[1];
        return text;
    }

    // hiprtc writes each header to a file of this name.
    static std::string flatName(size_t index) {
        return index == 0 ? "oro_kernel.cu" : concat("oro_header_", index, ".h");
    }

    // Every include that was found now names its header outright, so no search can disagree with ours.
    void emitResolved() {
        for (const File& file : m_files) {
            std::string text;
            size_t copied = 0;
            for (const auto& [include, index] : file.includes) {
                text.append(file.text, copied, include.begin - copied);
                for (size_t at = include.begin; at < include.end; ++at) text += file.text[at] == '\n' ? "\\\n" : "";
                text += concat('"', index == 0 ? "oro_kernel_again.h" : flatName(index), '"');
                m_includesItself |= index == 0;
                copied = include.end;
            }
            m_out.files.push_back({flatName(m_out.files.size()), file.origin, text.append(file.text, copied)});
        }
        if (m_includesItself)
            m_out.files.push_back({"oro_kernel_again.h", m_files.front().origin, m_out.files.front().text});
    }

    // The compiler searches. It is given only the headers that it cannot find, or could not read.
    void emitAsWritten() {
        std::map<std::string, size_t> given;
        for (const File& file : m_files)
            for (const auto& [include, index] : file.includes)
                if ((!m_files[index].isOnDisk || m_files[index].needsDecoding) && !contains(include.name, "..") &&
                    !platform::isAbsolute(include.name))
                    given.try_emplace(include.name, index);
        m_out.files.push_back({flatName(0), m_files.front().origin, m_files.front().text});
        for (const auto& [name, index] : given)
            m_out.files.push_back({name, m_files[index].origin, m_files[index].text});
        for (const auto& [name, text] : m_inMemory)
            if (given.count(name) == 0) m_out.files.push_back({name, name, decodeSource(text).value_or("") + '\n'});
        m_folders.insert(m_folders.begin(), platform::folderOf(platform::absolutePath(m_files.front().origin)));
        for (const std::string& folder : m_folders) m_out.options.push_back("-I" + folder);
    }

    Sources& m_out;
    const oroProgramDesc& m_desc;
    const Target& m_target;
    std::vector<std::string> m_folders;
    std::map<std::string, std::string_view> m_inMemory;
    std::map<std::string, size_t> m_byPath, m_byMemoryName;
    std::multimap<Digest, size_t> m_byContent;
    std::deque<File> m_files;
    size_t m_totalBytes = 0;
    bool m_includesItself = false;
};

} // namespace

bool Probe::stillHolds() const {
    if (!content) return !platform::isFile(path);
    const std::optional<std::string> bytes = platform::readFile(path, kMaxSourceBytes);
    return bytes && digestOf(*bytes) == *content;
}

oroError_t checkDescription(const oroProgramDesc& desc) {
    constexpr unsigned kFlags =
        oroCompileFastMath | oroCompileLineInfo | oroCompileBufferedPrintf | oroCompileNoDiskCache;
    if (desc.structSize != sizeof desc)
        return fail(oroErrorInvalidValue,
                    concat("structSize is ", desc.structSize, "; start from ORO_PROGRAM_DESC_INIT"));
    if (!desc.source && !desc.path) return fail(oroErrorInvalidValue, "a program needs a source or a path");
    if ((desc.flags & ~kFlags) != 0)
        return fail(oroErrorInvalidValue, concat(desc.flags, " is not a mask of oroCompileFlags"));
    const auto checkList = [](const char* name, const char* const* list, size_t count) {
        for (size_t i = 0; i < count; ++i)
            if (!list || !list[i]) return fail(oroErrorInvalidValue, concat(name, '[', i, "] is null"));
        return oroSuccess;
    };
    ORO_TRY(checkList("options", desc.options, desc.optionCount));
    ORO_TRY(checkList("headers", desc.headers, desc.headerCount));
    ORO_TRY(checkList("headerNames", desc.headerNames, desc.headerCount));
    return checkList("nameExpressions", desc.nameExpressions, desc.nameExpressionCount);
}

oroError_t gatherSources(Sources& sources, const oroProgramDesc& desc, const Target& target) {
    ORO_TRY(checkDescription(desc));
    return Gatherer(sources, desc, target).run();
}

} // namespace orochi::compile
