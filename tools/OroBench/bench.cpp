#include "bench.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace orochi::bench {
namespace {

double medianOf(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

Timing summarise(std::vector<double> samples) {
    const double median = medianOf(samples);
    for (double& sample : samples) sample = std::abs(sample - median);
    return {median, median > 0 ? medianOf(samples) / median : 0};
}

double ratioOf(const Result& r) { return r.ours.microseconds > 0 ? r.peer.microseconds / r.ours.microseconds : 0; }

// Text first, then numbers. A number that was not measured is empty.
constexpr size_t kTextColumns = 3;
constexpr const char* kColumns[] = {
    "system",           "case",      "peer",         "count",     "microseconds", "noise",
    "peerMicroseconds", "peerNoise", "peerOverOurs", "copyShare", "celsius",      "megahertz"};

std::vector<std::string> cellsOf(const Result& r, const std::string& system) {
    const auto known = [](double value) { return value != 0 ? decimal(value) : ""; };
    return {system,
            r.name,
            r.peerName,
            r.count != 0 ? concat(r.count) : "",
            decimal(r.ours.microseconds),
            decimal(r.ours.noise),
            known(r.peer.microseconds),
            r.peerName.empty() ? "" : decimal(r.peer.noise),
            known(ratioOf(r)),
            known(r.copyShare),
            known(r.reading.celsius),
            known(r.reading.megahertz)};
}

} // namespace

std::string decimal(double value) {
    char text[32];
    std::snprintf(text, sizeof text, "%.6g", value);
    return text;
}

std::vector<Timing> measure(const std::vector<Timed>& contenders) {
    constexpr size_t kRound = 7;
    constexpr double kLowNoise = 0.01, kShortest = 0.02, kLongest = 0.5;
    for (const Timed& contender : contenders) contender();
    std::vector<std::vector<double>> samples(contenders.size());
    std::vector<Timing> timings(contenders.size());
    for (double seconds = 0;;) {
        seconds += 1e-6 * hostMicroseconds([&] {
                       for (size_t turn = 0; turn < kRound * contenders.size(); ++turn)
                           samples[turn % samples.size()].push_back(contenders[turn % samples.size()]());
                   });
        std::transform(samples.begin(), samples.end(), timings.begin(), summarise);
        const bool isQuiet =
            std::all_of(timings.begin(), timings.end(), [&](const Timing& t) { return t.noise < kLowNoise; });
        if (seconds > (isQuiet ? kShortest : kLongest) || samples[0].size() > 300) return timings;
    }
}

bool Bench::wants(const std::string& name) const {
    return filters.empty() || std::any_of(filters.begin(), filters.end(),
                                          [&](const std::string& filter) { return contains(name, filter); });
}

void Bench::add(Result result) {
    if (monitor) result.reading = monitor();
    std::printf("%-28s %10s %10.4g us %4.1f%%", result.name.c_str(),
                result.count != 0 ? concat(result.count).c_str() : "", result.ours.microseconds,
                100 * result.ours.noise);
    if (!result.peerName.empty())
        std::printf("  %s %.4g us, %.3fx", result.peerName.c_str(), result.peer.microseconds, ratioOf(result));
    if (result.copyShare != 0) std::printf("  %.0f%% of copy", 100 * result.copyShare);
    std::puts("");
    std::fflush(stdout);
    m_results.push_back(std::move(result));
}

void Bench::addRemark(const std::string& name, const std::string& text) {
    std::printf("%s: %s\n", name.c_str(), text.c_str());
    m_hasRemarks = true;
}

void Bench::compare(const std::string& name, const Timed& ours, const std::string& peerName, const Timed& peer,
                    double repeats) {
    if (!wants(name)) return;
    std::vector<Timing> timings = measure(peer ? std::vector{ours, peer} : std::vector{ours});
    timings.resize(2);
    for (Timing& timing : timings) timing.microseconds /= repeats;
    add({name, 0, timings[0], peerName, timings[1]});
}

std::string Bench::json() const {
    std::vector<std::string> rows;
    for (const Result& result : m_results) {
        std::vector<std::string> cells = cellsOf(result, system);
        for (size_t i = 0; i < cells.size(); ++i)
            cells[i] = concat('"', kColumns[i], "\": ",
                              cells[i].empty()   ? "null"
                              : i < kTextColumns ? quoteForJson(cells[i])
                                                 : cells[i]);
        rows.push_back(concat("\n    {", join({cells.begin() + 1, cells.end()}, ", "), '}'));
    }
    return concat("{\n  \"system\": ", quoteForJson(system), ",\n  \"monitored\": ", monitor ? "true" : "false",
                  ",\n  \"results\": [", join(rows, ","), "\n  ]\n}\n");
}

std::string Bench::csv() const {
    std::string text = join({std::begin(kColumns), std::end(kColumns)}, ",") + '\n';
    for (const Result& result : m_results) {
        std::vector<std::string> cells = cellsOf(result, system);
        for (size_t i = 0; i < kTextColumns; ++i) {
            std::string quoted;
            for (const char c : cells[i]) quoted.append(c == '"' ? 2 : 1, c);
            cells[i] = concat('"', quoted, '"');
        }
        text += join(cells, ",") + '\n';
    }
    return text;
}

} // namespace orochi::bench
