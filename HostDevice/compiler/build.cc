#include "build.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/log.h"
#include "../../Orochi/platform/process.h"
#include "../../Orochi/platform/system.h"
#include "../../Orochi/platform/text.h"
#include "../image.h"
#include "options.h"
#include "rewrite.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace orochi::host {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

constexpr const char* kAssertSwitch = "#ifdef NDEBUG\n#undef assert\n#define assert(...) void(0)\n#endif\n";
constexpr int kCompileSeconds = 600;
constexpr size_t kLargestOutput = size_t{1} << 30U;

std::string findCompiler() {
    std::string named = platform::variable("ORO_HOST_CXX");
    if (contains(named, "/")) return named;
    for (const std::string& name : named.empty() ? Arguments{"g++", "clang++", "c++"} : Arguments{named})
        for (const std::string& folder : platform::foldersInVariable("PATH"))
            if (platform::isFile(concat(folder, '/', name))) return concat(folder, '/', name);
    return "";
}

class Build {
public:
    Build(Program& program, const Options& options) : m_program(program), m_options(options) {}
    Build(const Build&) = delete;
    Build& operator=(const Build&) = delete;

    ~Build() {
        std::error_code ignored;
        if (!m_folder.empty() && !m_isKept) fs::remove_all(m_folder, ignored);
    }

    bool run() {
        if (m_compiler.empty())
            return complain("the host device compiles kernels with a C++ compiler, and found none: install g++ or "
                            "clang++, or name one in ORO_HOST_CXX");
        return makeFolder() && writeSources() && preprocess() && compile();
    }

private:
    bool complain(const std::string& message) {
        m_program.log += concat("error: ", message, '\n');
        return false;
    }

    bool makeFolder() {
        const std::string parent = platform::variable("TMPDIR");
        std::string pattern = platform::absolutePath(parent.empty() ? "/tmp" : parent) + "/orochi-host-XXXXXX";
        if (!mkdtemp(pattern.data())) return complain(concat("cannot create ", pattern, ": ", std::strerror(errno)));
        m_folder = pattern;
        return true;
    }

    bool write(const fs::path& path, const std::string& text) {
        std::error_code ignored;
        fs::create_directories(path.parent_path(), ignored);
        std::string error;
        return platform::writeFile(path, text, &error) || complain(concat("cannot write ", path.native(), ": ", error));
    }

    bool read(const std::string& name, std::string& content) {
        std::string error;
        content = platform::readFile(m_folder + name, kLargestOutput, &error).value_or("");
        return error.empty() || complain(concat("cannot read the compiler's output: ", error));
    }

    // Deep enough for header names that begin with "../".
    std::string sourceFolder() const { return m_folder + "/_/_/_/_/_/_/_/_"; }

    // Messages name the user's file. A debugger needs a file that exists, so there the copy stands in and is kept.
    bool writeSource(const fs::path& path, const SourceFile& file, const std::string& epilogue = "") {
        std::string_view text = std::string_view(file.text).substr(startsWith(file.text, "\xEF\xBB\xBF") ? 3 : 0);
        std::string marker = concat("#line 1 ", quoteForC(file.name), '\n');
        if (startsWith(text, "#line 1 \"")) {
            marker = text.substr(0, text.find('\n') + 1);
            text.remove_prefix(marker.size());
        }
        const size_t quote = marker.find('"') + 1;
        const bool showsCopy = m_options.debug && !platform::isFile(marker.substr(quote, marker.rfind('"') - quote));
        m_isKept |= showsCopy;
        return write(path, concat(showsCopy ? "" : marker, text, "\n\n", epilogue));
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

    bool writeSources() {
        for (const SourceFile& header : languageHeaders())
            if (!write(fs::path(m_folder) / "language" / header.name, header.text)) return false;
        for (const SourceFile& header : m_program.headers) {
            const fs::path path = (fs::path(sourceFolder()) / header.name).lexically_normal();
            if (!startsWith(path.native(), fs::path(m_folder + "/_/").lexically_normal().native()))
                return complain(
                    concat("the header name \"", header.name, "\" must be relative, with at most 7 \"..\""));
            if (!writeSource(path, header)) return false;
        }
        const bool isWritten =
            writeSource(sourceFolder() + "/oro_kernel.cpp", m_program.source, registerNameExpressions());
        if (m_isKept)
            warn(concat("the source of ", m_program.source.name, " is kept for debugging in ", sourceFolder()));
        return isWritten;
    }

    bool invoke(Arguments arguments) {
        arguments.insert(arguments.begin(), {m_compiler, "-std=" + m_options.standard, "-fno-exceptions", "-fno-rtti",
                                             "-fdiagnostics-color=never", "-Wno-attributes", "-Wno-unknown-pragmas"});
        const platform::ProcessResult result = platform::runProcess(arguments, kCompileSeconds);
        using End = platform::ProcessResult::End;
        if (result.end == End::NotStarted) return complain(concat("cannot run ", m_compiler, ": ", result.output));
        m_program.log += result.output;
        if (result.end == End::TimedOut)
            return complain(concat(m_compiler, " took over ", kCompileSeconds, " seconds"));
        if (!result.succeeded() && result.output.empty())
            return complain(concat(m_compiler, " ended with code ", result.code));
        return result.succeeded();
    }

    bool preprocess() {
        Arguments arguments = {
            "-E",       concat("-DORO_HOST_WAVE_SIZE=", m_options.waveSize), "-I",       sourceFolder(),
            "-include", m_folder + "/language/oro_host/prelude.h",           "-include", m_folder + "/macros.h"};
        arguments.insert(arguments.end(), m_options.preprocessor.begin(), m_options.preprocessor.end());
        arguments.insert(arguments.end(), {"-I", m_folder + "/language"});
        // As the vendors do, look beside the source and in the current folder.
        const std::string folder = platform::folderOf(platform::absolutePath(m_program.source.name));
        arguments.insert(arguments.end(),
                         {"-iquote", folder, sourceFolder() + "/oro_kernel.cpp", "-o", m_folder + "/raw.ii"});
        std::string text;
        return write(m_folder + "/macros.h", m_options.macros + kAssertSwitch) && invoke(arguments) &&
               read("/raw.ii", text) && write(m_folder + "/kernel.ii", rewriteKernels(text));
    }

    bool compile() {
        // Kernels pun types and let integers wrap. Probes make a large frame hit its fiber's guard page.
        Arguments arguments = {"-shared",
                               "-fPIC",
                               "-pipe",
                               "-fno-strict-aliasing",
                               "-fwrapv",
                               "-fno-math-errno",
                               "-ffp-contract=off",
                               "-fno-semantic-interposition",
                               "-fstack-clash-protection",
                               "-Wno-narrowing",
                               "-Wl,-Bsymbolic,--no-undefined,--as-needed",
                               m_folder + "/kernel.ii",
                               "-o",
                               m_folder + "/kernel.so",
                               m_options.debug ? "-O0" : "-O2"};
        if (m_options.debug) arguments.emplace_back("-g");
        // g++ would share a template's statics between modules, and never unload them.
        const bool isClang = contains(platform::fileNameOf(platform::realPath(m_compiler)), "clang");
        arguments.emplace_back(isClang ? "-Qunused-arguments" : "-fno-gnu-unique");
        std::string library;
        if (!invoke(arguments) || !read("/kernel.so", library)) return false;
        ImageHeader header;
        header.waveSize = m_options.waveSize;
        header.librarySize = library.size();
        m_program.image = std::string(reinterpret_cast<const char*>(&header), sizeof header) + library;
        return true;
    }

    Program& m_program;
    const Options& m_options;
    const std::string m_compiler = findCompiler();
    std::string m_folder;
    bool m_isKept = false;
};

} // namespace

hiprtcResult build(Program& program, const std::vector<std::string>& options) {
    program.image.clear();
    const Options parsed(options);
    program.log = parsed.problem.empty() ? "" : concat("error: ", parsed.problem, '\n');
    if (!parsed.problem.empty()) return HIPRTC_ERROR_INVALID_OPTION;
    return Build(program, parsed).run() ? HIPRTC_SUCCESS : HIPRTC_ERROR_COMPILATION;
}

} // namespace orochi::host
