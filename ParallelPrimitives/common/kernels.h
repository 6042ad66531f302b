// The kernels that serve one variant in one context, and how they are loaded.
#pragma once

#include "variant.h"

#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <optional>

namespace orochi::primitives {

struct Launchers;

/// Code that needs no compiler. Its policy may differ from the one that was asked for.
struct Prebuilt {
    Policy policy;
    std::array<std::string, kMostKernels> symbols;
    const Launchers* launchers = nullptr; ///< if today's host code cannot launch it

    oroProgram program = nullptr; ///< if it is loaded already, and else
    std::string_view bundle = {};
    std::string name = {};
};

class Kernels {
public:
    /// `whyCompiled` is empty unless they were meant to be there without a compiler.
    Kernels(const Variant& wanted, std::optional<Prebuilt> prebuilt, std::string whyCompiled);

    /// Those of the program itself, for one call.
    Kernels(const CompiledKernels& compiled, const CompiledCall& call);

    const Variant& wanted() const { return m_wanted; }
    const Policy& policy() const { return m_policy; }
    const Shape& shape() const { return m_policy.shape; }
    unsigned sharedBytes() const { return m_policy.sharedBytes; }
    const Launchers& launchers() const;

    /// Whether it needs no compiler.
    bool isPrebuilt() const { return m_prebuilt || m_compiled; }
    bool isCompiledIn() const { return m_compiled != nullptr; }

    /// Does nothing the second time. The rest needs it.
    oroError_t load();

    /// Never waits for the compiler, but starts it on another thread. Returns whether they are loaded.
    bool loadInBackground();

    bool isLoaded() const { return m_isLoaded; }
    oroProgram program() const { return m_program; }
    oroFunction_t function(size_t index) const { return m_functions[index]; }

    /// What a compiled kernel takes after the parameters, and else null.
    const void* closure(size_t index) const { return m_compiled ? m_compiled->closures[index] : nullptr; }

private:
    oroError_t loadProgram();
    oroError_t findFunctions();
    oroError_t loadUnlocked();

    Variant m_wanted;
    std::list<std::string> m_texts; ///< that the variant refers to
    Policy m_policy;
    std::optional<Prebuilt> m_prebuilt;
    std::string m_whyCompiled;
    const CompiledKernels* m_compiled = nullptr;
    const CompiledCall* m_compiledCall = nullptr;
    std::mutex m_loading;
    std::atomic<bool> m_isLoaded{false};
    oroPendingProgram m_pending = nullptr;
    bool m_hasStartedInBackground = false;
    oroProgram m_program = nullptr;
    std::array<oroFunction_t, kMostKernels> m_functions = {};
};

} // namespace orochi::primitives
