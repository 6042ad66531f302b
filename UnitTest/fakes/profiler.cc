// Nsight's injection library, or rocprof's ROCTx. Either writes down the ranges that it is told of.
#include "fake.h"

#include <string>

static std::string ranges;

static int push(const char* name) { return (ranges += std::string(name) + '(', 0); }
static int pop() { return (ranges += ')', 0); }

FAKE_EXPORT const char* fakeRanges() { return ranges.c_str(); }
FAKE_EXPORT int roctxRangePushA(const char* name) { return push(name); }
FAKE_EXPORT int roctxRangePop() { return pop(); }

// Like Nsight, it fills every slot of every module, and gives up if one is missing.
FAKE_EXPORT int
InitializeInjectionNvtx2(const void* (*getExportTable)(unsigned id)) { // NOLINT(readability-identifier-naming)
    using Function = void (*)();
    struct Callbacks {
        size_t size;
        int (*getModule)(int module, Function*** table, unsigned* size);
    };
    const auto* callbacks = static_cast<const Callbacks*>(getExportTable(1));
    if (!callbacks || callbacks->size < sizeof(Callbacks) || !getExportTable(3)) return 0;
    Function** table = nullptr;
    for (int module = 6; module >= 1; --module) {
        unsigned size = 0;
        if (callbacks->getModule(module, &table, &size) == 0) return 0;
        for (unsigned id = 1; id < size; ++id) *table[id] = [] { ranges += '?'; };
    }
    *table[9] = reinterpret_cast<Function>(push);
    *table[11] = reinterpret_cast<Function>(pop);
    return 1;
}
