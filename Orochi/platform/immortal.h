#pragma once

// Unlike thread_local, these promise constant initialisation, so other files read the variable with no guard call.
#if defined(_MSC_VER)
#define ORO_THREAD_LOCAL __declspec(thread)
#define ORO_INLINE __forceinline
#define ORO_HOT
#define ORO_NOINLINE __declspec(noinline)
#define ORO_COLD __declspec(noinline)
#define ORO_LIKELY(condition) (condition)
#else
#define ORO_THREAD_LOCAL __thread
#define ORO_INLINE __attribute__((always_inline)) inline
#define ORO_HOT __attribute__((flatten)) // so that it stays fast where it is optimised for size
#define ORO_NOINLINE __attribute__((noinline))
#define ORO_COLD __attribute__((noinline, cold))
#define ORO_LIKELY(condition) __builtin_expect(condition, true)
#endif

namespace orochi {

/// This file's one T, made on first use and never destroyed, so that a global's destructor can still call us.
/// Internal linkage keeps two copies of the library in one process from sharing it.
template <class T>
static T& immortal() {
    static T* const instance = new T;
    return *instance;
}

} // namespace orochi
