// The steps of a diagnosis that run a driver's code.
#include "../compile/target.h"
#include "../core/errors.h"
#include "../loader/report.h"
#include "../platform/text.h"
#include "findings.h"

namespace orochi::diagnose {
namespace {

constexpr const char* kTrialSource =
    R"(extern "C" __global__ void trial(unsigned* out) { out[threadIdx.x] = threadIdx.x * 3 + 1; })";
constexpr unsigned kTrialThreads = 64;

std::vector<std::string> attemptsFor(oroApi api) {
    std::vector<std::string> lines;
    const oroLoadAttempt* attempt = nullptr;
    for (size_t i = 0; i < oroGetLoadAttemptCount() && oroGetLoadAttempt(i, &attempt) == oroSuccess; ++i)
        if ((attempt->component & (api | ORO_API_AUTOMATIC)) != 0 && attempt->outcome != oroLoadOutcomeDeferred)
            lines.push_back(loader::describeAttempt(*attempt));
    return lines;
}

// A program that has loaded the vendor itself, perhaps from its own paths, is diagnosed as it stands.
void loadIfUntried(oroApi api) {
    if (attemptsFor(api).empty()) oroInitialize(api, 0);
}

oroError_t reportDevice(oroDevice device, const FactSink& report) {
    oroDeviceProp_t p{};
    compile::Target target;
    ORO_TRY(oroGetDeviceProperties(&p, device));
    const std::string architecture =
        compile::getDeviceTarget(target, device) == oroSuccess ? target.name : p.gcnArchName;
    const auto hex = [](int value, int digits) { return hexadecimal(static_cast<unsigned>(value), digits); };
    report({"device", p.name, architecture, concat(p.totalGlobalMem), concat(p.multiProcessorCount), concat(p.warpSize),
            concat(hex(p.pciDomainID, 4), ':', hex(p.pciBusID, 2), ':', hex(p.pciDeviceID, 2), ".0")});
    return oroSuccess;
}

struct Trial {
    oroCtx context = nullptr;
    oroProgram program = nullptr;
    void* memory = nullptr;

    Trial() = default;
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;

    ~Trial() {
        if (memory) oroFree(memory);
        oroProgramRelease(program);
        if (context) oroCtxDestroy(context);
    }

    oroError_t run(oroApi api, int ordinal, const FactSink& report) {
        unsigned values[kTrialThreads] = {};
        report({"step", "creating a context"});
        ORO_TRY(oroCtxCreate(&context, 0, oroSetRawDevice(api, ordinal)));
        report({"step", "allocating memory"});
        ORO_TRY(oroMalloc(&memory, sizeof values));
        ORO_TRY(oroMemcpy(memory, values, sizeof values, oroMemcpyHostToDevice));
        if (const oroCompilerInfo* compiler = nullptr; oroGetCompilerInfo(api, &compiler) != oroSuccess) {
            report({"usable", "memory works; with no compiler, no kernel was tried"});
            return oroSuccess;
        }

        report({"step", "compiling and loading a kernel"});
        oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
        desc.source = kTrialSource;
        desc.flags = oroCompileNoDiskCache;
        oroFunction_t kernel = nullptr;
        ORO_TRY(oroProgramBuild(&program, &desc));
        ORO_TRY(oroProgramGetFunction(&kernel, program, "trial"));
        report({"step", "running a kernel"});
        void* arguments[] = {&memory};
        ORO_TRY(oroModuleLaunchKernel(kernel, 1, 1, 1, kTrialThreads, 1, 1, 0, nullptr, arguments, nullptr));
        ORO_TRY(oroMemcpy(values, memory, sizeof values, oroMemcpyDeviceToHost));
        for (unsigned i = 0; i < kTrialThreads; ++i)
            if (values[i] != i * 3 + 1)
                return fail(oroErrorLaunchFailure, concat("thread ", i, " wrote ", values[i], ", not ", i * 3 + 1));
        report({"usable", "compiled a kernel, ran it and got the right result"});
        return oroSuccess;
    }
};

} // namespace

void takeInventory(oroApi api, const FactSink& report) {
    const auto beginStep = [&](const char* step) {
        for (const std::string& line : attemptsFor(api)) report({"attempt", line});
        report({"step", step});
    };
    beginStep("loading its library");
    loadIfUntried(api);
    beginStep("starting");
    const oroBackendInfo* backend = nullptr;
    if (oroGetBackendInfo(api, &backend) != oroSuccess) return;
    report({"driver", backend->version, backend->message});
    beginStep("reading its devices");
    for (int ordinal = 0; ordinal < backend->deviceCount; ++ordinal)
        if (reportDevice(oroSetRawDevice(api, ordinal), report) != oroSuccess)
            report({"device", concat("unreadable: ", lastFailure().message), "", "0", "0", "0", ""});
    if (backend->deviceCount == 0) return beginStep("");

    beginStep("loading its compiler");
    const oroCompilerInfo* compiler = nullptr;
    if (oroGetCompilerInfo(api, &compiler) == oroSuccess)
        report({"compiler", *compiler->version != '\0' ? compiler->version : "of unknown version"});
    else
        report({"problem", lastFailure().message});
    beginStep("");
}

void runTrial(oroApi api, int ordinal, const FactSink& report) {
    loadIfUntried(api);
    {
        Trial trial;
        if (trial.run(api, ordinal, report) != oroSuccess) report({"failed", lastFailure().message});
    }
    report({"step", ""});
}

} // namespace orochi::diagnose
