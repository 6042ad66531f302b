// What the layer itself costs: dispatch, launches, start-up and the cache.
#include "bench.h"
#include "cudart_queries.h"

#include <Orochi/Graph.h>
#include <Orochi/compile/compilers/compilation.h>
#include <Orochi/platform/files.h>
#include <Orochi/platform/library.h>
#include <Orochi/platform/system.h>

#include <cstdio>

namespace orochi::bench {
namespace {

constexpr const char* kEmptyKernel = "extern \"C\" __global__ void k(int* p, int n) {}\n";

std::string fakePath(const char* name) {
    return concat(platform::folderOf(platform::executablePath()), "/../lib/libFake", name,
                  platform::kWindows ? ".dll" : ".so");
}

template <class Action>
Timed repeated(int repeats, Action action) {
    return [=] {
        const double time = hostMicroseconds([&] {
            for (int i = 0; i < repeats; ++i) action();
        });
        oroDeviceSynchronize();
        return time;
    };
}

template <class Function>
Function native(const char* symbol) {
    void* address = nullptr;
    Oro::check(oroGetNativeProcAddress(symbol, &address), symbol);
    return reinterpret_cast<Function>(address);
}

// Against fakes, which take no time of their own. Only a build with the tests has them.
std::vector<double> stepWithFakes(const std::string& step) {
    const char* const variables[][2] = {
        {"ORO_HIP_LIBRARY", "HipWithRtc"}, {"ORO_CUDA_LIBRARY", "Cuda"}, {"ORO_NVRTC_LIBRARY", "Nvrtc"}};
    for (const auto& [variable, fake] : variables) platform::setVariable(variable, fakePath(fake).c_str());
    platform::setVariable("ORO_BACKEND", nullptr);
    const double initializing = hostMicroseconds([] { oroInitialize(ORO_API_AUTOMATIC, 0); });
    if (step == "fakes") return {initializing};
    Oro::Device(1).select();
    const auto direct = native<int (*)(void*)>("cuStreamQuery");
    constexpr int kCalls = 1000000;
    const std::vector<Timing> timings =
        measure({repeated(kCalls, [] { oroStreamQuery(nullptr); }), repeated(kCalls, [=] { direct(nullptr); })});
    return {timings[0].microseconds / kCalls, timings[1].microseconds / kCalls};
}

void benchLaunches(Bench& bench) {
    constexpr int kLaunches = 500;
    const Oro::Kernel kernel = Oro::Program::fromSource(kEmptyKernel).kernel("k");
    const Oro::Stream ownedStream;
    oroStream_t stream = ownedStream;
    oroFunction_t function = kernel.handle();
    int* pointer = nullptr;
    int number = 0;
    void* arguments[] = {&pointer, &number};
    const char* const symbol = oroGetCurAPI() == ORO_API_HIP ? "hipModuleLaunchKernel" : "cuLaunchKernel";
    const auto launch = native<decltype(hipModuleLaunchKernel)>(symbol);
    const Timed direct =
        repeated(kLaunches, [&] { launch(function, 1, 1, 1, 32, 1, 1, 0, stream, arguments, nullptr); });
    const Timed raw =
        repeated(kLaunches, [&] { oroModuleLaunchKernel(function, 1, 1, 1, 32, 1, 1, 0, stream, arguments, nullptr); });
    bench.compare("layer/launch", raw, symbol, direct, kLaunches);
    bench.compare("layer/typed-launch", repeated(kLaunches, [&] { kernel(1, 32, stream, pointer, number); }),
                  "oroModuleLaunchKernel", raw, kLaunches);
    const Oro::Buffer<int> buffer(1);
    pointer = buffer.data();
    bench.compare("layer/buffer-launch", repeated(kLaunches, [&] { kernel(1, 32, stream, buffer, number); }),
                  "oroModuleLaunchKernel", raw, kLaunches);
    const Oro::Graph graph = Oro::Graph::capture(stream, [&] { kernel(1, 32, stream, buffer, number); });
    oroGraphExec_t instance = graph.handle();
    bench.compare("layer/graph-launch", repeated(kLaunches, [&] { graph.launch(stream); }), "oroGraphLaunch",
                  repeated(kLaunches, [&] { oroGraphLaunch(instance, stream); }), kLaunches);
}

void benchQueries(Bench& bench) {
    constexpr int kCalls = 20000;
    oroDeviceProp_t properties{};
    int number = 0;
    const oroDevice device = bench.device->handle();
    const auto compare = [&](const char* name, auto ours, [[maybe_unused]] CudartQuery query) {
        Timed peer;
#ifdef ORO_BENCH_CUB
        if (oroGetCurAPI() != ORO_API_HIP)
            peer = [&] { return hostMicroseconds([&] { queryCudart(query, oroGetRawDevice(device), kCalls); }); };
#endif
        bench.compare(name, repeated(kCalls, ours), peer ? "cudart" : "", peer, kCalls);
    };
    compare(
        "layer/properties", [&] { oroGetDeviceProperties(&properties, device); }, CudartQuery::Properties);
    compare(
        "layer/attribute", [&] { oroDeviceGetAttribute(&number, oroDeviceAttributeWarpSize, device); },
        CudartQuery::Attribute);
    compare(
        "layer/device-count", [&] { oroGetDeviceCount(&number); }, CudartQuery::DeviceCount);
}

void benchAskingAgain(Bench& bench) {
    for (const size_t padding : {size_t{0}, size_t{1} << 20U}) {
        const std::string source = kEmptyKernel + std::string(padding, ' ');
        const Oro::Program held = Oro::Program::fromSource(source);
        bench.compare(padding == 0 ? "layer/ask-again" : "layer/ask-again-1MiB",
                      repeated(20, [&] { Oro::Program::fromSource(source).kernel("k"); }), "", nullptr, 20);
    }
}

// The first load of a process, through the disk cache or straight from a file.
double timeFirstLoad(bool isDirect) {
    const std::string file = platform::variable("ORO_CACHE_DIR") + "/direct.bin";
    if (isDirect && !platform::exists(file)) {
        oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
        desc.source = kEmptyKernel;
        compile::Target target;
        compile::Job job;
        compile::Image image;
        if (compile::getCurrentTarget(target) || compile::prepareJob(job, desc, target) ||
            compile::compileImage(image, job) || !platform::writeFile(file, image.code))
            throw std::runtime_error(oroGetLastErrorInfo()->message);
    }
    std::optional<Oro::Program> program;
    oroModule_t module = nullptr;
    return hostMicroseconds([&] {
        isDirect ? Oro::check(oroModuleLoad(&module, file.c_str()), "oroModuleLoad")
                 : void(program = Oro::Program::fromSource(kEmptyKernel));
    });
}

void openDriver(const std::string& path) {
    std::string error;
    void* const driver = platform::openLibrary(path, error);
    int version = 0;
    for (const char* symbol : {"cuDriverGetVersion", "hipRuntimeGetVersion"})
        if (void* query = platform::findSymbol(driver, symbol)) reinterpret_cast<int (*)(int*)>(query)(&version);
}

Timed inChild(const char* step) {
    return [step] { return timeInChild({step}); };
}

} // namespace

std::vector<double> runChildStep(const std::vector<std::string>& arguments) {
    const std::string& step = arguments.at(0);
    if (step == "fakes" || step == "dispatch") return stepWithFakes(step);
    if (step == "initialize") return {hostMicroseconds([] { oroInitialize(ORO_API_AUTOMATIC, 0); })};
    if (step == "open-drivers")
        return {hostMicroseconds([&] { std::for_each(arguments.begin() + 1, arguments.end(), openDriver); })};
    Oro::Device(std::stoi(platform::variable("ORO_BENCH_DEVICE"))).select();
    Oro::check(oroDeviceSynchronize(), "oroDeviceSynchronize");
    if (step == "first-sort")
        return {timeFirstSort(arguments.at(1), static_cast<uint32_t>(std::stoul(arguments.at(2))))};
    if (step == "build-file")
        return {hostMicroseconds([&] { Oro::Program::fromFile(platform::toPath(arguments.at(1))); })};
    return {timeFirstLoad(step == "direct-load")};
}

void benchLayer(Bench& bench) {
    benchBuildCost(bench);
    if (platform::isFile(fakePath("Cuda"))) {
        std::vector<double> both;
        bench.compare(
            "layer/dispatch", [&] { return (both = timesInChild({"dispatch"})).at(0); }, "direct call",
            [&] { return both.at(1); });
        bench.compare("layer/initialize-fakes", inChild("fakes"));
    } else if (bench.wants("layer/dispatch")) {
        std::puts("layer/dispatch is skipped: it needs the fake drivers of a build with the tests");
    }
    if (!bench.device) return;
    std::vector<std::string> opening = {"open-drivers"};
    const oroLoadAttempt* attempt = nullptr;
    for (size_t i = 0; i < oroGetLoadAttemptCount() && oroGetLoadAttempt(i, &attempt) == oroSuccess; ++i)
        if (attempt->outcome == oroLoadOutcomeLoaded && attempt->component != ORO_API_CUDARTC)
            opening.emplace_back(attempt->path);
    bench.compare("layer/initialize", inChild("initialize"), "opening the drivers",
                  [&] { return timeInChild(opening); });
    bool launches = false;
    for (const char* name : {"layer/launch", "layer/typed-launch", "layer/buffer-launch", "layer/graph-launch"})
        launches |= bench.wants(name);
    if (launches) benchLaunches(bench);
    benchQueries(bench);
    if (bench.wants("layer/ask-again-1MiB")) benchAskingAgain(bench);
    bench.compare("layer/disk-hit", inChild("disk-hit"), "oroModuleLoad", inChild("direct-load"));
}

} // namespace orochi::bench
