#include "toolchain.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/process.h"
#include "../../Orochi/platform/system.h"
#include "../../Orochi/platform/text.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <stdlib.h> // for what POSIX adds
#include <system_error>

namespace orochi::host {

Toolchain::Toolchain(std::string& log) : m_log(log), m_compiler(platform::findHostCompiler()) {}

Toolchain::~Toolchain() {
    std::error_code ignored;
    if (!m_folder.empty() && !keepsFolder) std::filesystem::remove_all(m_folder, ignored);
}

bool Toolchain::start() {
    if (m_compiler.empty())
        return complain("the host device compiles kernels with a C++ compiler, and found none: install g++ or "
                        "clang++, or name one in ORO_HOST_CXX");
    const std::string parent = platform::variable("TMPDIR");
    std::string pattern = platform::absolutePath(parent.empty() ? "/tmp" : parent) + "/orochi-host-XXXXXX";
    if (!mkdtemp(pattern.data()))
        return complain(concat("cannot create the temporary folder ", pattern, ": ", std::strerror(errno)));
    m_folder = pattern;
    return true;
}

bool Toolchain::complain(const std::string& message) {
    m_log += concat("error: ", message, '\n');
    return false;
}

bool Toolchain::write(const std::filesystem::path& path, const std::string& text) {
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    std::string error;
    return platform::writeFile(path, text, &error) || complain(concat("cannot write ", path.native(), ": ", error));
}

bool Toolchain::read(const std::string& path, std::string& content) {
    constexpr size_t kLargestOutput = size_t{1} << 30U;
    std::string error;
    content = platform::readFile(path, kLargestOutput, &error).value_or("");
    return error.empty() || complain(concat("cannot read the compiler's output: ", error));
}

bool Toolchain::invoke(Arguments arguments) {
    constexpr int kSeconds = 600;
    arguments.insert(arguments.begin(), {m_compiler, "-fdiagnostics-color=never"});
    if (isClang()) arguments.emplace_back("-Qunused-arguments");
    // Orochi reads the messages, so they must be in English.
    const platform::ProcessResult result = platform::runProcess(arguments, kSeconds, "LC_ALL=C");
    using End = platform::ProcessResult::End;
    if (result.end == End::NotStarted) return complain(concat("cannot run ", m_compiler, ": ", result.output));
    m_log += result.output;
    if (result.end == End::TimedOut) return complain(concat(m_compiler, " took over ", kSeconds, " seconds"));
    if (!result.succeeded() && result.output.empty())
        return complain(concat(m_compiler, " ended with code ", result.code));
    return result.succeeded();
}

bool Toolchain::attempt(Arguments arguments) {
    const size_t logSize = m_log.size();
    const bool hasSucceeded = invoke(std::move(arguments));
    if (!hasSucceeded) m_log.resize(logSize);
    return hasSucceeded;
}

bool Toolchain::isClang() const { return contains(platform::fileNameOf(platform::realPath(m_compiler)), "clang"); }

} // namespace orochi::host
