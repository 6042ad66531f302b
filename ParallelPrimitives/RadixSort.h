// The sort of AMD's Orochi. New code has Primitives.h.
#pragma once

#include "../Orochi/GpuMemory.h"
#include "../Orochi/Stopwatch.h"
#include "Primitives.h"
#include "RadixSortConfigs.h"

#include <cstdio>

namespace Oro {

/// A stable, ascending, asynchronous sort of 32-bit keys. A failure is printed, and is in oroGetLastErrorInfo.
class RadixSort {
public:
    using u32 = uint32_t;
    using u64 = uint64_t;

    /// Keys, and their values or null.
    struct KeyValueSoA {
        u32* key;
        u32* value;
    };

    /// Whether each sort is printed.
    enum class Flag { NO_LOG, LOG };

    /// Loads kernels that serve all sorts, so that none stalls. Faster ones are compiled in the background when a count
    /// first needs them. All are embedded and run in the current context, so no argument is needed. If loading fails
    /// here, each sort loads what it needs or reports why it cannot.
    RadixSort(oroDevice /*device*/, OrochiUtils& /*utils*/, oroStream /*stream*/ = nullptr,
              const std::string& /*kernelPath*/ = "", const std::string& /*includeDir*/ = "") {
        if (!prepare()) oroGetLastError();
    }

    /// Turns printing on or off.
    void setFlag(Flag flag) noexcept { m_flag = flag; }

    /// Sorts on exactly the bits from `startBit` up to `endBit`. The result is in `dst`.
    void sort(KeyValueSoA src, KeyValueSoA dst, uint32_t n, int startBit, int endBit, oroStream stream = nullptr) {
        if (m_flag == Flag::LOG)
            std::printf("RadixSort: %u %s on bits %d to %d\n", n, src.value ? "pairs" : "keys", startBit, endBit);
        detail::report(run(src, dst, n, startBit, endBit, stream), "RadixSort::sort");
    }

    /// The same for keys alone.
    void sort(u32* src, u32* dst, uint32_t n, int startBit, int endBit, oroStream stream = nullptr) {
        sort(KeyValueSoA{src, nullptr}, KeyValueSoA{dst, nullptr}, n, startBit, endBit, stream);
    }

private:
    oroError_t run(KeyValueSoA src, KeyValueSoA dst, uint32_t n, int startBit, int endBit, oroStream stream) const {
        const oroSortDesc desc = {sizeof desc,
                                  oroDataTypeUint32,
                                  src.value ? sizeof(u32) : 0,
                                  src.key,
                                  dst.key,
                                  src.value,
                                  dst.value,
                                  n,
                                  static_cast<unsigned>(startBit),
                                  static_cast<unsigned>(endBit),
                                  0};
        return oroSort(m_primitives.handle(), &desc, nullptr, stream);
    }

    bool prepare() {
        const auto makeCalls = [](void* self) {
            u32 value = 0;
            for (u32* const values : {&value, static_cast<u32*>(nullptr)})
                for (const int endBit : {31, 32})
                    static_cast<RadixSort*>(self)->run({nullptr, values}, {}, 0, 0, endBit, nullptr);
        };
        oroPrimitivesSetBackgroundCompilation(m_primitives.handle(), 1);
        return oroPrimitivesPrepare(m_primitives.handle(), makeCalls, this) == oroSuccess;
    }

    Primitives m_primitives;
    Flag m_flag = Flag::NO_LOG;
};

} // namespace Oro
