// A program's source and every header that it can reach, in any branch of its conditionals.
#pragma once

#include "header_search.h"
#include "macros.h"

#include <deque>

namespace orochi::compile {

constexpr size_t kMaxTotalSourceBytes = size_t{256} << 20U;
constexpr size_t kMaxHeaderCount = 10000;
constexpr size_t kMaxIncludeDepth = 200;

/// One way to present a job to its compiler.
struct Setup {
    HeaderSet headers = HeaderSet::BuiltInFirst;
    std::vector<std::string> additions; ///< lines before the user's code
    std::vector<std::string> options;   ///< for the compiler
    bool revealsHeaders = false;        ///< __has_include sees the built-in headers and the toolkit's
    bool followsPasting = false;        ///< see Macros::followPasting
    bool readsClock = false;            ///< __DATE__ and its kin work
    bool runsAllOnDevice = false;       ///< functions need no __device__
    bool prefersOwnFunctions = false;   ///< the user's overloads beat hiprtc's
    bool posesAsCuda = false;           ///< including a header of CUDA's defines __CUDACC__ and __CUDA_ARCH__
};

struct ScannedText {
    std::string text;
    Scan scan;
};

/// Decodes and scans each text once, however often a job is tried.
using ScannedTexts = std::map<std::pair<const char*, size_t>, ScannedText>;

struct IncludeGraph {
    static constexpr size_t kAdditions = 0, kOptions = 1, kMain = 2, kMissing = ~size_t{0};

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
    };

    std::deque<File> files;
    Macros macros;
    ScannedText additions, options;
    bool hidesHeaders = false;       ///< Setup::revealsHeaders would change a condition
    bool compilerReadsFiles = false; ///< it is left to find or read something by itself

    bool has(Location::Owner owner) const;
    bool userMentions(std::initializer_list<const char*> words) const;
};

oroError_t buildIncludeGraph(IncludeGraph& graph, const Job& job, const Setup& setup, Prober& prober,
                             ScannedTexts& texts);

} // namespace orochi::compile
