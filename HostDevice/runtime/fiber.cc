#include "fiber.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>

// A switch pushes the registers that a call must keep. A new fiber's frame returns into oroHostEnter, whose unwind
// information ends a debugger's backtrace.
#if defined(__x86_64__)
constexpr size_t kFrameWords = 7, kFunctionWord = 3, kArgumentWord = 4, kReturnWord = 6;
__asm__(R"(
    .pushsection .text
    .globl oroHostSwitch, oroHostEnter
    .hidden oroHostSwitch, oroHostEnter
    .type oroHostSwitch, @function
    .type oroHostEnter, @function
oroHostSwitch:
    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
    mov %rsp, (%rdi)
    mov (%rsi), %rsp
    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
    ret
oroHostEnter:
    .cfi_startproc
    .cfi_undefined rip
    mov %rbx, %rdi
    call *%r12
    ud2
    .cfi_endproc
    .popsection
)");
#else
#error "The host device switches fibers only on x86-64"
#endif

extern "C" void oroHostEnter();

namespace orochi::host {

Fiber::Fiber(unsigned number) : m_stagger(number % 61 * size_t{64}) {
    void* memory = mmap(nullptr, kStackSize, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    m_memory = memory == MAP_FAILED ? nullptr : static_cast<char*>(memory);
    if (!m_memory) return;
    madvise(m_memory, kStackSize, MADV_NOHUGEPAGE);
    // Each guard costs two of the process's 65530 mappings, so on a large machine the later stacks have none.
    static std::atomic<int> guardsLeft{16384};
    if (guardsLeft-- > 0) mprotect(m_memory, static_cast<size_t>(getpagesize()), PROT_NONE);
}

Fiber::~Fiber() {
    if (m_memory) munmap(m_memory, kStackSize);
}

void* Fiber::restart(void (*function)(void*), void* argument) {
    void** frame = reinterpret_cast<void**>(m_memory + kStackSize - m_stagger) - kFrameWords;
    std::fill_n(frame, kFrameWords, nullptr);
    frame[kFunctionWord] = reinterpret_cast<void*>(function);
    frame[kArgumentWord] = argument;
    frame[kReturnWord] = reinterpret_cast<void*>(oroHostEnter);
    return frame;
}

} // namespace orochi::host
