#include "report.h"

#include "../core/common.gen.h"
#include "../core/errors.h"
#include "../platform/log.h"
#include "../platform/text.h"

#include <mutex>

namespace orochi {
namespace {

struct LoadReport {
    struct Entry {
        std::string path, message, version;
        oroLoadAttempt attempt;
    };
    std::mutex mutex;
    std::vector<const Entry*> entries; ///< never freed, since callers keep pointers into them
};

const char* componentName(oroApi component) {
    switch (component) {
    case ORO_API_HIPDRIVER: return "HIP";
    case ORO_API_HIPRTC: return "hiprtc";
    case ORO_API_CUDADRIVER: return "CUDA";
    case ORO_API_CUDARTC: return "nvrtc";
    default: return "Orochi";
    }
}

const char* outcomeName(oroLoadOutcome outcome) {
    switch (outcome) {
    case oroLoadOutcomeLoaded: return "loaded";
    case oroLoadOutcomeDeferred: return "deferred";
    case oroLoadOutcomeSkipped: return "skipped";
    case oroLoadOutcomeNotFound: return "not found";
    case oroLoadOutcomeOpenFailed: return "cannot open";
    case oroLoadOutcomeRejected: return "rejected";
    case oroLoadOutcomeStarted: return "started";
    case oroLoadOutcomeStartFailed: return "did not start";
    }
    return "";
}

} // namespace

std::string loader::describeAttempt(const oroLoadAttempt& attempt) {
    std::string line = concat(componentName(attempt.component), ": ", outcomeName(attempt.outcome));
    if (*attempt.path != '\0') line += concat(' ', attempt.path);
    if (*attempt.version != '\0') line += concat(", version ", attempt.version);
    if (*attempt.message != '\0') line += concat(": ", attempt.message);
    return line;
}

void loader::recordAttempt(oroApi component, oroLoadOutcome outcome, const std::string& path,
                           const std::string& message, const std::string& version) {
    LoadReport& report = immortal<LoadReport>();
    const std::lock_guard<std::mutex> lock(report.mutex);
    for (const LoadReport::Entry* e : report.entries)
        if (e->attempt.component == component && e->attempt.outcome == outcome && e->path == path &&
            e->message == message)
            return;
    report.entries.reserve(report.entries.size() + 1);
    LoadReport::Entry& entry = *new LoadReport::Entry{path, message, version, {}};
    report.entries.push_back(&entry);
    entry.attempt = {component, outcome, entry.path.c_str(), entry.message.c_str(), entry.version.c_str()};
    if (isLogged(Log::Load)) logLine(Log::Load, describeAttempt(entry.attempt));
}

size_t common::GetLoadAttemptCount() {
    LoadReport& report = immortal<LoadReport>();
    const std::lock_guard<std::mutex> lock(report.mutex);
    return report.entries.size();
}

oroError_t common::GetLoadAttempt(size_t index, const oroLoadAttempt** attempt) {
    LoadReport& report = immortal<LoadReport>();
    const std::lock_guard<std::mutex> lock(report.mutex);
    *attempt = index < report.entries.size() ? &report.entries[index]->attempt : nullptr;
    if (*attempt) return oroSuccess;
    return fail(oroErrorInvalidValue, concat("there is no attempt ", index, "; the count is ", report.entries.size()));
}

size_t common::GetLoadReport(char* text, size_t capacity) {
    LoadReport& report = immortal<LoadReport>();
    const std::lock_guard<std::mutex> lock(report.mutex);
    std::string lines;
    for (const LoadReport::Entry* entry : report.entries) lines += loader::describeAttempt(entry->attempt) + '\n';
    return copyText(lines, text, capacity);
}

} // namespace orochi
