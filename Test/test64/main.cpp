// Tries one GPU, step by step.
#include "kernels.h"

#include <Orochi/Kernel.h>
#include <Orochi/platform/process.h>
#include <Orochi/platform/system.h>
#include <Orochi/platform/text.h>
#include <tools/run_tool.h>

#include <climits>
#include <cstdio>
#include <functional>

using namespace orochi;

namespace {

constexpr const char* kUsage = R"(Usage: test64 [hip|cuda|host] [--device N]

Compiles kernels, runs them and checks the results. Without --device it picks the strongest GPU.
"host" is the software GPU. N counts as in DeviceEnum, among the chosen vendor's devices.
The exit status is 0 if every step held, 1 if one failed, 2 for a bad argument and 3 with no GPU.
)";

enum Status { kPassed = 0, kFailed = 1, kNoGpu = 3 };

constexpr unsigned kPrintingThreads = 32;
constexpr int kPrintSeconds = 60;
constexpr const char* kPrintChild = "--print-child";

bool step(const char* name, const std::function<std::string()>& body) {
    std::printf("%-16s", name);
    std::fflush(stdout); // so that a crash shows where it was
    try {
        std::printf("ok: %s\n", body().c_str());
        return true;
    } catch (const std::exception& error) {
        std::printf("FAILED: %s\n", error.what());
        return false;
    }
}

Oro::Program build(const char* source, const char* name, unsigned flags = 0) {
    Oro::CompileOptions options;
    options.name = name;
    options.flags = flags | oroCompileNoDiskCache; // the compiler is under test too
    return Oro::Program::fromSource(source, options);
}

int strongestDevice() {
    const auto strength = [](const Oro::Device& device) {
        oroDeviceProp_t p{};
        const bool isReadable = oroGetDeviceProperties(&p, device.handle()) == oroSuccess;
        return std::tuple(isReadable, p.integrated == 0, p.multiProcessorCount);
    };
    const std::vector<Oro::Device> devices = Oro::Device::all();
    const auto best = std::max_element(devices.begin(), devices.end(),
                                       [&](const auto& a, const auto& b) { return strength(a) < strength(b); });
    return static_cast<int>(best - devices.begin());
}

// Returns the milliseconds that the kernel took.
float checkSquares(const Oro::Kernel& kernel, oroStream_t stream, unsigned long long base) {
    constexpr unsigned kCount = 100000, kBlock = 256;
    Oro::Buffer<unsigned long long> squares(kCount);
    const Oro::Event start, stop;
    start.record(stream);
    kernel((kCount + kBlock - 1) / kBlock, kBlock, stream, squares, base, kCount);
    stop.record(stream);
    const float milliseconds = stop.millisecondsSince(start);
    const std::vector<unsigned long long> values = squares.download();
    for (unsigned i = 0; i < kCount; ++i)
        if (values[i] != (base + i) * (base + i))
            throw std::runtime_error(concat("item ", i, " is ", values[i], ", not ", (base + i) * (base + i)));
    return milliseconds;
}

// A failing printf can abort or hang, and prints to the process's own output: so a child does it.
// Returns what went wrong, or nothing with the lines in `output`.
std::string tryPrinting(int device, unsigned flags, std::string& output) {
    const platform::ProcessResult child = platform::runProcess(
        {platform::executablePath(), "--device", concat(device), kPrintChild, concat(flags)}, kPrintSeconds);
    const std::vector<std::string> lines = split(child.output, "\n");
    unsigned seenOnce = 0;
    output.clear();
    for (unsigned thread = 0; thread < kPrintingThreads; ++thread) {
        const std::string expected = concat("thread ", thread, " running");
        seenOnce += std::count(lines.begin(), lines.end(), expected) == 1 ? 1 : 0;
        output += "\n  " + expected;
    }
    if (child.succeeded() && seenOnce == kPrintingThreads) return "";
    const std::string said = lines.empty() ? "" : concat(", saying \"", lines.back(), '"');
    if (child.end == platform::ProcessResult::End::TimedOut)
        return concat("it hung for ", kPrintSeconds, " seconds", said);
    return child.succeeded() ? concat("only ", seenOnce, " of ", kPrintingThreads, " lines came", said)
                             : "it ended the process" + said;
}

std::string checkPrinting(int device) {
    std::string output;
    const std::string problem = tryPrinting(device, 0, output);
    if (problem.empty()) return concat(kPrintingThreads, " threads printed", output);
    if (oroGetCurAPI() != ORO_API_HIP)
        throw std::runtime_error(concat("the GPU runs kernels, but printf does not work: ", problem));

    const std::string lead = concat("the GPU runs kernels, but printf through hostcall does not work: ", problem,
                                    ". Hostcall needs PCIe atomics, which this GPU or its slot may lack. ");
    const std::string bufferedProblem = tryPrinting(device, oroCompileBufferedPrintf, output);
    if (!bufferedProblem.empty())
        throw std::runtime_error(concat(lead, "Buffered printf (HIP 5.7 and later) fails too: ", bufferedProblem));
    throw std::runtime_error(concat(lead, "Buffered printf works: compile with -mprintf-kind=buffered", output));
}

Status printFromDevice(int index, unsigned flags) {
    const Oro::Context context{Oro::Device(index)};
    build(kPrintSource, "greet.cu", flags).kernel("greet")(1, kPrintingThreads, nullptr);
    Oro::check(oroDeviceSynchronize(), "oroDeviceSynchronize");
    return kPassed;
}

Status tryDevice(int index) {
    const bool hasGpu = step("initialisation", [] {
        oroInitialize(ORO_API_AUTOMATIC, 0);
        if (oroInit(0) != oroSuccess)
            throw std::runtime_error(concat(oroGetLastErrorInfo()->message, "\nDeviceEnum --diagnose tells more."));
        return concat(Oro::Device::all().size(), " device(s)");
    });
    if (!hasGpu) return kNoGpu;
    if (index < 0) index = strongestDevice();

    std::optional<Oro::Context> context;
    std::optional<Oro::Kernel> squares;
    const auto properties = [&] {
        const Oro::Device device(index);
        const oroDeviceProp_t p = device.properties();
        context.emplace(device);
        return concat("device ", index, ", ", p.name, ", ", device.target(), ", ", p.multiProcessorCount,
                      " compute units, wave size ", p.warpSize);
    };
    const auto compile = [&] {
        squares = build(kSquaresSource, "squares.cu").kernel("squares");
        const oroCompilerInfo* compiler = nullptr;
        Oro::check(oroGetCompilerInfo(oroGetCurAPI(), &compiler), "oroGetCompilerInfo");
        return concat(compiler->name, ' ', compiler->version);
    };
    const auto kernel = [&] {
        checkSquares(*squares, nullptr, 1ULL << 31U);
        return std::string("its 64-bit results are right");
    };
    const auto stream = [&] {
        return concat("the kernel took ", static_cast<long>(checkSquares(*squares, Oro::Stream(), 7) * 1000),
                      " us between two events");
    };
    const bool held = step("properties", properties) && step("compile", compile) && step("kernel", kernel) &&
                      step("stream", stream) && step("printf", [&] { return checkPrinting(index); });
    if (held) std::puts("Every step held.");
    return held ? kPassed : kFailed;
}

int run(const std::vector<std::string>& words) {
    int device = -1;
    std::optional<unsigned> printFlags; // set in the child process that prints
    for (const auto& [option, value] : parseArguments(words, {}, {"--device", kPrintChild})) {
        const std::string backend = lowercase(value);
        if (option == "--device")
            device = numberFor(option, value, 0, 1000);
        else if (option == kPrintChild)
            printFlags = static_cast<unsigned>(numberFor(option, value, 0, INT_MAX));
        else if (backend == "hip" || backend == "cuda" || backend == "host")
            platform::setVariable("ORO_BACKEND", backend.c_str());
        else
            throw UsageError("unknown argument " + value);
    }
    return printFlags ? printFromDevice(device, *printFlags) : tryDevice(device);
}

} // namespace

int main(int argc, char** argv) { return runTool("test64", kUsage, argc, argv, run); }
