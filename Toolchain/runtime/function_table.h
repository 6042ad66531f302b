// From a kernel's address to its function in one context. Any thread may read while one writes.
#pragma once

#include "types.h"

#include <atomic>
#include <memory>
#include <vector>

namespace orochi::runtime {

class FunctionTable {
public:
    FunctionTable() { grow(); }

    /// Null if it has none.
    oroFunction_t find(const void* kernel) const {
        const Slot& slot = slotFor(*m_current.load(std::memory_order_acquire), kernel);
        // A writer may have given an empty slot to another kernel meanwhile.
        return slot.kernel.load(std::memory_order_acquire) == kernel ? slot.function.load(std::memory_order_acquire)
                                                                     : nullptr;
    }

    /// A null function removes the kernel.
    void set(const void* kernel, oroFunction_t function) {
        if (2 * m_used >= m_current.load()->size()) grow();
        Slot& slot = slotFor(*m_current.load(), kernel);
        if (!slot.kernel && !function) return;
        slot.function = function;
        if (!slot.kernel.exchange(kernel)) ++m_used;
    }

    /// For the writer. A function that was set as its own kernel counts only if no other kernel has it.
    const void* kernelOf(oroFunction_t function) const {
        for (const Slot& slot : *m_current.load())
            if (slot.function == function && slot.kernel != function) return slot.kernel;
        return nullptr;
    }

private:
    struct Slot {
        std::atomic<const void*> kernel{nullptr};
        std::atomic<oroFunction_t> function{nullptr};
    };
    using Slots = std::vector<Slot>;

    /// The kernel's slot, or the empty one that it would get.
    static Slot& slotFor(Slots& slots, const void* kernel) {
        constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
        for (size_t i = reinterpret_cast<uintptr_t>(kernel) * kGoldenRatio >> 32U;; ++i) {
            Slot& slot = slots[i & (slots.size() - 1)];
            const void* const held = slot.kernel.load(std::memory_order_acquire);
            if (held == kernel || !held) return slot;
        }
    }

    void grow() {
        Slots* const old = m_current;
        Slots& larger = *m_all.emplace_back(std::make_unique<Slots>(old ? 2 * old->size() : 64));
        for (size_t i = 0; old && i < old->size(); ++i) {
            const Slot& from = (*old)[i];
            if (!from.kernel) continue;
            Slot& to = slotFor(larger, from.kernel);
            to.kernel = from.kernel.load();
            to.function = from.function.load();
        }
        m_current = &larger;
    }

    std::atomic<Slots*> m_current{nullptr};
    std::vector<std::unique_ptr<Slots>> m_all; ///< a reader may still be in an old one
    size_t m_used = 0;
};

} // namespace orochi::runtime
