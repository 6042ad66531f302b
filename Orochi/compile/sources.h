// Gathers a program's source and every header that it can reach, so that the compiler reads nothing else.
#pragma once

#include "../platform/hash.h"
#include "target.h"

#include <optional>

namespace orochi::compile {

constexpr size_t kMaxSourceBytes = size_t{64} << 20U;
constexpr size_t kMaxTotalSourceBytes = size_t{256} << 20U;
constexpr size_t kMaxHeaderCount = 10000;
constexpr size_t kMaxIncludeDepth = 200;

/// A path that was looked at, and what was there.
struct Probe {
    std::string path;
    std::optional<Digest> content;

    bool stillHolds() const;
};

struct SourceFile {
    std::string name;   ///< what the compiler is told
    std::string origin; ///< what the user knows it as
    std::string text;
};

struct Sources {
    std::vector<SourceFile> files; ///< the main one first
    std::vector<std::string> options;
    std::vector<Probe> probes;
    std::string uncertainty; ///< if set, the compiler finds headers by itself and the result is not cached
};

/// Refuses null and oversized members.
oroError_t checkDescription(const oroProgramDesc& desc);

oroError_t gatherSources(Sources& sources, const oroProgramDesc& desc, const Target& target);

} // namespace orochi::compile
