// What the sources cost a client that compiles them into its own program.
#include "bench.h"

#include <Orochi/platform/files.h>
#include <Orochi/platform/process.h>
#include <Orochi/platform/system.h>

#include <cmath>

#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace orochi::bench {
namespace {

constexpr const char* kYardstick = R"(#include <filesystem>
#include <iostream>
#include <regex>
int main(int, char** argv) {
    for (const auto& entry : std::filesystem::directory_iterator(argv[1]))
        if (std::regex_search(entry.path().string(), std::regex(argv[2]))) std::cout << entry.path() << '\n';
})";

constexpr const char* kCountingClient = R"(#include <Orochi/Orochi.h>
int main() {
    int count = 0;
    return oroInitialize(ORO_API_AUTOMATIC, 0) + oroGetDeviceCount(&count);
})";

constexpr const char* kSortingClient = R"(#include <ParallelPrimitives/RadixSort.h>
int main() {
    OrochiUtils utils;
    uint32_t* const keys = nullptr;
    oroInitialize(ORO_API_AUTOMATIC, 0);
    Oro::RadixSort(0, utils).sort(keys, keys, 0, 0, 32);
})";

struct Client {
    const char *name, *source;
    std::vector<std::string> addedFiles;
    uint64_t mostKilobytes;
};

double childrensSeconds() {
#ifdef _WIN32
    return 0;
#else
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
#endif
}

/// Gives the CPU time that it took.
double runCompiler(std::vector<std::string> arguments) {
    constexpr int kSeconds = 900;
    arguments.insert(arguments.begin(), {platform::findHostCompiler(), "-std=c++17", "-O2", "-I."});
    const double before = childrensSeconds();
    const platform::ProcessResult result = platform::runProcess(arguments, kSeconds);
    if (!result.succeeded()) throw std::runtime_error(concat(join(arguments, " "), " failed: ", result.output));
    return childrensSeconds() - before;
}

std::string written(const char* name, const char* text) {
    std::string path = concat(workFolder(), '/', name);
    if (std::string error; !platform::writeFile(path, text, &error)) throw std::runtime_error(error);
    return path;
}

std::string withOneDecimal(double value) {
    const long tenths = std::lround(value * 10);
    return concat(tenths / 10, '.', tenths % 10);
}

} // namespace

void benchBuildCost(Bench& bench) {
    if (bench.filters.empty() || !bench.wants("build/sources")) return; // it takes a minute, so it must be named
    if (platform::kWindows || !platform::isFile("Orochi/Orochi.cpp") || platform::findHostCompiler().empty()) {
        std::puts("build/sources is skipped: it needs g++ or clang under Linux, and a checkout as the working folder");
        return;
    }
    const Client clients[] = {
        {"the C API",
         kCountingClient,
         {"Orochi/Orochi.cpp", "contrib/hipew/src/hipew.cpp", "contrib/cuew/src/cuew.cpp"},
         500},
        {"with the sort", kSortingClient, {"Orochi/OrochiUtils.cpp", "ParallelPrimitives/RadixSort.cpp"}, 1300}};
    const std::string program = workFolder() + "/client", yardstickFile = written("yardstick.cpp", kYardstick);
    const auto timeYardstick = [&] { return runCompiler({"-c", yardstickFile, "-o", program}); };
    std::vector<std::string> link = {"-s", "-o", program, "-pthread", workFolder() + "/client.cpp"};
    double seconds = 0, yardstick = timeYardstick();
    for (const Client& client : clients) {
        for (const std::string& file : client.addedFiles) {
            link.push_back(concat(workFolder(), '/', platform::fileNameOf(file), ".o"));
            seconds += runCompiler({"-c", file, "-o", link.back()});
        }
        yardstick = (yardstick + timeYardstick()) / 2;
        link.emplace_back("-ldl");
        written("client.cpp", client.source);
        runCompiler(link);
        const uint64_t kilobytes = platform::statusOf(program).size / 1000;
        bench.addRemark("build/sources", concat(client.name, ": ", withOneDecimal(seconds), " s of CPU, ",
                                                withOneDecimal(seconds / yardstick), " times a file with std::regex (",
                                                withOneDecimal(yardstick), " s); ", kilobytes, " kB"));
        if (kilobytes > client.mostKilobytes)
            throw std::runtime_error(concat("that program is past its limit of ", client.mostKilobytes, " kB"));
    }
}

} // namespace orochi::bench
