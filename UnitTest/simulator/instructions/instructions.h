// The parts of the instruction set.
#pragma once

#include "instruction.h"

namespace simulator {

void defineScalarArithmetic();
void defineControl();
void defineIntegers();
void defineFloats();
void defineDivision();
void defineConversions();
void defineByteFloats();
void defineDotProducts();
void defineCrossLane();
void defineImages();
void defineMatrices();

/// The families whose names are built from parts. Each gives an empty handler for a name that is not its own.
Handler bindMemoryAccess(Instruction& instruction);
Handler bindPacked(Instruction& instruction);
Handler bindScalarFloat(Instruction& instruction);

Handler bindDual(Instruction first, Instruction second);

/// Whether the table has a name.
bool isDefined(const std::string& name);

} // namespace simulator
