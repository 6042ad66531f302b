// The checking mode. The compiler's sanitizers put a call before each access to memory, and those calls end here.
// An access that is known to be good returns at once, and the runtime judges the rest.
#pragma once
#pragma GCC system_header

// clang would otherwise make the hooks' own atomics call the hooks.
#ifdef __clang__
#define ORO_HOST_BARE ORO_HOST_UNCHECKED __attribute__((disable_sanitizer_instrumentation))
#else
#define ORO_HOST_BARE ORO_HOST_UNCHECKED
#endif

#define ORO_HOST_HOOK(result, name, parameters)                                                                        \
    ORO_HOST_BARE __attribute__((used, visibility("hidden"))) inline result oroHost##name parameters __asm__(#name);   \
    inline result oroHost##name parameters

// The last address of each span that lies wholly in an allocation, which the runtime keeps for all its workers. Most
// accesses to large arrays end here, and save the call through which a library reaches a thread-local variable.
extern "C" {
__attribute__((weak, visibility("protected")))
__device__ volatile oro_host::Size oroHostWholeSpans[oro_host::kKnownCount];
}

namespace oro_host {

void* realCopy(void*, const void*, Size) __asm__("__real_memmove");
void* realFill(void*, int, Size) __asm__("__real_memset");
void* realAllocate(Size) __asm__("__real_malloc");
void realFree(void*) __asm__("__real_free");

ORO_HOST_UNCHECKED ORO_HOST_INLINE bool isInWholeSpan(Size address, Size size) {
    return size <= kKnownSpan &&
           oroHostWholeSpans[address / kKnownSpan % kKnownCount] == ((address + size - 1) | (kKnownSpan - 1));
}

ORO_HOST_UNCHECKED ORO_HOST_INLINE bool isKnownToBeGood(const Checks& checks, Size address, Size size, Access access) {
    if (const Size offset = address - checks.threadLocal.start; offset < checks.threadLocal.size) {
        const Mask enough = access == Access::Read ? checks.blockStamp : kNotShared;
        const Mask ownWave = access == Access::Read ? checks.waveStamp : kNotShared;
        const Mask* const stamps = checks.stamps + offset / 4;
        if (size > 16) return false;
        for (Size word = 0; word * 4 < offset % 4 + size; ++word)
            if (stamps[word] < enough && stamps[word] != ownWave) return false;
        return true;
    }
    const Range& known = checks.known[address / kKnownSpan % kKnownCount];
    return access <= Access::Write &&
           ((address - known.start < known.size && size <= known.size - (address - known.start)) ||
            address - checks.stack.start < checks.stack.size);
}

ORO_HOST_UNCHECKED ORO_HOST_INLINE void check(const volatile void* pointer, Size size, Access access,
                                              Size alignment = 1) {
    const auto address = reinterpret_cast<Size>(pointer);
    if (__builtin_expect(access <= Access::Write && address % alignment == 0 && isInWholeSpan(address, size), 1))
        return;
    Checks* const checks = activeChecks;
    if (__builtin_expect(!checks || size == 0, 0)) return;
    if (__builtin_expect(address % alignment != 0, 0)) return checks->misaligned(checks, address, alignment);
    if (__builtin_expect(!isKnownToBeGood(*checks, address, size, access), 0))
        checks->access(checks, address, size, access);
}

ORO_HOST_UNCHECKED inline void noteReturnNow() { activeChecks->hasReturnedEarly = true; }

constexpr ORO_HOST_INLINE void noteEarlyReturn() {
    if (!__builtin_is_constant_evaluated()) noteReturnNow();
}

// The compiler calls these only for a type that it takes to be aligned, to its size or to 8 bytes.
#define ORO_HOST_ACCESS(name, size, alignment, access)                                                                 \
    ORO_HOST_HOOK(void, __tsan_##name, (void* address)) { check(address, size, Access::access, alignment); }

#define ORO_HOST_ACCESSES(prefix, size, alignment)                                                                     \
    ORO_HOST_ACCESS(prefix##read##size, size, alignment, Read)                                                         \
    ORO_HOST_ACCESS(prefix##write##size, size, alignment, Write)                                                       \
    ORO_HOST_ACCESS(prefix##volatile_read##size, size, alignment, VolatileRead)                                        \
    ORO_HOST_ACCESS(prefix##volatile_write##size, size, alignment, VolatileWrite)

#define ORO_HOST_UPDATE(bits, T, name)                                                                                 \
    ORO_HOST_HOOK(T, __tsan_atomic##bits##_fetch_##name, (T * address, T value, int)) {                                \
        check(address, sizeof(T), Access::AtomicUpdate);                                                               \
        return __atomic_fetch_##name(address, value, __ATOMIC_SEQ_CST);                                                \
    }

#define ORO_HOST_EXCHANGE(bits, T, name)                                                                               \
    ORO_HOST_HOOK(bool, __tsan_atomic##bits##_compare_exchange_##name,                                                 \
                  (T * address, T * expected, T value, int, int)) {                                                    \
        check(address, sizeof(T), Access::AtomicUpdate);                                                               \
        return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);       \
    }

#define ORO_HOST_ATOMICS(bits, T)                                                                                      \
    ORO_HOST_HOOK(T, __tsan_atomic##bits##_load, (const T* address, int)) {                                            \
        check(address, sizeof(T), Access::AtomicRead);                                                                 \
        return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                                             \
    }                                                                                                                  \
    ORO_HOST_HOOK(void, __tsan_atomic##bits##_store, (T * address, T value, int order)) {                              \
        if (order != __ATOMIC_RELAXED && activeChecks) activeChecks->fence(activeChecks);                              \
        check(address, sizeof(T), Access::AtomicWrite);                                                                \
        __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                                            \
    }                                                                                                                  \
    ORO_HOST_HOOK(T, __tsan_atomic##bits##_exchange, (T * address, T value, int)) {                                    \
        check(address, sizeof(T), Access::AtomicWrite);                                                                \
        return __atomic_exchange_n(address, value, __ATOMIC_SEQ_CST);                                                  \
    }                                                                                                                  \
    ORO_HOST_HOOK(T, __tsan_atomic##bits##_compare_exchange_val, (T * address, T expected, T value, int, int)) {       \
        check(address, sizeof(T), Access::AtomicUpdate);                                                               \
        __atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);             \
        return expected;                                                                                               \
    }                                                                                                                  \
    ORO_HOST_EXCHANGE(bits, T, weak)                                                                                   \
    ORO_HOST_EXCHANGE(bits, T, strong)                                                                                 \
    ORO_HOST_UPDATE(bits, T, add)                                                                                      \
    ORO_HOST_UPDATE(bits, T, sub)                                                                                      \
    ORO_HOST_UPDATE(bits, T, and)                                                                                      \
    ORO_HOST_UPDATE(bits, T, or) ORO_HOST_UPDATE(bits, T, xor) ORO_HOST_UPDATE(bits, T, nand)

// clang-format off
ORO_HOST_ACCESSES(, 1, 1)
ORO_HOST_ACCESSES(, 2, 2) ORO_HOST_ACCESSES(unaligned_, 2, 1)
ORO_HOST_ACCESSES(, 4, 4) ORO_HOST_ACCESSES(unaligned_, 4, 1)
ORO_HOST_ACCESSES(, 8, 8) ORO_HOST_ACCESSES(unaligned_, 8, 1)
ORO_HOST_ACCESSES(, 16, 8) ORO_HOST_ACCESSES(unaligned_, 16, 1)
ORO_HOST_ACCESS(vptr_read, 8, 1, Read) ORO_HOST_ACCESS(vptr_update, 8, 1, Write)
ORO_HOST_ATOMICS(8, unsigned char) ORO_HOST_ATOMICS(16, unsigned short)
ORO_HOST_ATOMICS(32, unsigned) ORO_HOST_ATOMICS(64, Mask)

ORO_HOST_HOOK(void, __tsan_init, ()) {}
ORO_HOST_HOOK(void, __tsan_read_range, (void* address, Size size)) { check(address, size, Access::Read); }
ORO_HOST_HOOK(void, __tsan_write_range, (void* address, Size size)) { check(address, size, Access::Write); }
// clang-format on

#define ORO_HOST_FENCE(name)                                                                                           \
    ORO_HOST_HOOK(void, __tsan_atomic_##name##_fence, (int)) {                                                         \
        if (activeChecks) activeChecks->fence(activeChecks);                                                           \
        __atomic_##name##_fence(__ATOMIC_SEQ_CST);                                                                     \
    }

#define ORO_HOST_COPY(name)                                                                                            \
    ORO_HOST_HOOK(void*, name, (void* to, const void* from, Size size)) {                                              \
        check(from, size, Access::Read);                                                                               \
        check(to, size, Access::Write);                                                                                \
        return realCopy(to, from, size);                                                                               \
    }

#define ORO_HOST_FILL(name)                                                                                            \
    ORO_HOST_HOOK(void*, name, (void* to, int byte, Size size)) {                                                      \
        check(to, size, Access::Write);                                                                                \
        return realFill(to, byte, size);                                                                               \
    }

#define ORO_HOST_ALLOCATE(name)                                                                                        \
    ORO_HOST_HOOK(void*, __wrap_##name, (Size size)) {                                                                 \
        return activeChecks ? activeChecks->allocate(size) : realAllocate(size);                                       \
    }

#define ORO_HOST_FREE(name)                                                                                            \
    ORO_HOST_HOOK(void, __wrap_##name, (void* address)) {                                                              \
        activeChecks ? activeChecks->release(activeChecks, address) : realFree(address);                               \
    }

// clang-format off
ORO_HOST_FENCE(thread) ORO_HOST_FENCE(signal)
ORO_HOST_COPY(__wrap_memcpy) ORO_HOST_COPY(__wrap_memmove) ORO_HOST_COPY(__tsan_memcpy) ORO_HOST_COPY(__tsan_memmove)
ORO_HOST_FILL(__wrap_memset) ORO_HOST_FILL(__tsan_memset)
// The mangled names are the forms of new and delete.
ORO_HOST_ALLOCATE(malloc) ORO_HOST_ALLOCATE(_Znwm) ORO_HOST_ALLOCATE(_Znam)
ORO_HOST_FREE(free) ORO_HOST_FREE(_ZdlPv) ORO_HOST_FREE(_ZdaPv) ORO_HOST_FREE(_ZdlPvm) ORO_HOST_FREE(_ZdaPvm)
    // clang-format on

    /// What the alignment sanitizer knows of an access.
    struct TypeMismatch {
    const char* file;
    unsigned line, column;
    const void* type;
    unsigned char logAlignment;
};

ORO_HOST_HOOK(void, __ubsan_handle_type_mismatch_v1, (const TypeMismatch* mismatch, Size address)) {
    if (Checks* const checks = activeChecks) checks->misaligned(checks, address, Size(1) << mismatch->logAlignment);
}

} // namespace oro_host
