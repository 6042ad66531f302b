// Loads one of the four libraries, and remembers why it could not.
#pragma once

#include "../core/vendor.h"
#include "search.h"

#include <functional>
#include <optional>

namespace orochi::loader {

/// The caller's list of files, if it gave one.
using PathList = std::optional<std::vector<std::string>>;

/// A vendor's judgement of a library that opened. It fills in the version.
struct Verdict {
    bool isUsable;
    std::string remark;
};

class Component {
public:
    struct Description {
        oroApi api;
        const char* title;
        const char* variable;
        const char* requiredSymbol;
        const char* remedy; ///< what to install
        LibraryName name;
    };
    using Judge = std::function<Verdict(Library&)>;
    using Filter = FunctionRef<bool(const std::string& path)>;

    Component(Description description, Judge judge)
        : m_description(std::move(description)), m_judge(std::move(judge)) {}

    const LibraryName& name() const { return m_description.name; }

    /// The file that its variable names, else the caller's list. Either replaces the search.
    PathList exactPaths(const PathList& callerPaths) const;

    // Each of these stops at the first usable library, and returns whether one is loaded.
    bool tryPaths(const std::vector<std::string>& paths);
    bool trySearch(Filter isWanted);
    bool trySearch() {
        return trySearch([](const std::string& /*path*/) { return true; });
    }

    /// Uses another component's library, if that has this one's functions too.
    bool tryInside(const Library& other);

    /// Ends a round of tries. Returns the library, or records why there is none.
    const Library* conclude(bool wasSearched);

    /// Adds to the load report, and to the explanation of a failure.
    void note(oroLoadOutcome outcome, const std::string& path, const std::string& message,
              const std::string& version = "");

    void skip(const std::string& reason);
    std::string absence() const;

private:
    bool tryPath(const std::string& path, bool isGuess);
    bool admit(void* handle, const std::string& path);

    const Description m_description;
    const Judge m_judge;
    std::optional<Library> m_library;
    std::vector<std::string> m_problems;

    mutable std::mutex m_absenceMutex;
    std::string m_absence = "oroInitialize was not asked to load it";
};

bool isBareName(const std::string& path);

/// Opens a library with what it needs from its own folder. Returns null and the system's message on failure.
void* openWithNeighbours(const std::string& path, std::string& error);

/// Opens a library that another will ask for by bare name, so that it gets this one. Failure is its own to report.
void preload(const std::string& path);

} // namespace orochi::loader
