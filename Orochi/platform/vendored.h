// What each of our .cpp files starts with, since a client compiles those in its own way.

#ifdef oroSetDevice
#error "OrochiRuntime.h has renamed the C API. In a unity build, put Orochi's sources first or compile them apart."
#endif

// Most of our code runs once, or beside a driver's far longer call. So where a client compiles one of our .cpp files
// with g++'s optimisation, it is optimised for size. A unity build is left alone, as this would slow the client's own
// code down, and ORO_KEEP_OPTIMIZATION turns it off.
#if defined(__OPTIMIZE__) && defined(__GNUC__) && !defined(__clang__) && __INCLUDE_LEVEL__ == 1 &&                     \
    !defined(ORO_KEEP_OPTIMIZATION)
#pragma GCC optimize("Os")
// These passes take a fifth of the time, and save 1% of the size.
#pragma GCC optimize("no-code-hoisting", "no-expensive-optimizations", "no-gcse", "no-ipa-cp", "no-ipa-icf")
#pragma GCC optimize("no-ipa-sra", "no-ipa-vrp", "no-rerun-cse-after-loop", "no-schedule-insns2", "no-thread-jumps")
#pragma GCC optimize("no-tree-dominator-opts", "no-tree-pre", "no-tree-pta", "no-tree-tail-merge", "no-tree-vrp")
#endif
