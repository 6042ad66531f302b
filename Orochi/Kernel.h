// Programs compiled through the cache or loaded from a bundle, and typed launches of their kernels.
#pragma once

#include "Launch.h"
#include "OrochiExit.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string_view>

namespace Oro {

/// What a program is compiled with. Set the members by name: later releases may add some.
struct CompileOptions {
    std::vector<std::string> options;           ///< in the vendor's spelling; -I and -D work everywhere
    std::map<std::string, std::string> headers; ///< text by include name
    std::vector<std::string> nameExpressions;   ///< such as "scale<float>"
    unsigned flags = 0;                         ///< oroCompileFlags
    std::string name;                           ///< a source string's name in messages
    std::string cacheDirectory;                 ///< empty for the default
};

namespace detail {

inline const bool watchesExit = watchExit();

inline std::string utf8(const std::filesystem::path& path) {
    const auto text = path.u8string(); // its type changes in C++20
    return {text.begin(), text.end()};
}

inline std::filesystem::path fromUtf8(std::string_view text) {
#ifdef __cpp_lib_char8_t
    return std::u8string(text.begin(), text.end());
#else
    return std::filesystem::u8path(text);
#endif
}

/// An oroProgramDesc that points into its arguments.
class Description {
public:
    Description(std::optional<std::string_view> source, const std::string& path, const CompileOptions& from) {
        m_texts.reserve(from.options.size() + from.nameExpressions.size() + 2 * from.headers.size());
        for (const std::string& option : from.options) m_texts.push_back(option.c_str());
        for (const std::string& expression : from.nameExpressions) m_texts.push_back(expression.c_str());
        for (const auto& header : from.headers) m_texts.push_back(header.first.c_str());
        for (const auto& header : from.headers) m_texts.push_back(header.second.c_str());

        if (source) m_desc.source = source->empty() ? "" : source->data();
        m_desc.sourceSize = source ? source->size() : 0;
        m_desc.path = path.c_str();
        m_desc.options = m_texts.data();
        m_desc.optionCount = from.options.size();
        m_desc.nameExpressions = m_desc.options + m_desc.optionCount;
        m_desc.nameExpressionCount = from.nameExpressions.size();
        m_desc.headerNames = m_desc.nameExpressions + m_desc.nameExpressionCount;
        m_desc.headerCount = from.headers.size();
        m_desc.headers = m_desc.headerNames + m_desc.headerCount;
        m_desc.flags = from.flags | oroCompileParameterTypes;
        m_desc.cacheDirectory = from.cacheDirectory.c_str();
    }
    Description(Description&&) = default;

    const oroProgramDesc* get() const { return &m_desc; }

private:
    std::vector<const char*> m_texts;
    oroProgramDesc m_desc = ORO_PROGRAM_DESC_INIT;
};

} // namespace detail

/// One of the sources that Program::link joins.
class ProgramPart {
public:
    /// Source text.
    static ProgramPart fromSource(std::string source, const CompileOptions& options = {}) {
        return {std::move(source), options.name, options};
    }

    /// A file.
    static ProgramPart fromFile(const std::filesystem::path& path, const CompileOptions& options = {}) {
        return {std::nullopt, detail::utf8(path), options};
    }

private:
    friend class Program;

    ProgramPart(std::optional<std::string> source, std::string path, CompileOptions options)
        : m_source(std::move(source)), m_path(std::move(path)), m_options(std::move(options)) {}

    std::optional<std::string> m_source;
    std::string m_path;
    CompileOptions m_options;
};

/// Kernels loaded on the device that is current when it is made. Copies share them, and so do equal programs.
class Program {
public:
    /// An empty program, to be assigned later. It needs no device.
    Program() = default;

    /// Whether it holds a program.
    explicit operator bool() const { return m_program != nullptr; }

    /// Compiles source text, or takes its code from the cache.
    static Program fromSource(std::string_view source, const CompileOptions& options = {}) {
        return build({source, options.name, options});
    }

    /// Compiles a file, or takes its code from the cache.
    static Program fromFile(const std::filesystem::path& path, const CompileOptions& options = {}) {
        return build({std::nullopt, detail::utf8(path), options});
    }

    /// Compiles each part by itself and links them, all through the cache.
    static Program link(const std::vector<ProgramPart>& parts) {
        std::vector<detail::Description> descriptions;
        std::vector<oroProgramDesc> descs;
        descriptions.reserve(parts.size());
        descs.reserve(parts.size());
        for (const ProgramPart& part : parts)
            descs.push_back(*descriptions.emplace_back(part.m_source, part.m_path, part.m_options).get());
        return {"oroProgramLink", true,
                [&](oroProgram* made) { return oroProgramLink(made, descs.data(), descs.size()); }};
    }

    /// Loads precompiled code, as oroProgramLoad.
    static Program load(const void* image, size_t size, const char* name = nullptr) {
        return {"oroProgramLoad", false, [&](oroProgram* made) { return oroProgramLoad(made, image, size, name); }};
    }

    /// Loads precompiled code from a file, as oroProgramLoadFile.
    static Program loadFile(const std::filesystem::path& path, const char* name = nullptr) {
        return {"oroProgramLoadFile", false,
                [&](oroProgram* made) { return oroProgramLoadFile(made, detail::utf8(path).c_str(), name); }};
    }

    /// A kernel, by its name or by one of the name expressions.
    Kernel kernel(std::string name) const {
        if (!m_program) detail::refuse("Oro::Program::kernel", "the program is empty");
        return {m_program, std::move(name)};
    }

    /// The device address of a __device__ or __constant__ variable, which must hold at least one T.
    template <class T>
    T* global(const std::string& name) const {
        void* address = nullptr;
        size_t size = 0;
        detail::callIn(m_program, "oroProgramGetGlobal",
                       [&] { return oroProgramGetGlobal(&address, &size, handle(), name.c_str()); });
        if (size < sizeof(T))
            detail::refuse("Oro::Program::global", name + " has only " + std::to_string(size) + " bytes");
        return static_cast<T*>(address);
    }

    /// The files that it was built from: its source, its headers and any file of options.
    std::vector<std::filesystem::path> files() const {
        const char* const* paths = nullptr;
        size_t count = 0;
        check(oroProgramGetFiles(&paths, &count, handle()), "oroProgramGetFiles");
        std::vector<std::filesystem::path> list;
        list.reserve(count);
        for (size_t i = 0; i < count; ++i) list.push_back(detail::fromUtf8(paths[i]));
        return list;
    }

    /// Whether its files have changed since it was built, or since `rebuild` last failed. Cheap enough for each frame.
    bool hasChanged() const {
        int changed = 0;
        check(oroProgramHasChanged(&changed, handle()), "oroProgramHasChanged");
        return changed != 0;
    }

    /// Builds it again from its files as they now are. If that throws, it stays as it was. Kernels that were taken
    /// from it earlier keep running the old code.
    void rebuild() {
        *this = {"oroProgramRebuild", true, [&](oroProgram* made) { return oroProgramRebuild(made, handle()); },
                 m_program.get()};
    }

    /// The compiler's warnings.
    const std::string& log() const { return m_log; }

    /// The C API's handle.
    oroProgram handle() const { return m_program ? m_handle : nullptr; }

private:
    friend class PendingProgram;

    template <class Make>
    Program(const char* call, bool compiles, Make make, const detail::Resource* beside = nullptr) {
        const auto makeOrThrow = [&](oroProgram* made) {
            const oroError_t result = make(made);
            m_log = compiles ? oroGetCompileLog() : "";
            return result == oroSuccess ? result : throw Error(result, call, m_log);
        };
        m_handle = detail::create<oroProgram, oroProgramRelease>(m_program, detail::Kind::Program, call, makeOrThrow, 0,
                                                                 beside);
    }

    static Program build(const detail::Description& description) {
        return {"oroProgramBuild", true, [&](oroProgram* made) { return oroProgramBuild(made, description.get()); }};
    }

    detail::SharedResource m_program;
    oroProgram m_handle = nullptr;
    std::string m_log;
};

/// A program that is being compiled for the current device on another thread. Destroying the last copy cancels a
/// compile that has not begun, and waits for one that has.
class PendingProgram {
public:
    /// Starts to compile source text.
    static PendingProgram fromSource(std::string_view source, const CompileOptions& options = {}) {
        return PendingProgram({source, options.name, options});
    }

    /// Starts to compile a file.
    static PendingProgram fromFile(const std::filesystem::path& path, const CompileOptions& options = {}) {
        return PendingProgram({std::nullopt, detail::utf8(path), options});
    }

    /// Whether compiling has ended, well or badly. It never waits.
    bool isReady() const {
        int ready = 0;
        check(oroPendingProgramIsReady(&ready, m_pending.get()), "oroPendingProgramIsReady");
        return ready != 0;
    }

    /// Waits for the compiler, and loads the code into the calling thread's context. Throws what went wrong.
    Program get() const {
        return {"oroPendingProgramGet", true,
                [&](oroProgram* made) { return oroPendingProgramGet(made, m_pending.get()); }};
    }

private:
    explicit PendingProgram(const detail::Description& description) {
        const detail::Creation onDevice;
        check(onDevice.status(), "oroPendingProgramCreate");
        oroPendingProgram pending = nullptr;
        check(oroPendingProgramCreate(&pending, description.get()), "oroPendingProgramCreate");
        m_pending.reset(pending, oroPendingProgramRelease);
    }

    std::shared_ptr<ioroPendingProgram_t> m_pending;
};

} // namespace Oro
