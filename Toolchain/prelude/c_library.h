// What device code has of the C library.
#pragma once

#if defined(__ORO_HOST)
// By its C name, clang would turn printf into NVIDIA's.
__device__ int printf(const char*, ...) __asm__("printf");
__device__ void* malloc(size_t) __asm__("malloc");
__device__ void free(void*) __asm__("free");
#else
extern "C" __device__ int printf(const char*, ...);
#endif

#if defined(__ORO_NVIDIA)
extern "C" __device__ void* malloc(size_t);
extern "C" __device__ void free(void*);
#elif defined(__ORO_AMD)
static __ORO_DEVICE void* malloc(size_t size) { return reinterpret_cast<void*>(__ockl_dm_alloc(size)); }
static __ORO_DEVICE void free(void* address) { __ockl_dm_dealloc(reinterpret_cast<unsigned long long>(address)); }
#endif

static __ORO_DEVICE void* memcpy(void* to, const void* from, size_t size) { return __builtin_memcpy(to, from, size); }
static __ORO_DEVICE void* memset(void* to, int byte, size_t size) { return __builtin_memset(to, byte, size); }
static __ORO_DEVICE long clock() { return static_cast<long>(clock64()); }
#ifdef __ORO_HIP
static __ORO_DEVICE long long __clock() { return clock64(); }
static __ORO_DEVICE long long __clock64() { return clock64(); }
#endif
#ifdef __ORO_AMD
static __ORO_DEVICE void abort() { __builtin_trap(); }
#endif

// The system's assert calls one of these.
#ifdef __ORO_AMD
__device__ inline __attribute__((noinline)) void __assert_fail(const char* expression, const char* file, unsigned line,
                                                               const char* function) {
    printf("%s:%u: %s: Assertion `%s` failed.\n", file, line, function, expression);
    __builtin_trap();
}
#else
static __ORO_DEVICE void __assert_fail(const char* expression, const char* file, unsigned line, const char* function) {
    __oro::stop(expression, file, int(line), function);
}
#endif

#ifdef _WIN32
static __ORO_DEVICE void _assert(const char* expression, const char* file, unsigned line) {
    __assert_fail(expression, file, line, "");
}
static __ORO_DEVICE void _wassert(const wchar_t* /*expression*/, const wchar_t* /*file*/, unsigned line) {
    __assert_fail("an assertion", "", line, "");
}
#endif

// A virtual table names these.
#ifndef __ORO_HOST_PASS
extern "C" __attribute__((weak)) __device__ void __cxa_pure_virtual() { __builtin_trap(); }
extern "C" __attribute__((weak)) __device__ void __cxa_deleted_virtual() { __builtin_trap(); }
#endif
