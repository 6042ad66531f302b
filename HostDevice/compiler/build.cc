#include "build.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/log.h"
#include "../../Orochi/platform/text.h"
#include "../image.h"
#include "flags.h"
#include "link.h"
#include "options.h"
#include "rewrite.h"

namespace orochi::host {
namespace {

namespace fs = std::filesystem;

constexpr const char* kAssertSwitch = "#ifdef NDEBUG\n#undef assert\n#define assert(...) void(0)\n#endif\n";

constexpr auto sourceOfMarker = [](std::string_view marker) {
    return contains(marker, kPreludeFolder)   ? Tokens::Source::Prelude
           : contains(marker, kBuiltInFolder) ? Tokens::Source::BuiltIn
                                              : Tokens::Source::User;
};

class Build {
public:
    Build(Program& program, const Options& options) : m_program(program), m_options(options), m_tools(program.log) {}

    bool run() {
        Part part = {m_options.waveSize, false, m_options.checks, ""};
        std::string text;
        if (!m_tools.start() || !writeSources() || !preprocess(text)) return false;
        if (m_options.hasBuiltIns && !contains(text, "/c++/"))
            text.insert(text.find('\n') + 1, "namespace __oro_std {} namespace std { using namespace __oro_std; }\n");
        if (!compile(part, text)) return false;
        if (!m_options.isRelocatable) return link(m_program.image, {part}, m_tools);
        // It gets a code object too, if it needs no other part.
        m_program.bitcode = toBitcode(part);
        const size_t logSize = m_program.log.size();
        link(m_program.image, {part}, m_tools);
        m_program.log.resize(logSize);
        return true;
    }

private:
    // Deep enough for header names that begin with "../".
    std::string sourceFolder() const { return m_tools.folder() + "/_/_/_/_/_/_/_/_"; }

    // Messages name the user's file. A debugger needs a file that exists, so there the copy stands in and is kept.
    bool writeSource(const fs::path& path, const SourceFile& file, const std::string& epilogue = "") {
        std::string_view text = std::string_view(file.text).substr(startsWith(file.text, "\xEF\xBB\xBF") ? 3 : 0);
        std::string marker = concat("#line 1 ", quoteForC(file.name), '\n');
        if (startsWith(text, "#line 1 \"")) {
            marker = text.substr(0, text.find('\n') + 1);
            text.remove_prefix(marker.size());
        }
        const size_t quote = marker.find('"') + 1;
        const bool showsCopy = m_options.debug && marker[quote] != '<' && !startsWith(file.name, "oro_helper_") &&
                               !platform::isFile(marker.substr(quote, marker.rfind('"') - quote));
        m_tools.keepsFolder |= showsCopy;
        return m_tools.write(path, concat(showsCopy ? "" : marker, text, "\n\n", epilogue));
    }

    std::string registerNameExpressions() {
        std::string text = "#line 1 \"name expressions\"\n";
        m_program.loweredNames.clear();
        for (const std::string& expression : m_program.nameExpressions) {
            const std::string lowered = concat("oroHostName", m_program.loweredNames.size());
            text += concat("static const ::oro_host::Registration<(", expression, ")> ", lowered, '(',
                           quoteForC(concat(lowered, ' ', expression)), ");\n");
            m_program.loweredNames.push_back(concat(lowered, ' ', expression));
        }
        return text;
    }

    // What Orochi puts before a source is kept out of its copy, whose lines a debugger shows.
    size_t preambleSize() const {
        const std::string& text = m_program.source.text;
        size_t size = 0;
        while (startsWith(std::string_view(text).substr(size), "#line 1 \"<")) {
            const size_t next = text.find("\n#line 1 \"", size);
            if (next == std::string::npos) break;
            size = next + 1;
        }
        return size;
    }

    bool writeSources() {
        for (const SourceFile& header : languageHeaders(m_options.hasBuiltIns))
            if (!m_tools.write(fs::path(m_tools.folder()) / "language" / header.name, header.text)) return false;
        for (const SourceFile& header : m_program.headers) {
            const fs::path path = (fs::path(sourceFolder()) / header.name).lexically_normal();
            if (!startsWith(path.native(), fs::path(m_tools.folder() + "/_/").lexically_normal().native()))
                return m_tools.complain(
                    concat("the header name \"", header.name, "\" must be relative, with at most 7 \"..\""));
            if (!writeSource(path, header)) return false;
        }
        const SourceFile main = {m_program.source.name, m_program.source.text.substr(preambleSize())};
        const bool isWritten = writeSource(sourceFolder() + "/oro_kernel.cpp", main, registerNameExpressions());
        if (m_tools.keepsFolder)
            warn(concat("the source of ", m_program.source.name, " is kept for debugging in ", sourceFolder()));
        return isWritten;
    }

    bool translate(Arguments arguments) {
        arguments.insert(arguments.begin(), {"-std=" + m_options.standard, "-fno-exceptions", "-fno-rtti",
                                             "-fsigned-char", "-Wno-attributes", "-Wno-unknown-pragmas"});
        return m_tools.invoke(std::move(arguments));
    }

    bool preprocess(std::string& text) {
        Arguments arguments = {"-E",       concat("-DORO_HOST_WAVE_SIZE=", m_options.waveSize),
                               "-I",       sourceFolder(),
                               "-include", m_tools.folder() + "/language/oro_host/prelude.h",
                               "-include", m_tools.folder() + "/macros.h"};
        if (m_options.checks) arguments.emplace_back("-DORO_HOST_CHECKS");
        if (m_options.debug) arguments.emplace_back("-DORO_HOST_FOR_DEBUGGER");
        if (m_options.isRelocatable) arguments.emplace_back("-DORO_HOST_RELOCATABLE");
        arguments.insert(arguments.end(), m_options.preprocessor.begin(), m_options.preprocessor.end());
        arguments.insert(arguments.end(), {"-I", m_tools.folder() + "/language"});
        // As the vendors do, look beside the source and in the current folder.
        const std::string folder = platform::folderOf(platform::absolutePath(m_program.source.name));
        arguments.insert(arguments.end(),
                         {"-iquote", folder, sourceFolder() + "/oro_kernel.cpp", "-o", m_tools.folder() + "/raw.ii"});
        const std::string builtIns =
            concat("#ifndef ORO_WAVE_SIZE\n#define ORO_WAVE_SIZE ORO_HOST_WAVE_SIZE\n#endif\n#include "
                   "\"language/oro_host/device/host_hiprtc.h\"\n");
        const std::string preamble = m_program.source.text.substr(0, preambleSize());
        return m_tools.write(m_tools.folder() + "/macros.h", concat(m_options.macros, kAssertSwitch,
                                                                    m_options.hasBuiltIns ? builtIns : "", preamble)) &&
               translate(arguments) && m_tools.read(m_tools.folder() + "/raw.ii", text);
    }

    bool compile(Part& part, const std::string& text) {
        Tokens tokens(text, sourceOfMarker);
        // Another part may have the wave operations, and a report needs the call stack.
        part.tracksLanes =
            m_options.isRelocatable || part.checks || hasUnmaskedWaveCalls(tokens) || hasVolatileSharedMemory(tokens);
        rewriteDeclarations(tokens, part.checks);
        rewriteStatements(tokens, part.tracksLanes, part.checks);
        const std::string source = m_tools.folder() + "/kernel.ii", output = m_tools.folder() + "/kernel.s";
        Arguments arguments = codeFlags(part, m_options.debug, m_tools.isClang());
        arguments.insert(arguments.end(), {"-S", source, "-o", output});
        return m_tools.write(source, tokens.edited()) && translate(arguments) && m_tools.read(output, part.assembly);
    }

    Program& m_program;
    const Options& m_options;
    Toolchain m_tools;
};

} // namespace

hiprtcResult build(Program& program, const std::vector<std::string>& options) {
    program.image.clear();
    program.bitcode.clear();
    const Options parsed(options);
    program.log = parsed.problem.empty() ? "" : concat("error: ", parsed.problem, '\n');
    if (!parsed.problem.empty()) return HIPRTC_ERROR_INVALID_OPTION;
    return Build(program, parsed).run() ? HIPRTC_SUCCESS : HIPRTC_ERROR_COMPILATION;
}

} // namespace orochi::host
