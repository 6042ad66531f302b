// What the sort and the segmented sort share: their description, their buffers, and values of other sizes.
#pragma once

#include "call.h"
#include "kernels/sort_layout.h"
#include "sort_variants.h"

namespace orochi::primitives {

/// Values of 4 or 8 bytes travel with their keys. For any others the indices do, and the values follow at the end.
class Sorting {
public:
    oroSortDesc desc = {};
    Type key;
    Count count = {};
    Segments segments = {};
    unsigned carriedBytes = 0; ///< of what travels with a key
    bool gathers = false;

    oroError_t read(Call& call, const oroSortDesc* described);

    bool has(oroSortFlags flag) const { return (desc.flags & flag) != 0; }
    KeyOrder order() const;

    /// Gives `use` the call's buffers.
    template <class Use>
    oroError_t withRanges(Use use) const {
        const size_t alignment = gathers ? 1 : maxOf(carriedBytes, 1U);
        const uint64_t keyBytes = desc.count * key.size, valueBytes = desc.count * desc.valueSize;
        const bool overwrites = has(oroSortOverwriteInput), makesIndices = has(oroSortIndices);
        return use({Range::of("count", count), Range::of("segmentCount", segments.count), Range::offsetsOf(segments),
                    Range{"keysIn", desc.keysIn, keyBytes, key.size, overwrites},
                    Range{"keysOut", desc.keysOut, dropsKeys() ? 0 : keyBytes, key.size, true, "keysIn"},
                    Range{"valuesIn", desc.valuesIn, makesIndices ? 0 : valueBytes, alignment, overwrites},
                    Range{"valuesOut", desc.valuesOut, valueBytes, alignment, true, "valuesIn"}});
    }

    struct Buffers {
        SortBuffers input, output, spare;
        void* gathered; ///< where values wait that are sorted in place
        size_t scratchBytes;
    };

    /// Lays out in the scratch what the caller's buffers do not provide. With null, only the size is of use.
    Buffers place(char* scratch, bool needsSpare) const;

    Kernels* gatherKernels() const { return m_gather; }
    oroError_t gatherValues(Call& call, const Buffers& buffers) const;

private:
    bool dropsKeys() const { return has(oroSortIndices) && !desc.keysOut; }

    Kernels* m_gather = nullptr;
};

} // namespace orochi::primitives
