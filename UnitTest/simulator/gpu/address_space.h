// The addresses that kernels may use. GPU memory is the process's own, so this is all that tells it from the rest.
#pragma once

#include "bits.h"

#include <optional>
#include <string>

namespace simulator {

struct Range {
    enum Kind { Device, Host, Pinned, Managed, Mapped, Code };
    enum Access { None, Read, ReadWrite };

    u64 start = 0, size = 0;
    Kind kind = Device;
    Access access = ReadWrite;
    u64 pool = 0; ///< the handle of the pool that it came from, if any

    u64 end() const { return start + size; }
    bool holds(u64 address, u64 bytes) const { return address - start < size && bytes <= end() - address; }
};

/// Pinned ranges may overlap one another and any other.
void addRange(const Range& range);
std::optional<Range> removeRange(u64 start, std::initializer_list<Range::Kind> kinds);

/// These two work on the mapped ranges that start within some addresses.
void unmapRanges(u64 start, u64 size);
void setAccess(u64 start, u64 size, Range::Access access);

/// The range that an address is in. Of several, the one that reaches furthest.
std::optional<Range> findRange(u64 address);

/// Where a stray address lies, for a message.
std::string describeAddress(u64 address);

/// It changes whenever a range that was found may have become invalid.
u64 addressSpaceVersion();

} // namespace simulator
