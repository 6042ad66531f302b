// A client compiles our sources with its own options. Most of this code runs once, or beside a driver's far longer
// call, so an optimised build has it optimised for size. for_size_end.h ends that.
#if defined(__OPTIMIZE__) && defined(__clang__)
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#elif defined(__OPTIMIZE__) && defined(__GNUC__)
#pragma GCC push_options
#pragma GCC optimize("Os")
// These passes take a fifth of the time, and save 1% of the size.
#pragma GCC optimize("no-code-hoisting", "no-expensive-optimizations", "no-gcse", "no-ipa-cp", "no-ipa-icf",           \
                     "no-ipa-sra")
#pragma GCC optimize("no-ipa-vrp", "no-rerun-cse-after-loop", "no-schedule-insns2", "no-thread-jumps")
#pragma GCC optimize("no-tree-dominator-opts", "no-tree-pre", "no-tree-pta", "no-tree-tail-merge", "no-tree-vrp")
#endif
