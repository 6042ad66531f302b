#include "address_space.h"

#include <Orochi/platform/text.h>

#include <atomic>
#include <map>
#include <mutex>
#include <vector>

#include <sys/mman.h>
#include <unistd.h>

namespace simulator {
namespace {

struct AddressSpace {
    std::mutex mutex;
    std::map<u64, Range> disjoint; ///< by their ends
    std::vector<Range> pinned;
    std::atomic<u64> version{0};

    template <class Visit>
    void forOverlapping(u64 start, u64 size, Visit visit) {
        const std::lock_guard<std::mutex> lock(mutex);
        for (auto at = disjoint.upper_bound(start); at != disjoint.end() && at->second.start < start + size;) {
            ++version;
            at = visit(at->second) ? std::next(at) : disjoint.erase(at);
        }
    }
};

// HIP frees managed memory without a word to this layer.
bool isStale(const Range& range, u64 address) {
    const u64 page = address / u64(getpagesize()) * u64(getpagesize());
    return range.kind == Range::Managed && msync(objectAt<void>(page), 1, MS_ASYNC) != 0;
}

} // namespace

void addRange(const Range& range) {
    AddressSpace& space = forever<AddressSpace>();
    if (range.size == 0) return;
    if (range.kind != Range::Pinned) space.forOverlapping(range.start, range.size, [](const Range&) { return false; });
    const std::lock_guard<std::mutex> lock(space.mutex);
    if (range.kind == Range::Pinned)
        space.pinned.push_back(range);
    else
        space.disjoint[range.end()] = range;
}

std::optional<Range> removeRange(u64 start, std::initializer_list<Range::Kind> kinds) {
    AddressSpace& space = forever<AddressSpace>();
    const auto isWanted = [&](const Range& range) {
        return range.start == start && std::count(kinds.begin(), kinds.end(), range.kind) != 0;
    };
    const std::lock_guard<std::mutex> lock(space.mutex);
    ++space.version;
    if (const auto at = space.disjoint.upper_bound(start); at != space.disjoint.end() && isWanted(at->second))
        return space.disjoint.extract(at).mapped();
    // Nothing tells which of two pins of one address is meant, so the longer one stays.
    auto shortest = space.pinned.end();
    for (auto at = space.pinned.begin(); at != space.pinned.end(); ++at)
        if (isWanted(*at) && (shortest == space.pinned.end() || at->size < shortest->size)) shortest = at;
    if (shortest == space.pinned.end()) return std::nullopt;
    const Range removed = *shortest;
    space.pinned.erase(shortest);
    return removed;
}

void unmapRanges(u64 start, u64 size) {
    forever<AddressSpace>().forOverlapping(start, size, [](const Range&) { return false; });
}

void setAccess(u64 start, u64 size, Range::Access access) {
    forever<AddressSpace>().forOverlapping(start, size, [=](Range& range) {
        if (range.kind == Range::Mapped) range.access = access;
        return true;
    });
}

std::optional<Range> findRange(u64 address) {
    AddressSpace& space = forever<AddressSpace>();
    const std::lock_guard<std::mutex> lock(space.mutex);
    std::optional<Range> found;
    const auto at = space.disjoint.upper_bound(address);
    if (at != space.disjoint.end() && at->second.holds(address, 1) && !isStale(at->second, address)) return at->second;
    for (const Range& range : space.pinned)
        if (range.holds(address, 1) && (!found || range.end() > found->end())) found = range;
    return found;
}

std::string describeAddress(u64 address) {
    constexpr u64 kNear = 1024;
    AddressSpace& space = forever<AddressSpace>();
    const std::lock_guard<std::mutex> lock(space.mutex);
    const auto next = space.disjoint.upper_bound(address);
    if (next != space.disjoint.end() && next->second.holds(address, 1) && !isStale(next->second, address))
        return orochi::concat("at byte ", address - next->second.start, " of an allocation of ", next->second.size);
    const u64 before = next == space.disjoint.end() ? kNear : next->second.start - address;
    const u64 after = next == space.disjoint.begin() ? kNear : address - std::prev(next)->first;
    if (std::min(before, after) >= kNear) return "near none: it may be freed, or host memory that is not pinned";
    if (before < after) return orochi::concat(before, " bytes before an allocation of ", next->second.size);
    const Range& previous = std::prev(next)->second;
    return orochi::concat("at byte ", address - previous.start, " of an allocation of ", previous.size);
}

u64 addressSpaceVersion() { return forever<AddressSpace>().version; }

} // namespace simulator
