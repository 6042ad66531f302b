#include "guarded.h"

#include "../../Orochi/platform/immortal.h"
#include "../../Orochi/platform/text.h"
#include "../settings.h"
#include "allocations.h"

#include <sys/mman.h>

#include <cstring>
#include <deque>
#include <map>
#include <mutex>
#include <set>

namespace orochi::host {
namespace {

constexpr size_t kGap = size_t{1} << 16U; // a multiple of every page size
constexpr size_t kMostFreedRegions = 4096, kMostFreedBytes = size_t{64} << 30U;

struct Region {
    char* start;
    size_t size;
    bool isDeviceOnly, isFreed;

    size_t pages() const { return (size + kGap - 1) / kGap * kGap; }
    bool protect(int access) const { return mprotect(start, pages(), access) == 0; }
};

struct Regions {
    std::mutex mutex;
    std::map<const char*, Region> byStart;
    std::set<const char*> open;
    std::deque<const char*> freed;
    size_t freedBytes = 0;

    const Region* near(const void* address) const {
        const auto after = byStart.upper_bound(static_cast<const char*>(address) + kGap);
        if (after == byStart.begin()) return nullptr;
        const Region& found = std::prev(after)->second;
        return std::less<const void*>()(address, found.start + found.pages() + kGap) ? &found : nullptr;
    }

    void makeOpen(const Region& region) {
        if (region.isDeviceOnly && !region.isFreed && open.insert(region.start).second)
            region.protect(PROT_READ | PROT_WRITE);
    }
};

Regions& regions() { return immortal<Regions>(); }

} // namespace

void* mapGuarded(size_t size, bool isDeviceOnly) {
    Region region = {nullptr, size, isDeviceOnly, false};
    void* const mapping = mmap(nullptr, region.pages() + 2 * kGap, PROT_NONE, kUnbacked, -1, 0);
    if (mapping == MAP_FAILED) return nullptr;
    region.start = static_cast<char*>(mapping) + kGap;
    if (!region.protect(PROT_READ | PROT_WRITE)) {
        munmap(mapping, region.pages() + 2 * kGap);
        return nullptr;
    }
    if (settings().hostileSeed) std::memset(region.start, kPoison, size);
    if (isDeviceOnly) region.protect(PROT_NONE);
    const std::lock_guard<std::mutex> lock(regions().mutex);
    regions().byStart[region.start] = region;
    return region.start;
}

void unmapGuarded(void* start) {
    Regions& all = regions();
    const std::lock_guard<std::mutex> lock(all.mutex);
    Region& region = all.byStart.at(static_cast<char*>(start));
    region.isFreed = true;
    all.open.erase(region.start);
    static_cast<void>(mmap(region.start, region.pages(), PROT_NONE, kUnbacked | MAP_FIXED, -1, 0));
    all.freed.push_back(region.start);
    all.freedBytes += region.pages();
    for (; all.freed.size() > kMostFreedRegions || all.freedBytes > kMostFreedBytes; all.freed.pop_front()) {
        const Region oldest = all.byStart.extract(all.freed.front()).mapped();
        all.freedBytes -= oldest.pages();
        munmap(oldest.start - kGap, oldest.pages() + 2 * kGap);
    }
}

bool openDeviceMemory(const void* address) {
    if (!settings().checks) return false;
    const std::lock_guard<std::mutex> lock(regions().mutex);
    const Region* region = regions().near(address);
    if (!region) return false;
    regions().makeOpen(*region);
    return region->isDeviceOnly && !region->isFreed &&
           static_cast<size_t>(static_cast<const char*>(address) - region->start) < region->size;
}

void openAllDeviceMemory() {
    if (!settings().checks) return;
    const std::lock_guard<std::mutex> lock(regions().mutex);
    for (const auto& [start, region] : regions().byStart) regions().makeOpen(region);
}

void closeDeviceMemory() {
    if (!settings().checks) return;
    const std::lock_guard<std::mutex> lock(regions().mutex);
    for (const char* start : regions().open) regions().byStart.at(start).protect(PROT_NONE);
    regions().open.clear();
}

std::string describeStrayAddress(const void* address) {
    if (!settings().checks) return "";
    const std::lock_guard<std::mutex> lock(regions().mutex);
    const Region* region = regions().near(address);
    if (!region) return "";
    const ptrdiff_t offset = static_cast<const char*>(address) - region->start;
    const auto size = static_cast<ptrdiff_t>(region->size);
    const std::string place = offset < 0       ? concat(-offset, " bytes before the start of")
                              : offset >= size ? concat(offset - size, " bytes past the end of")
                                               : concat(offset, " bytes into");
    const char* const kind = region->isFreed ? " a freed" : region->isDeviceOnly ? " a device" : " an";
    return concat(place, kind, " allocation of ", size, " bytes");
}

} // namespace orochi::host
