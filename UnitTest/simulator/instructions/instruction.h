// A decoded instruction, and the table that gives each name its meaning.
#pragma once

#include "../gpu/bits.h"

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace simulator {

// Scalar registers with a name. The numbers are our own, since only the text of an instruction is read.
constexpr unsigned kFlatScratch = 102, kVcc = 106, kTrapTemporary = 108, kM0 = 124, kExec = 126, kScc = 128,
                   kNull = 130, kScalarRegisters = 132;
// The accumulators follow the vector registers. The spare one holds the first result of a pair.
constexpr unsigned kAccumulators = 256, kSpare = 512, kVectorRegisters = 514;
// The high words of the flat addresses that lead to shared and to private memory. No host address has them.
constexpr u32 kSharedAperture = 0x10000, kPrivateAperture = 0x20000;

/// Ends the launch. It is the only way out for what the interpreter does not know.
struct Stop {
    std::string reason;
};

struct Operand {
    enum Kind { Off, Scalar, Vector, Integer, Literal, Real, Field };
    enum Rest { Keep, Zero, Sign };

    Kind kind = Off;
    unsigned index = 0, count = 1; ///< of registers
    i64 integer = 0;
    double real = 0;
    bool negate = false, absolute = false;
    unsigned shift = 0, width = 0; ///< the part of a register that is picked, if the width is not 0
    Rest rest = Zero;              ///< what stands around that part
    bool widensHalf = false;       ///< the part is a half, and the instruction takes a float

    void pickHalf(bool isHigh) { shift = isHigh ? 16 : 0, width = 16; }
};

/// An instruction takes the modifiers that it knows. One that is left over stops the launch.
class Modifiers {
public:
    void add(const std::string& name, const std::string& value) { m_values[name] = value; }
    bool has(const std::string& name) const { return m_values.count(name) != 0; }
    std::optional<std::string> take(const std::string& name);
    bool takeFlag(const std::string& name) { return take(name).has_value(); }
    i64 takeNumber(const std::string& name, i64 otherwise = 0);

    /// The items of one such as op_sel:[0,1]. Empty if it is absent.
    std::vector<unsigned> takeList(const std::string& name);
    void requireNone() const;

private:
    std::map<std::string, std::string> m_values;
};

/// An instruction as the disassembler spells it.
struct Instruction {
    std::string text, name;     ///< the name lacks the suffix of the encoding
    std::array<u32, 5> words{}; ///< for the few fields that the text leaves out
    unsigned size = 0;
    std::vector<Operand> operands;
    Modifiers modifiers;

    void requireOperands(size_t count) const;
};

struct Wave;
using Handler = std::function<void(Wave&)>;

/// Makes an instruction runnable. Whatever it does not know of the instruction, it answers with Stop.
using Binder = std::function<Handler(Instruction&)>;

/// Enters a binder under each of some names, which spaces separate.
void define(const std::string& names, const Binder& binder);

/// Binds by the name, and requires that no modifier is left.
Handler bind(Instruction instruction);

/// The text of one instruction, or of one half of a dual one.
Instruction parseInstruction(const std::string& text);

/// Separators inside brackets do not count, and empty pieces are dropped.
std::vector<std::string> splitOutsideBrackets(const std::string& text, char separator = ' ');

} // namespace simulator
