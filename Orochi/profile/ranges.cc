// Named ranges. Nsight offers a library that fills in a table of NVTX's functions, and rocprof listens to ROCTx.
#include "../core/common.gen.h"
#include "../platform/files.h"
#include "../platform/immortal.h"
#include "../platform/library.h"
#include "../platform/log.h"
#include "../platform/system.h"
#include "../platform/text.h"

namespace orochi {
namespace {

struct RangeCalls {
    int (*push)(const char* name) = nullptr;
    int (*pop)() = nullptr;
};

// A tool writes its functions through these pointers. Each of NVTX's modules has a table of them.
struct NvtxTables {
    using Function = void (*)();
    static constexpr int kCore = 1, kModules = 7, kPushRange = 9, kPopRange = 11;
    static constexpr unsigned kSizes[kModules] = {0, 16, 9, 15, 7, 16, 7};

    Function functions[kModules][16] = {};
    Function* slots[kModules][17] = {};

    NvtxTables() {
        for (int module = kCore; module < kModules; ++module)
            for (unsigned id = 1; id < kSizes[module]; ++id) slots[module][id] = &functions[module][id];
    }
};

int getNvtxModule(int module, NvtxTables::Function*** table, unsigned* size) {
    if (module < NvtxTables::kCore || module >= NvtxTables::kModules) return 0;
    if (table) *table = immortal<NvtxTables>().slots[module];
    if (size) *size = NvtxTables::kSizes[module];
    return 1;
}

const void* getNvtxExportTable(uint32_t id) {
    static constexpr struct {
        size_t size;
        decltype(&getNvtxModule) getModule;
    } kCallbacks = {sizeof kCallbacks, getNvtxModule};
    static constexpr struct {
        size_t size;
        uint32_t version, reserved;
        void (*setToolsVersion)(uint32_t);
    } kVersion = {sizeof kVersion, 3, 0, [](uint32_t /*version*/) {}};
    return id == 1 ? static_cast<const void*>(&kCallbacks) : id == 3 ? &kVersion : nullptr;
}

RangeCalls connectNvtx() {
    const std::string path = platform::variable("NVTX_INJECTION64_PATH");
    if (path.empty()) return {};
    std::string problem = "it did not start";
    void* const tool = platform::openLibrary(path, problem);
    const auto start = reinterpret_cast<int (*)(decltype(&getNvtxExportTable))>(
        tool ? platform::findSymbol(tool, "InitializeInjectionNvtx2") : nullptr);
    if (!start || start(getNvtxExportTable) == 0) {
        warn(concat("ranges will not show in the profiler ", path, ": ", problem));
        return {};
    }
    const auto& core = immortal<NvtxTables>().functions[NvtxTables::kCore];
    return {reinterpret_cast<decltype(RangeCalls::push)>(core[NvtxTables::kPushRange]),
            reinterpret_cast<decltype(RangeCalls::pop)>(core[NvtxTables::kPopRange])};
}

// Each generation of rocprof preloads a library of its own, and has its ROCTx in the same installation.
RangeCalls connectRoctx() {
    constexpr const char* kProfilers[][2] = {{"librocprofiler-sdk.", "librocprofiler-sdk-roctx.so"},
                                             {"librocprofiler64", "libroctx64.so.4"},
                                             {"libroctracer64", "libroctx64.so.4"}};
    const std::vector<std::string> loaded = platform::loadedLibraries();
    for (const auto& [profiler, roctx] : kProfilers)
        for (const std::string& path : loaded) {
            if (!startsWith(platform::fileNameOf(path), profiler)) continue;
            std::string problem;
            if (void* const library = platform::openLibrary(concat(platform::folderOf(path), '/', roctx), problem))
                return {reinterpret_cast<decltype(RangeCalls::push)>(platform::findSymbol(library, "roctxRangePushA")),
                        reinterpret_cast<decltype(RangeCalls::pop)>(platform::findSymbol(library, "roctxRangePop"))};
            warn(concat("ranges will not show in the profiler ", path, ": ", problem));
        }
    return {};
}

struct RangeListeners {
    RangeCalls all[2] = {connectNvtx(), connectRoctx()};
};

} // namespace

oroError_t common::ProfilerPushRange(const char* name) {
    for (const RangeCalls& calls : immortal<RangeListeners>().all)
        if (calls.push) calls.push(name);
    return oroSuccess;
}

oroError_t common::ProfilerPopRange() {
    for (const RangeCalls& calls : immortal<RangeListeners>().all)
        if (calls.pop) calls.pop();
    return oroSuccess;
}

} // namespace orochi
