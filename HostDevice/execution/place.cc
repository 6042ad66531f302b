#include "place.h"

#include "../core/source_lines.h"

#include <algorithm>
#include <array>
#include <climits>
#include <numeric>

namespace orochi::host {
namespace {

constexpr uintptr_t kLoopMark = uintptr_t{1} << 63U;

// A call, or a loop around it. A loop is known by where its counter lies in the frame.
struct Step {
    uintptr_t name;
    oro_host::Mask iteration;

    Step(uintptr_t stepName, oro_host::Mask stepIteration) : name(stepName), iteration(stepIteration) {}
    bool operator==(const Step& other) const { return name == other.name && iteration == other.iteration; }
};

// From the innermost outward.
void trace(std::vector<Step>& steps, const Place& place, const ihipModule_t& module) {
    steps.clear();
    const oro_host::Loop* loop = place.loop;
    for (const Frame* frame = &place.innermost; module.holds(frame->returnAddress); frame = frame->caller) {
        steps.emplace_back(module.offsetOf(frame->returnAddress), 0);
        for (; loop && loop->frame == frame->caller; loop = loop->outer)
            steps.emplace_back((reinterpret_cast<uintptr_t>(loop->frame) - reinterpret_cast<uintptr_t>(loop)) |
                                   kLoopMark,
                               loop->iteration);
    }
}

unsigned rankOf(uintptr_t call, const ihipModule_t& module) {
    const auto row = std::lower_bound(module.callRanks.begin(), module.callRanks.end(), std::pair(call, 0U));
    return row == module.callRanks.end() ? 0 : row->second;
}

} // namespace

// From the outermost step inward: the step with the earliest call, and of a loop the earliest iteration. Comparing
// pairs would give no order, since a path that leaves a loop early belongs to an iteration but is ranked after the
// loop.
size_t earliestOf(const Place* const* places, size_t count, const ihipModule_t& module) {
    static thread_local std::array<std::vector<Step>, 64> threadsTraces;
    auto& traces = threadsTraces;
    unsigned char left[64] = {};
    unsigned char* end = left + count;
    std::iota(left, end, 0);
    for (size_t i = 0; i < count; ++i) trace(traces[i], *places[i], module);
    // Lanes share most of their way in, and it decides nothing.
    auto parting = traces[0].rend();
    for (size_t i = 1; i < count; ++i)
        parting = std::mismatch(traces[0].rbegin(), parting, traces[i].rbegin(), traces[i].rend()).first;
    for (std::ptrdiff_t depth = parting - traces[0].rbegin(); end - left > 1; ++depth) {
        const auto stepsOf = [&](size_t i) { return traces[i].rbegin() + depth; };
        const auto keepLike = [&](const Step& like, auto member) {
            end = std::remove_if(left, end, [&](size_t i) { return (*stepsOf(i)).*member != like.*member; });
        };
        if (std::any_of(left, end, [&](size_t i) { return stepsOf(i) == traces[i].rend(); })) break;
        const Step* first = &*stepsOf(left[0]);
        if (std::any_of(left, end, [&](size_t i) { return stepsOf(i)->name != first->name; })) {
            unsigned lowest = UINT_MAX;
            for (const unsigned char* i = left; i != end; ++i) {
                const auto call =
                    std::find_if(stepsOf(*i), traces[*i].rend(), [](const Step& s) { return s.name < kLoopMark; });
                if (const unsigned rank = rankOf(call->name, module); rank < lowest)
                    lowest = rank, first = &*stepsOf(*i);
            }
            keepLike(*first, &Step::name);
        }
        const auto iterationOf = [&](size_t i) { return stepsOf(i)->iteration; };
        keepLike(
            *stepsOf(*std::min_element(left, end, [&](size_t a, size_t b) { return iterationOf(a) < iterationOf(b); })),
            &Step::iteration);
    }
    return left[0];
}

// That is source order, except where lanes may have come round a loop or be in another function: there the deeper
// site is the earlier.
bool isEarlier(oro_host::Site a, oro_host::Site b) {
    const bool isUnordered = a.function != b.function || (a.region != 0 && a.region == b.region);
    return isUnordered && a.nesting != b.nesting ? a.nesting > b.nesting : a.position < b.position;
}

std::string describeLine(const Frame& innermost, const ihipModule_t& module) {
    constexpr size_t kDeepest = 32;
    std::vector<uintptr_t> offsets;
    // Only a module with ranks is sure to keep its frame pointers.
    for (const Frame* frame = &innermost; frame && module.holds(frame->returnAddress) && offsets.size() < kDeepest;
         frame = module.callRanks.empty() ? nullptr : frame->caller)
        offsets.push_back(module.offsetOf(frame->returnAddress));
    return module.hasLines ? describeLine(module.path, offsets) : "";
}

} // namespace orochi::host
