#include "block.h"

#include <csignal>

namespace orochi::host {
namespace {

constexpr int kFaultSignals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
struct sigaction earlierActions[NSIG];

// Kernel code holds none of the C library's locks, so the handler may allocate.
void onFault(int signal, siginfo_t* info, void* context) {
    if (BlockRunner* runner = BlockRunner::active()) {
        if (signal == SIGFPE) runner->fail(hipErrorLaunchFailure, "an integer was divided by zero");
        if (signal == SIGILL) runner->fail(hipErrorLaunchFailure, "a thread trapped");
        runner->fail(hipErrorIllegalAddress,
                     concat("a thread accessed the address 0x", hexadecimal(reinterpret_cast<uintptr_t>(info->si_addr)),
                            ", which is not mapped, or is misaligned, or lies past its stack of ",
                            Fiber::kStackSize >> 10U, " KiB"));
    }
    // The program's own fault is the program's to handle.
    const struct sigaction& earlier = earlierActions[signal];
    if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) {
        sigaction(signal, &earlier, nullptr);
        if (info->si_code <= 0) raise(signal); // a real fault happens again by itself
    } else if ((earlier.sa_flags & SA_SIGINFO) != 0) {
        earlier.sa_sigaction(signal, info, context);
    } else {
        earlier.sa_handler(signal);
    }
}

} // namespace

void catchKernelFaults() {
    static std::once_flag once;
    std::call_once(once, [] {
        struct sigaction action {};
        action.sa_sigaction = onFault;
        action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER; // the handler leaves by a fiber switch
        for (const int signal : kFaultSignals) sigaction(signal, &action, &earlierActions[signal]);
    });
    static thread_local std::vector<char> handlerStack(size_t{256} << 10U);
    const stack_t stack = {handlerStack.data(), 0, handlerStack.size()};
    sigaltstack(&stack, nullptr);
}

} // namespace orochi::host
