// The types of operands, and reading one that is the same in all lanes.
#pragma once

#include "float_mode.h"

namespace simulator {

struct Type {
    unsigned bits; ///< 1 is a lane's bit of a mask
    bool isFloat, isSigned;
};

template <class T>
inline constexpr Type kType = {sizeof(T) * 8, std::is_floating_point_v<T>, std::is_signed_v<T>};
template <>
inline constexpr Type kType<Half> = {16, true, true};
template <>
inline constexpr Type kType<bool> = {1, false, false};

/// Turns a constant into the bits that an instruction of this type sees, so that running it needs no more thought.
Operand resolved(Operand operand, Type type);

/// The same for an instruction that takes neither vector registers nor modifiers.
Operand scalarSource(const Operand& operand, Type type);

/// For a resolved operand.
inline u64 readScalar(const Wave& wave, const Operand& operand, bool isWide = false) {
    if (operand.kind != Operand::Scalar) return u64(operand.integer);
    return isWide ? wave.pair(operand.index) : wave.s[operand.index];
}

/// The first register of an operand, which must be of this kind and have no modifier.
unsigned plainRegister(const Operand& operand, Operand::Kind kind = Operand::Vector);

} // namespace simulator
