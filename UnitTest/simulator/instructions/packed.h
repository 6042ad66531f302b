// The modifiers with which a packed instruction picks and negates the halves of its sources.
#pragma once

#include "instruction.h"

namespace simulator {

class HalfSelectors {
public:
    explicit HalfSelectors(Modifiers& modifiers);

    /// Whether the low or the high half of the operation reads the high half of a source, and whether it negates that.
    bool readsHigh(size_t source, bool forHigh) const;
    bool negates(size_t source, bool forHigh) const;

    /// A source of 32 bits, narrowed to what one half of the operation sees.
    Operand halfOf(Operand operand, size_t source, bool forHigh) const;

private:
    std::vector<unsigned> m_selected[2], m_negated[2];
};

} // namespace simulator
