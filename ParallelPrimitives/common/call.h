// The steps that every primitive takes: find its kernels, state its needs, have its buffers checked, and launch.
#pragma once

#include "algorithms.h"
#include "checks.h"
#include "kernel_store.h"
#include "launchers.h"
#include "scratch_pool.h"

struct ioroPrimitives_t {
    orochi::primitives::ScratchPool pool;
    std::atomic<unsigned> budget{0}; ///< of shared memory, or 0 for none
    std::atomic<bool> compilesInBackground{false};
    std::optional<orochi::primitives::Tuning> trialTuning; ///< lets OroBench try shapes
    bool assumesNoFaults = false; ///< lets tests reuse the scratch's content on the host device, as a GPU does
};

namespace orochi::primitives {

/// An initial value or a predicate's argument, of which a kernel reads as many bytes as it needs.
struct Constant {
    alignas(16) char bytes[kMostResultBytes] = {};

    Constant(const void* item, const Type& type) {
        if (item) std::memcpy(bytes, item, type.size);
    }
};

class Call {
public:
    Call(oroPrimitives owner, oroScratch* scratch, oroStream_t stream)
        : m_owner(owner), m_given(scratch), m_stream(stream) {}
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

    template <class Full, class Plain>
    oroError_t begin(Full& full, const Plain* desc) {
        if (!m_owner) return reject("primitives is null");
        ORO_TRY(readDesc(full, desc));
        return findDevice(inputOf(*desc));
    }

    const Tuning& tuning() const { return m_ownTuning ? *m_ownTuning : m_store->tuning; }

    /// Whether it is made within oroPrimitivesPrepare, which loads all kernels that it asks for.
    bool isRehearsal() const;

    /// Whether it should go on with other kernels while those that it wants are compiled. Its scratch then changes
    /// size at any time, so the caller's cannot serve.
    bool compilesInBackground() const { return m_owner->compilesInBackground && !m_given; }

    /// `isPlain` is that of Demands.
    Kernels& find(const Variant& variant, bool isPlain = false) const { return rehearse(lookUp(variant, isPlain)); }

    /// The two halves of `find`: only the second makes a rehearsal load them.
    Kernels& lookUp(const Variant& variant, bool isPlain = false) const;
    Kernels& rehearse(Kernels& kernels) const;

    /// Whether `find` would give kernels that need no compiler.
    bool hasPrebuilt(const Variant& variant, bool isPlain = false) const;

    /// Enough blocks to fill the device.
    unsigned gridFor(uint64_t tiles, const Shape& shape) const;

    /// Whether the call ends here, as a rehearsal or as a question for the size of the scratch.
    bool answer(const ScratchNeeds& needs) const;

    /// Checks the buffers and the caller's scratch, loads the kernels that are not null, and finds scratch.
    oroError_t prepare(Ranges ranges, std::initializer_list<Kernels*> kernels, const ScratchNeeds& needs);

    const Scratch& scratch() const { return m_scratch; }

    oroError_t fill(void* memory, size_t bytes) const { return oroMemsetAsync(memory, 0, bytes, m_stream); }

    template <class... Arguments>
    oroError_t launch(const Kernels& kernels, size_t function, uint64_t blocks, const Arguments&... arguments) {
        return launchSharing(kernels.sharedBytes(), kernels, function, blocks, arguments...);
    }

    template <class... Arguments>
    oroError_t launchSharing(unsigned sharedBytes, const Kernels& kernels, size_t function, uint64_t blocks,
                             const Arguments&... arguments) {
        const void* pointers[] = {&arguments..., nullptr};
        if (kernels.closure(function)) pointers[1] = kernels.closure(function);
        const oroError_t error =
            oroModuleLaunchKernel(kernels.function(function), static_cast<unsigned>(blocks), 1, 1,
                                  kernels.shape().threads, 1, 1, sharedBytes, m_stream, pointers, nullptr);
        m_isIntact = error == oroSuccess;
        return error;
    }

private:
    static const void* inputOf(const oroSortDesc& desc) { return desc.keysIn; }
    static const void* inputOf(const oroMergeSortDesc& desc) { return desc.keysIn; }
    static const void* inputOf(const oroRunsDesc& desc) { return desc.keys.input; }
    static const void* inputOf(const oroSearchDesc& desc) { return desc.sorted; }

    template <class Desc>
    static const void* inputOf(const Desc& desc) {
        return desc.input;
    }

    oroError_t findDevice(const void* input);

    oroPrimitives m_owner;
    oroScratch* m_given;
    oroStream_t m_stream;
    Oro::detail::SharedResource m_input;
    std::optional<Oro::detail::Work> m_work;
    KernelStore* m_store = nullptr;
    unsigned m_budget = 0;
    std::optional<Tuning> m_ownTuning;
    mutable std::list<Kernels> m_compiled;
    ScratchPool::Block* m_block = nullptr;
    Scratch m_scratch;
    bool m_isIntact = false;
};

inline LookBack lookBackIn(const Scratch& scratch) {
    return {reinterpret_cast<u32*>(scratch.zeroed), reinterpret_cast<u64*>(scratch.stamped), scratch.stamp};
}

/// The grid and the scratch of a kernel that calls forEachTile.
class TilePlan {
public:
    TilePlan(const Call& call, const Count& count, const Shape& shape, unsigned tile, size_t bytesOfStatus);

    unsigned blocks;
    ScratchNeeds needs;

    LookBack lookBack(const Scratch& scratch) const { return needs.zeroed != 0 ? lookBackIn(scratch) : LookBack{}; }
};

} // namespace orochi::primitives
