#include "component.h"

#include "../platform/files.h"
#include "../platform/library.h"
#include "../platform/system.h"
#include "../platform/text.h"
#include "advice.h"
#include "report.h"

#include <algorithm>

namespace orochi::loader {
namespace {

// Opens what a library needs from its own folder first. The system would not look there, or would prefer another
// installation's. Windows does this by itself.
// None is ever closed: comgr registers options with an LLVM that stays loaded, and aborts if it is loaded again.
void openNeighbours(const std::string& path, std::vector<std::string>& seen) {
    for (const std::string& name : platform::inspectBinary(path).imports) {
        const std::string neighbour = concat(platform::folderOf(path), '/', name);
        if (!addOnce(seen, name) || !platform::isFile(neighbour)) continue;
        openNeighbours(neighbour, seen);
        std::string ignored;
        platform::openLibrary(neighbour, ignored);
    }
}

} // namespace

void* openWithNeighbours(const std::string& path, std::string& error) {
    if (!platform::kWindows && platform::isAbsolute(path)) {
        std::vector<std::string> seen;
        for (const std::string& loaded : platform::loadedLibraries()) seen.push_back(platform::fileNameOf(loaded));
        openNeighbours(path, seen);
    }
    return platform::openLibrary(path, error);
}

bool isBareName(const std::string& path) { return platform::fileNameOf(path) == path; }

void preload(const std::string& path) {
    std::string ignored;
    if (platform::isFile(path)) openWithNeighbours(path, ignored);
}

PathList Component::exactPaths(const PathList& callerPaths) const {
    const std::string file = platform::variable(m_description.variable);
    if (file.empty()) return callerPaths;
    return std::vector<std::string>{isBareName(file) && platform::isFile(file) ? platform::absolutePath(file) : file};
}

bool Component::tryPaths(const std::vector<std::string>& paths) {
    return std::any_of(paths.begin(), paths.end(), [&](const std::string& path) {
        return !path.empty() && tryPath(isBareName(path) ? path : platform::absolutePath(path), false);
    });
}

bool Component::trySearch(Filter isWanted) {
    return searchLibrary(name(), [&](const std::string& path) { return isWanted(path) && tryPath(path, true); });
}

bool Component::tryInside(const Library& other) {
    return platform::findSymbol(other.handle, m_description.requiredSymbol) && admit(other.handle, other.path);
}

bool Component::tryPath(const std::string& path, bool isGuess) {
    if (!isBareName(path) && !platform::isFile(path)) {
        note(oroLoadOutcomeNotFound, path,
             platform::exists(path) ? "this is a folder; name the library's file" : "no such file");
        return false;
    }
    std::string error;
    void* handle = openWithNeighbours(path, error);
    if (!handle) {
        // A guessed name that fails is either absent, or a file that has been reported under its full path.
        if (!isBareName(path))
            note(oroLoadOutcomeOpenFailed, path, withAdvice(error, adviseOnOpenFailure(path, error)));
        else if (!isGuess)
            note(oroLoadOutcomeNotFound, path, error);
        return false;
    }
    if (admit(handle, path)) return true;
    platform::closeLibrary(handle); // or it would answer to the name of the real one
    return false;
}

bool Component::admit(void* handle, const std::string& path) {
    const void* symbol = platform::findSymbol(handle, m_description.requiredSymbol);
    if (!symbol) {
        note(oroLoadOutcomeRejected, path,
             concat("this is not ", m_description.title, ": it lacks ", m_description.requiredSymbol));
        return false;
    }
    Library library{handle, isBareName(path) ? platform::fileContaining(symbol) : path, "", 0, 0};
    const Verdict verdict = m_judge(library);
    note(verdict.isUsable ? oroLoadOutcomeLoaded : oroLoadOutcomeRejected, library.path, verdict.remark,
         library.version);
    if (verdict.isUsable) m_library = std::move(library);
    return verdict.isUsable;
}

void Component::note(oroLoadOutcome outcome, const std::string& path, const std::string& message,
                     const std::string& version) {
    recordAttempt(m_description.api, outcome, path, message, version);
    const std::string problem = startsWith(message, path) ? message : concat(path, ": ", message);
    if (std::find(m_problems.begin(), m_problems.end(), problem) == m_problems.end()) m_problems.push_back(problem);
}

const Library* Component::conclude(bool wasSearched) {
    if (m_library) return &*m_library;
    std::string absence = concat(m_description.title, " did not load: ", join(m_problems, "; "));
    if (m_problems.empty()) {
        const std::string where =
            wasSearched ? concat("no ", name().stem, " library is installed") : "the list of files is empty";
        const std::string message = withAdvice(where, m_description.remedy);
        recordAttempt(m_description.api, oroLoadOutcomeNotFound, "", message);
        absence = concat(m_description.title, " was not found: ", message);
    } else if (!platform::variable(m_description.variable).empty()) {
        absence += concat(". ", m_description.variable, " names that file and replaces the search");
    }
    m_problems.clear();
    const std::lock_guard<std::mutex> lock(m_absenceMutex);
    m_absence = absence;
    return nullptr;
}

void Component::skip(const std::string& reason) {
    recordAttempt(m_description.api, oroLoadOutcomeSkipped, "", reason);
    const std::lock_guard<std::mutex> lock(m_absenceMutex);
    m_absence = reason;
}

std::string Component::absence() const {
    const std::lock_guard<std::mutex> lock(m_absenceMutex);
    return m_absence;
}

} // namespace orochi::loader
