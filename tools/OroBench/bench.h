// The benchmark's frame: which cases run, how they are timed, and where the results go.
#pragma once

#include <Orochi/Kernel.h>
#include <Orochi/abi/host_device.h>
#include <Orochi/platform/text.h>

#include <chrono>
#include <functional>
#include <ratio>

namespace orochi::bench {

struct Timing {
    double microseconds = 0; ///< the median
    double noise = 0;        ///< the median distance from it, as a share of it
};

/// Runs once, and returns the microseconds that it took.
using Timed = std::function<double()>;

/// Times several things in turns, so that drift touches all alike, until the noise is low or the time is up.
std::vector<Timing> measure(const std::vector<Timed>& contenders);

template <class Action>
double hostMicroseconds(Action action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

/// With six digits.
std::string decimal(double value);

struct Reading {
    int celsius = 0, megahertz = 0;
};

/// A GPU's temperature and clock, through NVML or AMD SMI. Empty if neither is there.
std::function<Reading()> openMonitor(const oroDeviceProp& device, bool isCuda);

struct Result {
    std::string name;
    uint64_t count = 0;
    Timing ours;
    std::string peerName;
    Timing peer;
    double copyShare = 0; ///< bytes that must move, per second, as a share of a copy's
    Reading reading = {};
};

class Bench {
public:
    std::vector<std::string> filters;
    std::vector<uint64_t> counts;
    uint64_t firstSeed = 0, cellCount = 0; ///< of the search for cliffs
    bool onlyChecks = false;
    std::string system; ///< the device and versions
    std::function<Reading()> monitor;
    std::optional<Oro::Device> device;

    bool wants(const std::string& name) const;

    /// Larger counts are left out, as their buffers would not fit.
    uint64_t mostItems() const { return device->properties().totalGlobalMem / 80; }

    /// Prints a result as it comes.
    void add(Result result);

    /// Prints a result that is not a time, and so is left out of the files.
    void addRemark(const std::string& name, const std::string& text);

    /// Measures `ours`, beside a peer if one is named, and adds the result. Times are divided by `repeats`.
    void compare(const std::string& name, const Timed& ours, const std::string& peerName = "",
                 const Timed& peer = nullptr, double repeats = 1);

    bool isEmpty() const { return m_results.empty() && !m_hasRemarks; }
    std::string json() const;
    std::string csv() const;

private:
    std::vector<Result> m_results;
    bool m_hasRemarks = false;
};

void benchPrimitives(Bench& bench);
void tuneShapes(Bench& bench);
void benchSharing(Bench& bench);
void benchFrame(Bench& bench);
void benchCliffs(Bench& bench);
void benchFirstSort(Bench& bench);
void benchLayer(Bench& bench);
void benchCompiling(Bench& bench);
void benchBuildCost(Bench& bench);
void benchHostDevice(Bench& bench);

/// Runs this program again for a step that needs a fresh process, and returns the microseconds that it prints.
double timeInChild(const std::vector<std::string>& arguments);

/// As timeInChild, for a step that times its peer too.
std::vector<double> timesInChild(const std::vector<std::string>& arguments);

/// Such a step. Returns its times.
std::vector<double> runChildStep(const std::vector<std::string>& arguments);
double timeFirstSort(const std::string& kind, uint32_t count);

/// A folder for this run's files, removed at its end.
const std::string& workFolder();

} // namespace orochi::bench
