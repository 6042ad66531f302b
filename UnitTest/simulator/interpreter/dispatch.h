// Runs a kernel's machine code.
#pragma once

#include "../instructions/instruction.h"

#include <hsa/hsa.h>

namespace simulator {

struct Dispatch {
    const hsa_kernel_dispatch_packet_t& packet; ///< the kernel reads it, and the queue, where they are
    u64 queue, number;
    void (*interruptHost)();
};

/// Throws std::runtime_error, which names the kernel, the thread and the instruction, if the launch is stopped.
void runDispatch(const Dispatch& dispatch);

} // namespace simulator
