// What the sorts share: their description, their buffers, and values of other sizes.
#pragma once

#include "../common/call.h"
#include "sort_variants.h"

namespace orochi::primitives {

/// Values that are words travel with their keys. For any others the indices do, and the values follow at the end.
class Sorting {
public:
    oroSortDesc desc = {};
    Type key;
    Count count = {};
    Segments segments = {};
    unsigned carriedBytes = 0; ///< of what travels with a key
    bool gathers = false;

    oroError_t read(Call& call, const oroSortDesc* described);

    /// The checks of `read`, for a sort that has filled in its description, its key and its count.
    oroError_t checkValues() const;

    /// Decides whether the values travel, which words of fewer than `leastBytes` do not.
    void planValues(const Call& call, unsigned leastBytes = 4);

    bool has(oroSortFlags flag) const { return (desc.flags & flag) != 0; }
    KeyOrder order() const;
    RankMasks masks() const;

    /// As Call::prepare. The outputs may hold fewer items than the inputs.
    oroError_t prepare(Call& call, std::initializer_list<Kernels*> kernels, const ScratchNeeds& needs,
                       std::optional<uint64_t> outputs = {}) const;

    struct Buffers {
        SortBuffers input, output, spare;
        void* gathered; ///< where values wait that are sorted in place
        size_t scratchBytes;
    };

    /// Lays out in the scratch what the caller's buffers do not provide. With null, only the size is of use.
    Buffers place(char* scratch, bool needsSpare) const;

    /// For all counts, and with no tile or plan yet.
    SortParams paramsFor(const Buffers& buffers, const Scratch& scratch) const;

    Kernels* gatherKernels() const { return m_gather; }
    oroError_t gatherValues(Call& call, const Buffers& buffers) const;

private:
    bool hasAlignedValues() const;
    bool dropsKeys() const { return has(oroSortIndices) && !desc.keysOut; }

    Kernels* m_gather = nullptr;
};

} // namespace orochi::primitives
