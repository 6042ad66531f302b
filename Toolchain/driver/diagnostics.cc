#include "diagnostics.h"

#include "../../Orochi/platform/text.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace orochi::toolchain {
namespace {

/// With its include stack, its excerpt and its notes.
struct Diagnostic {
    std::string headline, text;
    bool isError = false;
};

struct Printed {
    std::vector<Diagnostic> diagnostics;
    std::string target; ///< as clang's last line names it
};

std::string withoutColours(std::string_view line) {
    std::string plain;
    for (size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '\x1b')
            i = std::min(line.find('m', i), line.size());
        else
            plain += line[i];
    }
    return plain;
}

/// The first that a line has, since a message may quote the others.
std::string_view severityOf(std::string_view line) {
    if (line.empty() || line.front() == ' ') return "";
    if (const size_t bar = line.find_first_not_of("0123456789"); bar != 0 && bar != std::string_view::npos)
        if (startsWith(line.substr(bar), " |")) return ""; // an excerpt with a long line number
    std::string_view found;
    size_t first = std::string_view::npos;
    for (const std::string_view severity : {"error", "fatal error", "warning", "remark", "note"}) {
        const size_t at = startsWith(line, concat(severity, ": ")) ? 0 : line.find(concat(": ", severity, ": "));
        if (at >= first) continue;
        first = at;
        found = severity;
    }
    return found;
}

bool isCount(std::string_view line) {
    return !line.empty() && isDigit(line.front()) && !contains(line, " |") && endsWith(trim(line), ".") &&
           (contains(line, " warning") || contains(line, " error")) && contains(line, " generated");
}

Printed parse(std::string_view output) {
    constexpr std::string_view kFor = " when compiling for ";
    Printed printed;
    std::string stack; // whether it belongs to a note or to the next diagnostic shows only after it
    while (!output.empty()) {
        const std::string_view raw = output.substr(0, std::min(output.find('\n'), output.size() - 1) + 1);
        output.remove_prefix(raw.size());
        const std::string line = withoutColours(raw);
        if (isCount(line)) {
            if (const size_t at = line.find(kFor); at != std::string::npos)
                printed.target = split(line.substr(at + kFor.size()), ".").front();
            continue;
        }
        if (startsWith(line, "In file included from ")) {
            stack += raw;
            continue;
        }
        const std::string_view severity = severityOf(line);
        const bool isNew = !severity.empty() && severity != "note";
        if (isNew || printed.diagnostics.empty())
            printed.diagnostics.push_back({isNew ? line : "", "", endsWith(severity, "error")});
        printed.diagnostics.back().text += concat(stack, raw, raw.back() == '\n' ? "" : "\n");
        stack.clear();
    }
    return printed;
}

struct Merged {
    Diagnostic diagnostic;
    size_t source;
    size_t passCount = 0;
    std::vector<std::string> targets;
};

} // namespace

std::string mergeDiagnostics(const std::vector<Plan::Job>& jobs, const std::vector<JobResult>& results) {
    std::vector<Merged> merged;
    std::map<std::tuple<size_t, std::string, size_t>, size_t> places;
    std::map<size_t, size_t> passCounts;
    for (size_t id = 0; id < jobs.size(); ++id) {
        const Plan::Job& job = jobs[id];
        if (job.parses && results[id].state != JobResult::State::Waiting) ++passCounts[job.source];
        const Printed printed = parse(results[id].output);
        const std::string& target = job.target.empty() ? printed.target : job.target;

        // The passes' notes differ, as they point into each target's headers, so the first line identifies a
        // diagnostic. One pass repeats that line for each instantiation of a template, and those all count.
        std::map<std::string, size_t> repeats;
        for (const Diagnostic& diagnostic : printed.diagnostics) {
            const std::string& key = diagnostic.headline.empty() ? diagnostic.text : diagnostic.headline;
            const auto [place, isNew] = places.try_emplace({job.source, key, repeats[key]++}, merged.size());
            if (isNew) merged.push_back({diagnostic, job.source, 0, {}});
            if (job.parses) ++merged[place->second].passCount;
            if (!target.empty()) addOnce(merged[place->second].targets, target);
        }
    }

    std::string text;
    for (const Merged& entry : merged) {
        text += entry.diagnostic.text;
        if (const std::string& line = entry.diagnostic.headline;
            contains(line, "' file not found") &&
            (contains(line, " 'thrust/") || contains(line, " 'cuda/") || contains(line, " 'nv/")))
            text += "oroc++: note: Thrust and libcu++ are part of CCCL 3.2. To install it, run: oroc++ "
                    "--install-dependencies\n"
                    "If you have it elsewhere, set ORO_CCCL to the folder that has thrust and cuda.\n";
        if (entry.diagnostic.isError && !entry.targets.empty() && entry.passCount < passCounts[entry.source])
            text += concat("oroc++: note: that error arose when compiling for ", join(entry.targets, ", "), '\n');
    }
    return text;
}

} // namespace orochi::toolchain
