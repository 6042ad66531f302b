// The kernels of each context. They come from the bundle or through the cache, and stay as long as the context.
#pragma once

#include "precompiled.h"

#include <atomic>
#include <list>
#include <memory>
#include <mutex>

namespace orochi::primitives {

struct PrimitivesBundle;

/// What serves a variant. Its shape is the bundle's, if the bundle has one that computes the same.
class Kernels {
public:
    Kernels(const Variant& wanted, bool allowsRevision2, std::shared_ptr<const PrimitivesBundle> bundle,
            const StoredVariant* stored);

    const Shape& shape() const { return m_stored.shape; }
    unsigned sharedBytes() const { return m_stored.sharedBytes; }
    bool isRevision2() const { return m_stored.revision == 2; }

    /// Whether it needs no compiler.
    bool isStored() const { return m_isInBundle || m_isPrecompiled; }
    bool isOfThisRevision() const { return m_stored.revision == kRevision; }

    /// Does nothing the second time. The rest needs it.
    oroError_t load();
    bool isLoaded() const { return m_isLoaded; }
    oroProgram program() const { return m_program; }
    oroFunction_t function(size_t index) const { return m_functions[index]; }

private:
    friend class KernelStore;

    oroError_t loadProgram();
    oroError_t findFunctions();

    Variant m_wanted;
    std::list<std::string> m_texts; ///< that the variant refers to
    unsigned m_budget = 0;
    bool m_allowsRevision2, m_isInBundle, m_isPrecompiled = false;
    std::string m_whyCompiled; ///< empty unless it was meant to be there without a compiler
    std::shared_ptr<const PrimitivesBundle> m_bundle;
    StoredVariant m_stored;
    std::mutex m_loading;
    std::atomic<bool> m_isLoaded{false};
    oroProgram m_program = nullptr;
    std::array<oroFunction_t, 4> m_functions = {};
};

class KernelStore {
public:
    static oroError_t ofCurrentContext(KernelStore*& store);

    /// In the whole process, for tests.
    static size_t loadedCount();

    /// Compiles nothing. `allowsRevision2` says that the call uses no feature that is later than that.
    Kernels& find(const Variant& variant, bool allowsRevision2 = false, unsigned budget = 0);

    unsigned long long context = 0;
    DeviceLimits limits;
    Tuning tuning = {};          ///< for calls with no budget
    bool survivesFaults = false; ///< then a kernel may have stopped halfway

private:
    oroError_t describeDevice();
    void indexBundle();

    std::string m_target;
    std::shared_ptr<const PrimitivesBundle> m_bundle;
    std::vector<StoredVariant> m_stored; ///< those of the bundle that this device can run
    bool m_hasRevision2 = false;
    PrecompiledSort m_precompiled;
    std::list<Kernels> m_kernels;
};

} // namespace orochi::primitives
