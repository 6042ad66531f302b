#include "faults.h"

#include "../../Orochi/platform/log.h"
#include "../language/abi.h"
#include "guarded.h"
#include "source_lines.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <mutex>
#include <vector>

namespace orochi::host {
namespace {

constexpr int kFaultSignals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};
struct sigaction earlierActions[NSIG];

// A key, because the handler reads it on any thread, where a first use of thread_local would allocate.
pthread_key_t handlerKey;

const char* instructionOf(void* context) {
#ifdef __x86_64__
    return reinterpret_cast<const char*>(static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP]);
#else
    return reinterpret_cast<const char*>(static_cast<ucontext_t*>(context)->uc_mcontext.pc);
#endif
}

// The first line that is known, from the faulting instruction outward.
std::string describeHostLine(const char* instruction) {
    void* frames[32];
    bool hasPassedHandler = false;
    for (int i = 0, count = backtrace(frames, std::size(frames)); i < count; ++i) {
        const char* const code = static_cast<const char*>(frames[i]) + (frames[i] == instruction ? 1 : 0);
        hasPassedHandler |= frames[i] == instruction;
        Dl_info info{};
        link_map* file = nullptr;
        if (!hasPassedHandler || dladdr1(code, &info, reinterpret_cast<void**>(&file), RTLD_DL_LINKMAP) == 0) continue;
        const std::string path = *file->l_name != '\0' ? file->l_name : concat("/proc/", getpid(), "/exe");
        if (contains(path, "/libc.so")) continue;
        if (std::string line = describeLine(path, {reinterpret_cast<uintptr_t>(code) - file->l_addr}); !line.empty())
            return line;
    }
    return "";
}

// Kernel code holds none of the C library's locks, so the handler may allocate. So may one that ends the process.
void onFault(int signal, siginfo_t* info, void* context) {
    const std::string stray = signal == SIGSEGV ? describeStrayAddress(info->si_addr) : "";
    if (auto* handler = static_cast<FaultHandler*>(pthread_getspecific(handlerKey))) {
        // The compiler leaves some accesses unchecked, such as a built-in copy. They may be the first to need the
        // memory.
        if (signal == SIGSEGV && info->si_addr != instructionOf(context) && openDeviceMemory(info->si_addr)) return;
        const char* const code = instructionOf(context) + 1;
        if (signal == SIGFPE) handler->onFault(hipErrorLaunchFailure, "divided an integer by zero", code);
        if (signal == SIGILL || signal == SIGTRAP) handler->onFault(hipErrorLaunchFailure, "trapped", code);
        handler->onFault(hipErrorIllegalAddress,
                         concat("accessed the address 0x", hexadecimal(reinterpret_cast<uintptr_t>(info->si_addr)),
                                ", which is ",
                                !stray.empty() ? stray
                                               : concat("not mapped, or is misaligned, or lies past its stack of ",
                                                        oro_host::kStackBytes >> 10U, " KiB")),
                         code);
    }
    if (!stray.empty())
        warn(concat("the host accessed ", stray, describeHostLine(instructionOf(context)),
                    ". The host cannot read or write device memory or freed memory: copy it, or use managed memory"));
    // The program's own fault is the program's to handle.
    const struct sigaction& earlier = earlierActions[signal];
    if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) {
        sigaction(signal, &earlier, nullptr);
        if (info->si_code <= 0 || signal == SIGTRAP) raise(signal); // a real fault happens again by itself
    } else if ((earlier.sa_flags & SA_SIGINFO) != 0) {
        earlier.sa_sigaction(signal, info, context);
    } else {
        earlier.sa_handler(signal);
    }
}

} // namespace

void catchFaults() {
    static std::once_flag once;
    std::call_once(once, [] {
        pthread_key_create(&handlerKey, nullptr);
        struct sigaction action {};
        action.sa_sigaction = onFault;
        action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER; // the handler leaves by a fiber switch
        for (const int signal : kFaultSignals) sigaction(signal, &action, &earlierActions[signal]);
    });
}

void prepareForFaults() {
    catchFaults();
    static thread_local std::vector<char> handlerStack(size_t{256} << 10U);
    const stack_t stack = {handlerStack.data(), 0, handlerStack.size()};
    sigaltstack(&stack, nullptr);
}

void setFaultHandler(FaultHandler* handler) { pthread_setspecific(handlerKey, handler); }

} // namespace orochi::host
