#include "plan.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/text.h"

#include <cerrno>
#include <system_error>

namespace orochi::toolchain {

Plan::Plan(std::string keptFolder) : m_folder(std::move(keptFolder)), m_isKept(!m_folder.empty()) {
    if (!m_isKept) {
        if (const std::string problem = platform::temporaryFolderProblem(); !problem.empty()) throw Failure(problem);
        m_folder = platform::fromPath(std::filesystem::temp_directory_path() / ("oroc++-" + platform::randomDigits()));
    }
    m_folder = platform::absolutePath(m_folder);
    if (!platform::makePrivateFolder(m_folder)) throw Failure("cannot make the folder " + m_folder);
}

Plan::~Plan() {
    std::error_code ignored;
    if (!m_isKept) std::filesystem::remove_all(platform::toPath(m_folder), ignored);
}

Plan::Id Plan::run(std::vector<std::string> command, Ids after, bool parses, std::string target) {
    m_jobs.push_back({std::move(command), "", std::move(target), nullptr, std::move(after), parses, m_source});
    return m_jobs.size() - 1;
}

Plan::Id Plan::step(std::string description, std::function<void()> work, Ids after) {
    m_jobs.push_back({{}, std::move(description), "", std::move(work), std::move(after), false, m_source});
    return m_jobs.size() - 1;
}

std::string Plan::temporary(const std::string& name) { return concat(m_folder, '/', ++m_fileCount, '-', name); }

bool Plan::isTemporary(const std::string& path) const { return startsWith(path, m_folder + '/'); }

std::string readWholeFile(const std::string& path) {
    constexpr size_t kLimit = size_t{1} << 40U;
    std::string error;
    std::optional<std::string> content = platform::readFile(path, kLimit, &error);
    if (!content) throw Failure(concat("cannot read ", path, ": ", error));
    return std::move(*content);
}

// platform::writeFile renames a new file into place, which would replace an output such as /dev/null.
void writeWholeFile(const std::string& path, const std::string& content) {
    platform::File file = platform::openFile(path, "wb");
    if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
        std::fclose(file.release()) != 0)
        throw Failure(concat("cannot write ", path, ": ", std::generic_category().message(errno)));
}

} // namespace orochi::toolchain
