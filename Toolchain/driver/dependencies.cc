#include "dependencies.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/process.h"
#include "../../Orochi/platform/text.h"

#include <map>
#include <set>

namespace orochi::toolchain {
namespace {

/// The words after the first rule's colon.
Arguments prerequisitesIn(const std::string& rule) {
    Arguments paths;
    std::string path;
    bool isAfterTarget = false;
    for (size_t i = 0; i <= rule.size(); ++i) {
        const char c = rule[i];
        const char next = i < rule.size() ? rule[i + 1] : '\0';
        if ((c == '\\' && (next == ' ' || next == '#')) || (c == '$' && next == '$')) {
            path += rule[++i];
        } else if (static_cast<unsigned char>(c) > ' ') {
            path += c;
        } else {
            if (isAfterTarget && !path.empty() && path != "\\" && path.back() != ':') paths.push_back(path);
            isAfterTarget = isAfterTarget || endsWith(path, ":");
            path.clear();
        }
    }
    return paths;
}

std::string escapeForMake(const std::string& path) {
    std::string escaped;
    for (const char c : path) {
        if (c == ' ' || c == '#') escaped += '\\';
        if (c == '$') escaped += '$';
        escaped += c;
    }
    return escaped;
}

/// The passes list every header, since the choice between -MD and -MMD is not theirs.
class SystemHeaders {
public:
    SystemHeaders(const Request& request, const Installation& installation) {
        const Arguments& options = request.options.language;
        Arguments command = installation.clang(request.options.hostTriple);
        for (size_t i = 0; i < options.size(); ++i) {
            if (startsWith(options[i], "-I")) add(options[i].substr(2), false);
            if (i != 0 && (options[i - 1] == "-isystem" || options[i - 1] == "-idirafter")) add(options[i], true);
            if (startsWith(options[i], "--sysroot=") || startsWith(options[i], "--gcc-") ||
                startsWith(options[i], "-stdlib="))
                command.push_back(options[i]);
        }
        add(installation.includeFolder(), true);
        append(command, installation.libraryIncludeOptions());

        command.insert(command.end(), {"-x", "c++", "-fsyntax-only", "-v", "-"});
        const std::string printed = platform::runProcess(command, 600).output;
        const size_t start = printed.find("#include <...>");
        const size_t end = printed.find("End of search list");
        if (start >= end || end == std::string::npos) throw Failure("clang does not list its folders: " + printed);
        const Arguments lines = split(printed.substr(start, end - start), "\r\n");
        for (size_t i = 1; i < lines.size(); ++i) add(lines[i], true);
    }

    /// The innermost folder decides, as the user's may lie within one of the system's.
    bool has(const std::string& header) const {
        std::string path = platform::realPath(header);
        for (std::string folder; (folder = platform::folderOf(path)) != path; path = folder)
            if (const auto found = m_folders.find(folder); found != m_folders.end()) return found->second;
        return false;
    }

private:
    void add(const std::string& folder, bool isSystems) { m_folders[platform::realPath(folder)] |= isSystems; }

    std::map<std::string, bool> m_folders;
};

} // namespace

std::string mergeDependencies(const Request& request, const Installation& installation, const Plan& plan,
                              const std::string& target, const std::string& source, const Arguments& files) {
    const DependencyRequest& wanted = request.dependencies;
    std::optional<SystemHeaders> system;
    if (!wanted.hasSystemHeaders) system.emplace(request, installation);

    std::string rule = wanted.targets.empty() ? escapeForMake(target) : join(wanted.targets, " ");
    rule += ": " + escapeForMake(source);
    std::string phonyRules;
    std::set<std::string> seen = {source, "./" + source};
    for (const std::string& file : files) {
        for (const std::string& path : prerequisitesIn(readWholeFile(file))) {
            if (!seen.insert(path).second || plan.isTemporary(path) || !platform::isFile(path)) continue;
            if (system && system->has(path)) continue;
            rule += " \\\n  " + escapeForMake(path);
            if (wanted.hasPhonyRules) phonyRules += concat('\n', escapeForMake(path), ":\n");
        }
    }
    return concat(rule, '\n', phonyRules);
}

} // namespace orochi::toolchain
