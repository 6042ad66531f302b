// Packed and dual instructions, each of which is run as two plain ones.
#include "packed.h"

#include "instructions.h"
#include "vector.h"

#include <Orochi/platform/text.h>

namespace simulator {
namespace {

// Both read before either writes, so the first result waits in the spare register.
Handler bindTogether(Instruction first, const Instruction& second) {
    if (orochi::contains(first.name, "mac_") || orochi::contains(first.name, "acc_"))
        first.operands.push_back(first.operands.at(0));
    Operand& destination = first.operands.at(0);
    const auto written = destination.width != 0 ? u32(lowBits(destination.width) << destination.shift) : ~0U;
    const unsigned to = std::exchange(destination.index, kSpare);
    return [=, runFirst = bind(first), runSecond = bind(second)](Wave& wave) {
        runFirst(wave);
        runSecond(wave);
        storeUnderMask(wave.v[to], wave.v[kSpare], wave.exec(), written);
    };
}

// A source of two floats. A constant has 32 bits, and the high half gets only an integer's sign.
Operand wordOf(Operand operand, bool isHigh, bool negates) {
    if (operand.kind == Operand::Scalar || operand.kind == Operand::Vector)
        operand.index += isHigh ? 1 : 0;
    else if (isHigh)
        operand = {Operand::Integer, 0, 1, operand.kind == Operand::Integer && operand.integer < 0 ? -1 : 0};
    operand.negate = negates;
    return operand;
}

Instruction halfOfOperation(Instruction half, const HalfSelectors& selectors, bool isHigh) {
    std::vector<Operand>& operands = half.operands;
    const bool isWide = orochi::endsWith(half.name, "32");
    if (half.name == "v_mov_b32") { // each half has a source of its own
        const size_t source = isHigh ? 1 : 0;
        operands = {operands.at(0), wordOf(operands.at(1 + source), selectors.readsHigh(source, false), false)};
    } else {
        for (size_t n = 0; n + 1 < operands.size(); ++n) {
            if (selectors.negates(n, isHigh) && !orochi::contains(half.name, "_f"))
                throw Stop{"the modifiers neg_lo and neg_hi are not known for integers"};
            operands[n + 1] =
                isWide ? wordOf(operands[n + 1], selectors.readsHigh(n, isHigh), selectors.negates(n, isHigh))
                       : selectors.halfOf(operands[n + 1], n, isHigh);
        }
    }
    if (isWide) {
        operands[0].index += isHigh ? 1 : 0;
    } else {
        operands[0].pickHalf(isHigh);
        operands[0].rest = Operand::Keep;
    }
    return half;
}

} // namespace

HalfSelectors::HalfSelectors(Modifiers& modifiers)
    : m_selected{modifiers.takeList("op_sel"), modifiers.takeList("op_sel_hi")}, m_negated{
                                                                                     modifiers.takeList("neg_lo"),
                                                                                     modifiers.takeList("neg_hi")} {}

bool HalfSelectors::readsHigh(size_t source, bool forHigh) const {
    const std::vector<unsigned>& list = m_selected[forHigh ? 1 : 0];
    return source < list.size() ? list[source] != 0 : forHigh;
}

bool HalfSelectors::negates(size_t source, bool forHigh) const {
    const std::vector<unsigned>& list = m_negated[forHigh ? 1 : 0];
    return source < list.size() && list[source] != 0;
}

Operand HalfSelectors::halfOf(Operand operand, size_t source, bool forHigh) const {
    operand.pickHalf(readsHigh(source, forHigh));
    operand.negate = negates(source, forHigh);
    return operand;
}

Handler bindPacked(Instruction& instruction) {
    if (!orochi::startsWith(instruction.name, "v_pk_")) return {};
    Instruction plain = instruction;
    plain.name.erase(1, 3);
    if (plain.name == "v_fmac_f16") plain.name = "v_fma_f16", plain.operands.push_back(plain.operands.at(0));
    if (!isDefined(plain.name)) return {};
    if (plain.modifiers.has("row_mask") || plain.modifiers.has("dpp8"))
        throw Stop{"the DPP modifiers are not known for a packed instruction"};
    const HalfSelectors selectors(plain.modifiers);
    instruction.modifiers = {};
    return bindTogether(halfOfOperation(plain, selectors, false), halfOfOperation(plain, selectors, true));
}

Handler bindDual(Instruction first, Instruction second) {
    for (Instruction* half : {&first, &second}) half->name.erase(1, std::string_view("_dual").size());
    return bindTogether(first, second);
}

} // namespace simulator
