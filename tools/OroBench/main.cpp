#include "../parse_options.h"
#include "bench.h"

#include <Orochi/platform/files.h>
#include <Orochi/platform/process.h>
#include <Orochi/platform/system.h>

#include <cstdio>
#include <cstring>
#include <random>

using namespace orochi;
using namespace orochi::bench;

namespace {

constexpr const char* kUsage =
    R"(Usage: OroBench [FILTER...] [--counts LIST] [--device N] [--json FILE] [--csv FILE] [--tune]
       OroBench cliffs [--counts LEAST,MOST] [--cells N] [--seed N] [--check]

Runs the cases whose names contain a filter, or all of them. Each line has the median time, its noise, and the
peer's time over ours.

  keys32, pairs32, keys64, pairs64, overwrite32, scan, select, reduce
              on an application's keys: /morton, /zipf, /cells, /floats, /ids, /splats or /splats-45-bits
              on a pattern: /uniform, /low-entropy, /equal, /sorted or /reversed
              on misleading keys: /hidden-cluster, /heavy-key, /outliers, /bit-gap or /magnitudes
  frame       segments, runs, histograms and structs
  device-count
              the same and more with a count on the device, beside a count from the host
  cliffs      seeded cells of every algorithm, with many types, sizes, alignments and kinds of data. It ends with the
              worst cells, whose names end in their seeds. --cells is 400 by default, and --seed is the first. --check
              times nothing, and compares each result with the standard library's
  sharing/    a sort beside a long kernel, with and without a budget of shared memory
  first-sort  a process's first sort, with the disk cache off and warm
  layer       dispatch, launches, start-up and the compile cache
  compile     cold compiles and hits, with many headers, the built-in ones and CUB
  headers     the built-in half and tiles, beside the CUDA toolkit's
  host        the software GPU, with ORO_BACKEND=host
  --counts    item counts, such as 1000,2^20
  --tune      searches the shapes of the sorts, the scan and the selection, at up to four counts, and prints a
              function for ParallelPrimitives/common/tuning.cc
)";

constexpr const char* kTimePrefix = "microseconds: ";

struct WorkFolder {
    std::string path =
        concat(platform::fromPath(std::filesystem::temp_directory_path()), "/orobench-", std::random_device()());

    ~WorkFolder() { // NOLINT(bugprone-exception-escape)
        std::error_code ignored;
        std::filesystem::remove_all(platform::toPath(path), ignored);
    }
};

uint64_t parseCount(const std::string& text) {
    if (!startsWith(text, "2^")) return static_cast<uint64_t>(numberFor("--counts", text, 1, 1 << 30));
    return uint64_t{1} << static_cast<unsigned>(numberFor("2^ in --counts", text.substr(2), 0, 30));
}

void openDevice(Bench& bench, int index) {
    bench.device.emplace(index).select();
    const oroBackendInfo* backend = nullptr;
    const oroCompilerInfo* compiler = nullptr;
    Oro::check(oroGetBackendInfo(oroGetCurAPI(), &backend), "oroGetBackendInfo");
    Oro::check(oroGetCompilerInfo(oroGetCurAPI(), &compiler), "oroGetCompilerInfo");
    bench.system = concat(bench.device->properties().name, "; ", backend->name, ' ', backend->version, "; ",
                          compiler->name, ' ', compiler->version);
    bench.monitor = openMonitor(bench.device->properties(), oroGetCurAPI() != ORO_API_HIP);
    platform::setVariable("ORO_BENCH_DEVICE", concat(index).c_str());
}

bool isOnHost(const Bench& bench) { return bench.device && host::isTarget(bench.device->target()); }

std::vector<uint64_t> defaultCounts(const Bench& bench, bool tunes) {
    if (isOnHost(bench)) return {1U << 10U, 1U << 16U};
    if (tunes) return {1U << 18U, 1U << 20U, 1U << 22U, 1U << 26U};
    return {1U << 10U, 5000, 1U << 14U, 1U << 16U, 1U << 18U, 1U << 20U, 3000000, 1U << 24U, 70000000, 1U << 28U};
}

void runCases(Bench& bench) {
    if (isOnHost(bench)) benchHostDevice(bench);
    benchLayer(bench);
    benchCompiling(bench);
    if (!bench.device) return;
    benchFirstSort(bench);
    benchPrimitives(bench);
    benchSharing(bench);
    benchFrame(bench);
    benchCliffs(bench);
}

void run(const std::vector<std::string>& words) {
    std::string counts, device = "0", cells = "400", seed = "0", json, csv;
    bool tunes = false;
    Bench bench;
    cxxopts::Options options("OroBench");
    options.add_options("", {{"counts", "", cxxopts::value(counts)},
                             {"device", "", cxxopts::value(device)},
                             {"json", "", cxxopts::value(json)},
                             {"csv", "", cxxopts::value(csv)},
                             {"cells", "", cxxopts::value(cells)},
                             {"seed", "", cxxopts::value(seed)},
                             {"check", "", cxxopts::value(bench.onlyChecks)},
                             {"tune", "", cxxopts::value(tunes)}});
    bench.filters = parseOptions(options, words).unmatched();
    for (const std::string& count : split(counts, ",")) bench.counts.push_back(parseCount(count));
    const int index = numberFor("--device", device, 0, 1000);
    bench.cellCount = static_cast<uint64_t>(numberFor("--cells", cells, 1, 1000000));
    bench.firstSeed = static_cast<uint64_t>(numberFor("--seed", seed, 0, 1 << 30));
    if (!bench.onlyChecks) {
        platform::makePrivateFolder(workFolder());
        platform::setVariable("CUDA_CACHE_DISABLE", "1"); // or nvrtc's own cache makes a cold compile warm
        platform::setVariable("ORO_CACHE_DIR", workFolder().c_str());
    }

    if (Oro::Device::all().empty())
        bench.system = "no GPU";
    else
        openDevice(bench, index);
    std::printf("%s%s\n", bench.system.c_str(),
                bench.monitor ? "" : "; the results are unmonitored, as neither NVML nor AMD SMI knows this device");
    if (bench.counts.empty()) bench.counts = defaultCounts(bench, tunes);
    if (tunes && bench.device) tuneShapes(bench);
    if (!tunes && bench.onlyChecks && bench.device) benchCliffs(bench);
    if (!tunes && !bench.onlyChecks) runCases(bench);

    for (const auto& [path, text] : {std::pair(json, bench.json()), std::pair(csv, bench.csv())})
        if (std::string error; !path.empty() && !platform::writeFile(path, text, &error))
            throw std::runtime_error(concat("cannot write ", path, ": ", error));
    if (bench.isEmpty()) throw std::runtime_error("no case matches, or none can run here");
}

} // namespace

const std::string& bench::workFolder() {
    static const WorkFolder folder;
    return folder.path;
}

double bench::timeInChild(const std::vector<std::string>& arguments) { return timesInChild(arguments).at(0); }

std::vector<double> bench::timesInChild(const std::vector<std::string>& arguments) {
    std::vector<std::string> command = {platform::executablePath(), "--child"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const platform::ProcessResult child = platform::runProcess(command, 120);
    if (!child.succeeded()) throw std::runtime_error(concat(arguments[0], ": ", child.output));
    std::vector<double> times;
    for (const std::string& line : split(child.output, "\n"))
        if (startsWith(line, kTimePrefix)) times.push_back(std::stod(line.substr(std::strlen(kTimePrefix))));
    return times;
}

static int dispatch(const std::vector<std::string>& words) {
    if (!words.empty() && words[0] == "--child")
        for (const double time : runChildStep({words.begin() + 1, words.end()}))
            std::printf("%s%g\n", kTimePrefix, time);
    else
        run(words);
    return 0;
}

int main(int argc, char** argv) { return runTool("OroBench", kUsage, argc, argv, dispatch); }
