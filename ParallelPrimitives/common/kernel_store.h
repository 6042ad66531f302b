// The kernels of each context. They come from the bundle or through the cache, and stay as long as the context.
#pragma once

#include "kernels.h"
#include "precompiled.h"

#include <list>

namespace orochi::primitives {

/// What a call asks of its kernels, beside their variant.
struct Demands {
    unsigned budget = 0;  ///< of shared memory, or 0 for none
    bool isPlain = false; ///< its count is the host's, and a sort moves its own values, so any stored kernel can serve
};

/// The user's bundle. stored/ knows what each release has put into one.
class Bundle {
public:
    virtual ~Bundle() = default;

    /// The best of its programs that computes the same on such a device.
    virtual std::optional<Prebuilt> find(const Variant& wanted, Demands demands, const std::string& target,
                                         unsigned sharedLimit) = 0;

    /// Whether some of them serve only a plain call.
    virtual bool hasPlainKernels(const std::string& target) = 0;
};

class KernelStore {
public:
    static oroError_t ofCurrentContext(KernelStore*& store);

    /// For all contexts. Kernels that are loaded stay.
    static void useBundle(std::shared_ptr<Bundle> bundle);

    /// In the whole process, for tests.
    static size_t loadedCount();

    /// Compiles nothing, and adds the variant to the user's list.
    Kernels& find(const Variant& variant, Demands demands = {});

    /// Whether `find` would give kernels that need no compiler.
    bool hasPrebuilt(const Variant& variant, Demands demands);

    unsigned long long context = 0;
    DeviceLimits limits;
    Tuning tuning = {};          ///< for calls with no budget
    bool survivesFaults = false; ///< then a kernel may have stopped halfway

private:
    struct Entry {
        Entry(const Variant& variant, Demands asked, std::shared_ptr<Bundle> searched, std::optional<Prebuilt> prebuilt,
              std::string whyCompiled)
            : demands(asked), bundle(std::move(searched)),
              kernels(variant, std::move(prebuilt), std::move(whyCompiled)) {}

        Demands demands;
        std::shared_ptr<Bundle> bundle;
        Kernels kernels;
        bool isListed = false;
    };

    oroError_t describeDevice();
    Entry& entryFor(const Variant& variant, Demands demands, const std::shared_ptr<Bundle>& bundle);

    std::string m_target;
    PrecompiledSort m_precompiled;
    std::list<Entry> m_entries;
};

} // namespace orochi::primitives
