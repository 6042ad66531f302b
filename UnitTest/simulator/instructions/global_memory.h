// A launch's checked way into the address space.
#pragma once

#include "../gpu/address_space.h"

#include <array>

namespace simulator {

class GlobalMemory {
public:
    /// Null if some of the bytes may not be accessed in this way.
    u8* locate(u64 address, unsigned bytes, Range::Access access) {
        const bool isKnown = m_recent[0].holds(address, bytes) && m_recent[0].access >= access;
        return isKnown || lookUp(address, bytes, access) ? objectAt<u8>(address) : nullptr;
    }

    /// Why `locate` gave null.
    static std::string explain(u64 address, unsigned bytes, Range::Access access);

    /// Forgets the ranges that it has found, if any may have been freed.
    void refresh();

    /// Which kinds of memory were used since the last call of `forgetUses`.
    bool hasUsedAny() const { return m_hasUsedAny; }
    bool hasUsedHostMemory() const { return m_hasUsedHostMemory; }
    void forgetUses();

private:
    bool lookUp(u64 address, unsigned bytes, Range::Access access);

    std::array<Range, 8> m_recent{}; ///< the latest first
    u64 m_version = 0;
    bool m_hasUsedAny = false, m_hasUsedHostMemory = false;
};

} // namespace simulator
