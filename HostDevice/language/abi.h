// What a compiled module and the runtime share. Users keep modules in bundles, so a change raises
// kAbiVersion, and the runtime must go on running the earlier versions.
#pragma once

namespace oro_host {

using Size = decltype(sizeof 0);
using Mask = unsigned long long;

constexpr unsigned kAbiVersion = 3;
constexpr unsigned kMaxBlockSize = 1024;
constexpr unsigned kMaxSharedBytes = 65536;
constexpr Size kStackBytes = Size(512) << 10U;

struct Index {
    unsigned x, y, z;
};

/// How a module of version 1 tells where a wave operation stands in the source.
struct Site {
    unsigned position;
    unsigned region;  ///< its outermost loop, or 0
    unsigned nesting; ///< grows with each branch and loop around it
    unsigned function;

    static constexpr Site unpack(Mask bits) {
        return {unsigned(bits & 0xfffff), unsigned(bits >> 20U & 0xffff), unsigned(bits >> 36U & 0xff),
                unsigned(bits >> 44U)};
    }
};

/// A loop that a thread is in. It lies in the thread's stack.
struct Loop {
    const Loop* outer;
    const void* frame;
    Mask iteration;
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

enum class TextureShape { Line, Plane, Volume, LineLayered, PlaneLayered, Cube, CubeLayered };

struct TextureFetch {
    enum Kind { Plain, Level, Gradient, Gather, Element };

    Kind kind;
    TextureShape shape;
    float place[3];
    unsigned layer; ///< or the index of an element
    float level;
    unsigned channel; ///< which a gather takes
    float gradients[2][3];
};

/// Four floats or integers, by the texture's format.
struct Texel {
    unsigned bits[4];
};

struct SurfaceAccess {
    enum class Boundary { Zero, Trap, Clamp };

    int place[3]; ///< x counts bytes, and z slices, layers or faces
    void* value;
    Size size;
    bool isWrite;
    Boundary boundary;
};

struct Range {
    Size start, size;
};

enum class Access : unsigned char { Read, Write, VolatileRead, VolatileWrite, AtomicRead, AtomicWrite, AtomicUpdate };

constexpr Size kKnownSpan = Size(1) << 16U, kKnownCount = 1024;
constexpr Mask kNotShared = ~Mask(0);

/// What a module that is compiled for the checking mode needs, to pass most accesses by itself.
struct Checks {
    Range threadLocal, stack;
    /// For each thread-local word. A read needs no check if this is the wave's stamp, or at least the block's.
    const Mask* stamps;
    Mask waveStamp, blockStamp;
    const Mask* waveStamps;
    unsigned thread; ///< that is running
    bool hasReturnedEarly;
    bool hasDoubts;                  ///< whether endThread must be called
    bool ranToTheEnd[kMaxBlockSize]; ///< an early return is no bug

    void (*access)(Checks*, Size address, Size size, Access);
    void (*misaligned)(Checks*, Size address, Size alignment);
    void (*fence)(Checks*);
    void (*endThread)(Checks*);
    void* (*allocate)(Size);
    void (*release)(Checks*, void*);

    Range known[kKnownCount]; ///< the allocation last seen in each span of addresses
};

/// The block that a worker is running. The module takes threads from `order` until none is left; when one of them
/// has to wait, the runtime calls the module again on another fiber.
struct Block {
    unsigned next, count;
    const Index* order;
    Index blockIndex, blockSize, gridSize;
    const char* arguments;

    BarrierCount (*barrier)(Block*, unsigned thread, Mask site, bool predicate);
    /// Version 1 passes no lanes for those that are active at a site. Later ones pass no site.
    const Meeting* (*meet)(Block*, unsigned thread, Mask site, Mask lanes, Mask value);
    void (*yield)(Block*, unsigned thread);
    void (*gridBarrier)(Block*, unsigned thread);
    /// Never returns. `expression` is null for a trap.
    void (*abort)(Block*, const char* expression, const char* file, int line);

    // From version 2 on.
    unsigned (*currentThread)(); ///< set by the module
    /// These read the caller's frames, to learn where it is.
    const Meeting* (*meetHere)(Block*, unsigned thread, const Loop*, Mask value, bool asksForMask);
    void (*yieldHere)(Block*, unsigned thread, const Loop*);
    void (*fetch)(Block*, const void* texture, const TextureFetch*, Texel*);
    void (*accessSurface)(Block*, const void* surface, const SurfaceAccess*);
    Checks* checks;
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
    const unsigned char* parameterKinds; ///< as oroParameterKind, from version 2 on
    const char* prototype;               ///< a text that ends with the list of parameters, from version 3 on
};

} // namespace oro_host
