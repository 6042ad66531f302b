// Where a lane is: its call stack, and the iteration of each loop around each call.
#pragma once

#include "../core/module.h"

namespace orochi::host {

/// The record that a frame pointer points to, on x86-64 and AArch64 alike.
struct Frame {
    const Frame* caller;
    const void* returnAddress;
};

/// The frame of the function that called into the runtime, and where that call returns to.
#define ORO_CALLERS_FRAME                                                                                              \
    (Frame{static_cast<const Frame*>(__builtin_frame_address(0))->caller, __builtin_return_address(0)})

struct Place {
    Frame innermost;
    const oro_host::Loop* loop;

    /// Equal for lanes that are together.
    oro_host::Mask fingerprint(const ihipModule_t& module) const {
        oro_host::Mask bits = 0;
        const auto mix = [&](oro_host::Mask value) {
            bits = (bits ^ value) * 0x9e3779b97f4a7c15;
            bits ^= bits >> 32U;
        };
        for (const Frame* frame = &innermost; module.holds(frame->returnAddress); frame = frame->caller)
            mix(reinterpret_cast<uintptr_t>(frame->returnAddress));
        for (const oro_host::Loop* around = loop; around; around = around->outer) mix(around->iteration);
        return bits;
    }
};

/// Which of up to 64 places a wave that runs in lockstep comes to first. Of equal ones, it gives the first.
size_t earliestOf(const Place* const* places, size_t count, const ihipModule_t& module);

/// The order in a module of ABI 1, which knows only where an operation stands in the source.
bool isEarlier(oro_host::Site a, oro_host::Site b);

/// Such as ", at kernel.cu:12". Empty if the module has no lines.
std::string describeLine(const Frame& innermost, const ihipModule_t& module);

} // namespace orochi::host
