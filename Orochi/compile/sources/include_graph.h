// A program's source and every header that it can reach, in any branch of its conditionals.
#pragma once

#include "../../platform/function_ref.h"
#include "header_search.h"
#include "macros.h"

#include <deque>

namespace orochi::compile {

constexpr size_t kMaxTotalSourceBytes = size_t{256} << 20U;
constexpr size_t kMaxHeaderCount = 10000;
constexpr size_t kMaxIncludeDepth = 200;

struct ScannedText {
    std::string text;
    Scan scan;
};

/// What stands before a source.
struct Prelude {
    std::string text;

    /// Places in the user's text, each with a name that is the user's own from there on. Until then it is a macro of
    /// ours.
    std::map<const char*, std::string_view> ownDeclarations;
};

struct IncludeGraph {
    static constexpr size_t kPrelude = 0, kOptions = 1, kMain = 2, kMissing = ~size_t{0};

    /// What a directive means while some macros have these definitions.
    struct Branch {
        std::map<std::string, size_t> definitions;
        size_t file = kMissing; ///< for an include
        std::string text;       ///< a header's name in its quotes or brackets, or a condition
    };

    struct File {
        Location location;
        const ScannedText* source;
        size_t depth;
        std::map<size_t, std::vector<Branch>> branches; ///< by directive, for those that name or test a header

        bool isUsers() const { return location.owner == Location::Owner::User; }
    };

    std::deque<File> files;
    Macros macros;
    std::map<std::pair<const char*, size_t>, ScannedText> texts; ///< by their bytes
    ScannedText preludeText, optionsText;
    HeaderSet headers = HeaderSet::BuiltInFirst;
    DialectChoice dialect{};
    std::map<const char*, std::string_view> ownDeclarations; ///< as in Prelude
    bool compilerReadsFiles = false;                         ///< it is left to find or read something by itself

    bool has(Location::Owner owner) const;
    bool anyUsersCode(FunctionRef<bool(const Code&)> test) const;
    bool userMentions(std::initializer_list<const char*> words) const;
};

/// `makePrelude` is called once the user's files are known, and its includes are then followed too.
oroError_t buildIncludeGraph(IncludeGraph& graph, const Job& job, Prober& prober, FunctionRef<Prelude()> makePrelude);

} // namespace orochi::compile
