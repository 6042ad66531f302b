#include "fiber.h"

#include <sys/mman.h>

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
#elif defined(__aarch64__)
constexpr size_t kFrameWords = 20, kFunctionWord = 0, kArgumentWord = 1, kReturnWord = 11;
__asm__(R"(
    .pushsection .text
    .balign 4
    .globl oroHostSwitch, oroHostEnter
    .hidden oroHostSwitch, oroHostEnter
    .type oroHostSwitch, %function
    .type oroHostEnter, %function
oroHostSwitch:
    stp x19, x20, [sp, -160]!; stp x21, x22, [sp, 16]; stp x23, x24, [sp, 32]
    stp x25, x26, [sp, 48]; stp x27, x28, [sp, 64]; stp x29, x30, [sp, 80]
    stp d8, d9, [sp, 96]; stp d10, d11, [sp, 112]; stp d12, d13, [sp, 128]; stp d14, d15, [sp, 144]
    mov x2, sp
    str x2, [x0]
    ldr x2, [x1]
    mov sp, x2
    ldp d8, d9, [sp, 96]; ldp d10, d11, [sp, 112]; ldp d12, d13, [sp, 128]; ldp d14, d15, [sp, 144]
    ldp x25, x26, [sp, 48]; ldp x27, x28, [sp, 64]; ldp x29, x30, [sp, 80]
    ldp x21, x22, [sp, 16]; ldp x23, x24, [sp, 32]; ldp x19, x20, [sp], 160
    ret
oroHostEnter:
    .cfi_startproc
    .cfi_undefined x30
    mov x0, x20
    blr x19
    brk 0
    .cfi_endproc
    .popsection
)");
#else
#error "The host device switches fibers only on x86-64 and AArch64"
#endif

extern "C" void oroHostEnter();

namespace orochi::host {

// The steps are wide enough that an aligned frame has one layout in every lane.
Fiber::Fiber(unsigned number) : m_stagger(number % 16 * size_t{256}) {
    void* memory = mmap(nullptr, kStackSize, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    m_memory = memory == MAP_FAILED ? nullptr : static_cast<char*>(memory);
    if (!m_memory) return;
    madvise(m_memory, kStackSize, MADV_NOHUGEPAGE);
    // Each guard costs two of the process's 65530 mappings, so on a large machine the later stacks have none.
    static std::atomic<int> guardsLeft{16384};
    if (guardsLeft-- > 0) mprotect(m_memory, kGuardSize, PROT_NONE);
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
