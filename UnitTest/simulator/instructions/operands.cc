#include "operands.h"

namespace simulator {
namespace {

u64 constantBits(const Operand& operand, Type type) {
    const auto integer = u64(operand.integer);
    if (operand.kind == Operand::Real) {
        if (type.bits == 64) return bitCast<u64>(operand.real);
        const bool isHalf = operand.widensHalf || (type.isFloat && type.bits == 16);
        return isHalf ? halfBits(operand.real) : bitCast<u32>(float(operand.real));
    }
    if (type.bits == 1) return integer;
    if (type.bits != 64) return u32(integer);
    if (operand.kind != Operand::Literal || integer >> 32 != 0) return integer;
    // A literal has 32 bits, which are the high ones of a double.
    return type.isFloat ? integer << 32 : type.isSigned ? u64(signExtended(integer, 32)) : integer;
}

void requirePlain(const Operand& operand) {
    if (operand.negate || operand.absolute || operand.width != 0) throw Stop{"a modifier of this operand is not known"};
}

} // namespace

Operand resolved(Operand operand, Type type) {
    if (operand.kind == Operand::Field) throw Stop{"the form of an operand is not known"};
    if (operand.kind != Operand::Scalar && operand.kind != Operand::Vector) {
        operand.integer = i64(constantBits(operand, type));
        operand.kind = Operand::Integer;
    }
    return operand;
}

Operand scalarSource(const Operand& operand, Type type) {
    if (operand.kind == Operand::Vector) throw Stop{"a vector register in this place is not known"};
    requirePlain(operand);
    return resolved(operand, type);
}

unsigned plainRegister(const Operand& operand, Operand::Kind kind) {
    if (operand.kind != kind) throw Stop{"this kind of operand is not known in this place"};
    requirePlain(operand);
    return operand.index;
}

} // namespace simulator
