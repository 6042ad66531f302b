#include "global_memory.h"

#include <Orochi/platform/text.h>

#include <cinttypes>
#include <cstdio>

namespace simulator {

bool GlobalMemory::lookUp(u64 address, unsigned bytes, Range::Access access) {
    auto* known = std::find_if(m_recent.begin(), m_recent.end(), [=](const Range& r) { return r.holds(address, 1); });
    if (known == m_recent.end()) {
        const std::optional<Range> found = findRange(address);
        if (!found) return false;
        *--known = *found;
        m_hasUsedAny |= found->access == Range::ReadWrite;
        m_hasUsedHostMemory |=
            found->kind == Range::Host || found->kind == Range::Pinned || found->kind == Range::Managed;
    }
    std::rotate(m_recent.begin(), known, known + 1);
    const Range range = m_recent[0];
    if (range.access < access) return false;
    if (range.holds(address, bytes)) return true;
    // Mappings and pins may lie end to end.
    const bool mayContinue = range.kind == Range::Mapped || range.kind == Range::Pinned;
    return mayContinue && lookUp(range.end(), unsigned(address + bytes - range.end()), access);
}

std::string GlobalMemory::explain(u64 address, unsigned bytes, Range::Access access) {
    char place[32];
    std::snprintf(place, sizeof place, "0x%" PRIx64, address);
    const std::string what =
        orochi::concat(access == Range::Read ? "a read" : "a write", " of ", bytes, " bytes at ", place);
    const std::optional<Range> range = findRange(address);
    if (range && range->access < access)
        return what +
               (range->access == Range::Read ? " is in read-only memory" : " is in a mapping with no access set");
    return what + " is outside any allocation: it starts " + describeAddress(address);
}

void GlobalMemory::refresh() {
    if (const u64 version = addressSpaceVersion(); version != m_version) m_recent = {}, m_version = version;
}

void GlobalMemory::forgetUses() {
    m_recent = {};
    m_hasUsedAny = m_hasUsedHostMemory = false;
}

} // namespace simulator
