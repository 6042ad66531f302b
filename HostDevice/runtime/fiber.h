// Stacks, and switching between them on one OS thread.
#pragma once

#include <cstddef>

/// Saves the caller in `*from` and resumes `to`.
extern "C" void oroHostSwitch(void** from, void* to);

namespace orochi::host {

class Fiber {
public:
    /// An odd number of pages, or the tops of all stacks would compete for one set of the TLB.
    static constexpr size_t kStackSize = size_t{516} << 10U;

    /// `number` staggers the stacks, so that their tops do not share cache sets.
    explicit Fiber(unsigned number);
    ~Fiber();
    Fiber(const Fiber&) = delete;
    Fiber& operator=(const Fiber&) = delete;

    bool hasStack() const { return m_memory != nullptr; }

    /// Makes the next switch to `state` call a function that never returns.
    void restart(void (*function)(void*), void* argument);

    void* state = nullptr;

private:
    char* m_memory;
    size_t m_stagger;
};

} // namespace orochi::host
