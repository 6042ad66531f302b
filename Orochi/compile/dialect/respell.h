// The few forms of the kernel language that a target's compiler spells in another way.
#pragma once

#include "../sources/include_graph.h"

namespace orochi::compile {

struct Respelling {
    /// clang takes functions with no qualifier for device functions, but must not take a kernel for one.
    enum class Mark { None, KernelStarts, KernelEnds };

    std::optional<std::string> text; ///< replaces the token
    Mark mark = Mark::None;          ///< a start comes before the token, and an end after it
};

/// For the asm statement at token `i`, on a target that is not NVIDIA's. Gives the last token that it has replaced.
size_t respellAssembly(std::map<size_t, Respelling>& out, const Code& t, size_t i, const Target& target);

class Respeller {
public:
    Respeller(const IncludeGraph& graph, const Target& target);

    /// By token.
    std::map<size_t, Respelling> respell(const Code& code) const;

    /// Whether device code launches a kernel, which needs NVIDIA's device runtime.
    bool launchesKernels(const Code& code) const;

private:
    using Words = std::unordered_set<std::string_view>;
    using Respellings = std::map<size_t, Respelling>;

    /// These words, and the macros that can expand to one.
    Words leadingTo(Words words) const;

    void markKernels(Respellings& out, const Code& t) const;
    void respellForNvrtc(Respellings& out, const Code& t, size_t i) const;

    const Target& m_target;
    std::unordered_multimap<std::string_view, std::string_view> m_usedIn; ///< from a word to a macro
    Words m_kernelWords, m_deviceWords, m_bodyWords;
};

/// As in `{.x = 1}`, which nvrtc takes only in C++20.
bool hasDesignators(const Code& code);

} // namespace orochi::compile
