// What a compiled module and the runtime share. Users keep modules in bundles, so a change raises
// kAbiVersion, and the runtime must go on running the earlier versions.
#pragma once

namespace oro_host {

using Size = decltype(sizeof 0);
using Mask = unsigned long long;

constexpr unsigned kAbiVersion = 1;
constexpr unsigned kMaxBlockSize = 1024;
constexpr unsigned kMaxSharedBytes = 65536;

struct Index {
    unsigned x, y, z;
};

/// Where an operation stands in the source, which decides how diverged lanes come together again.
struct Site {
    unsigned position;
    unsigned region;  ///< its outermost loop, or 0
    unsigned nesting; ///< grows with each branch and loop around it
    unsigned function;

    static constexpr Site unpack(Mask bits) {
        return {unsigned(bits & 0xfffff), unsigned(bits >> 20U & 0xffff), unsigned(bits >> 36U & 0xff),
                unsigned(bits >> 44U)};
    }
    constexpr Mask pack() const {
        return (position & 0xfffffULL) | (region & 0xffffULL) << 20U | (nesting & 0xffULL) << 36U |
               Mask(function) << 44U;
    }
};

/// What the lanes that met at a wave operation brought.
struct Meeting {
    Mask lanes;
    Mask nonzero;
    const Mask* values; ///< by lane
};

struct BarrierCount {
    unsigned arrived, nonzero;
};

/// The block that a worker is running. The module takes threads from `order` until none is left; when one of them
/// has to wait, the runtime calls the module again on another fiber.
struct Block {
    unsigned next, count;
    const Index* order;
    Index blockIndex, blockSize, gridSize;
    const char* arguments;

    BarrierCount (*barrier)(Block*, unsigned thread, Mask site, bool predicate);
    /// `lanes` is 0 for the lanes that are active at this site.
    const Meeting* (*meet)(Block*, unsigned thread, Mask site, Mask lanes, Mask value);
    void (*yield)(Block*, unsigned thread);
    void (*gridBarrier)(Block*, unsigned thread);
    /// Never returns. `expression` is null for a trap.
    void (*abort)(Block*, const char* expression, const char* file, int line);
};

struct Parameter {
    Size offset, size;
};

/// A kernel, or a variable that a name expression asked for. A module exports the list as oroHostEntries.
struct Entry {
    const char* name;
    void* address;
    Size size;
    void (*run)(Block*); ///< null for a variable
    const Parameter* parameters;
    unsigned parameterCount;
    const Entry* next;
};

} // namespace oro_host
