// Stacks, and switching between them on one OS thread.
#pragma once

#include "../language/abi.h"

#include <cstddef>

/// Saves the caller in `*from` and then resumes `*to`, which may be the same.
extern "C" void oroHostSwitch(void** from, void* const* to);

namespace orochi::host {

class Fiber {
public:
    /// As wide as the steps in which the compiler probes a large frame, or an overflow could step over it.
#ifdef __aarch64__
    static constexpr size_t kGuardSize = 65536;
#else
    static constexpr size_t kGuardSize = 4096;
#endif

    /// An odd number of pages, or the tops of all stacks would compete for one set of the TLB.
    static constexpr size_t kStackSize = (oro_host::kStackBytes + kGuardSize) | 4096U;

    /// `number` staggers the stacks, so that their tops do not share cache sets.
    explicit Fiber(unsigned number);
    ~Fiber();
    Fiber(const Fiber&) = delete;
    Fiber& operator=(const Fiber&) = delete;

    bool hasStack() const { return m_memory != nullptr; }

    oro_host::Range stack() const { return {reinterpret_cast<size_t>(m_memory), kStackSize}; }

    /// Gives a context that calls a function, which must never return.
    void* restart(void (*function)(void*), void* argument);

private:
    char* m_memory;
    size_t m_stagger;
};

} // namespace orochi::host
