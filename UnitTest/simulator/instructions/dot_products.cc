// Instructions that combine several fields of their sources: dot products, distances and mixed precision.
#include "instructions.h"
#include "packed.h"
#include "vector.h"

#include <cmath>

namespace simulator {
namespace {

using std::string;

struct Fields {
    unsigned width;
    bool isSigned[2];

    template <class Term>
    i64 sum(u32 a, u32 b, Term term) const {
        const auto field = [&](u32 word, unsigned at, bool hasSign) {
            return hasSign ? i64{bitField(i32(word), at, width)} : i64{bitField(word, at, width)};
        };
        i64 total = 0;
        for (unsigned at = 0; at < 32; at += width) total += term(field(a, at, isSigned[0]), field(b, at, isSigned[1]));
        return total;
    }
};

template <class Sum>
LaneFunction dotProduct(Fields fields) {
    return perLane([=](u32 a, u32 b, Sum c) { return Exact<Sum>{fields.sum(a, b, std::multiplies<>()) + c}; });
}

void defineIntegerDots(unsigned width) {
    const string start = "v_dot" + std::to_string(32 / width), bits = std::to_string(width);
    defineVector(start + "_u32_u" + bits, dotProduct<u32>({width, {false, false}}), Implicit::None);
    defineVector(start + "_i32_i" + bits, dotProduct<i32>({width, {true, true}}), Implicit::None);
    defineVector(start + "c_i32_i" + bits, dotProduct<i32>({width, {true, true}}), Implicit::Destination);
    define(start + "_i32_iu" + bits, [width](Instruction& i) { // neg_lo tells which sources are signed
        std::vector<unsigned> signs = i.modifiers.takeList("neg_lo");
        signs.resize(2);
        return bindVector(i, dotProduct<i32>({width, {signs[0] != 0, signs[1] != 0}}));
    });
}

void defineDistances() {
    static constexpr auto kDistance = [](i64 a, i64 b) { return std::abs(a - b); };
    static constexpr auto kMasked = [](i64 a, i64 b) { return b == 0 ? 0 : std::abs(a - b); };
    for (const unsigned width : {8U, 16U, 32U})
        vector("v_sad_u" + std::to_string(width), [fields = Fields{width, {}}](u32 a, u32 b, u32 c) {
            return Exact<u32>{fields.sum(a, b, kDistance) + c};
        });
    vector("v_sad_hi_u8", [](u32 a, u32 b, u32 c) {
        return Exact<u32>{(Fields{8, {}}.sum(a, b, kDistance) << 16) + c};
    });
    vector("v_msad_u8", [](u32 a, u32 b, u32 c) { return Exact<u32>{Fields{8, {}}.sum(a, b, kMasked) + c}; });
}

// The two packed sources become four of 16 bits.
void definePairwise(const string& names, const LaneFunction& function, bool accumulates) {
    define(names, [=](Instruction& i) {
        if (accumulates && i.operands.size() == 3) i.operands.push_back(i.operands[0]);
        i.requireOperands(4);
        const HalfSelectors selectors(i.modifiers);
        const std::vector<Operand> given = i.operands;
        i.operands = {given[0]};
        for (const bool isHigh : {false, true})
            for (const size_t source : {0U, 1U})
                i.operands.push_back(selectors.halfOf(given[1 + source], source, isHigh));
        Operand& sum = i.operands.emplace_back(given[3]);
        sum.negate = selectors.negates(2, false);
        sum.absolute = selectors.negates(2, true);
        if (i.modifiers.has("row_mask") || i.modifiers.has("dpp8"))
            throw Stop{"the DPP modifiers are not known for a packed instruction"};
        return bindVector(i, function);
    });
}

// Sources disagree on what these make of an inline constant, or of a modifier of a pair.
void defineOfPlainPairs(const string& name, const LaneFunction& function) {
    define(name, [=](Instruction& i) {
        i.requireOperands(4);
        for (size_t n = 1; n < 4; ++n) {
            const Operand& source = i.operands[n];
            const bool isInline =
                source.kind == Operand::Real || (source.kind == Operand::Integer && source.integer != 0);
            if (n < 3 ? isInline || source.negate || source.absolute : isInline && !function.sources[2].isFloat)
                throw Stop{"an inline constant or a modifier is not known in this place"};
        }
        return bindVector(i, function);
    });
}

double dotOfBfloats(u32 a, u32 b) {
    const auto at = [](u32 pair, unsigned shift) { return double(flushed(bfloatValue(pair >> shift))); };
    return at(a, 0) * at(b, 0) + at(a, 16) * at(b, 16);
}

void defineNarrowDots() {
    defineOfPlainPairs("v_dot2_f16_f16", perLane([](u32 a, u32 b, Half sum) {
                           return Half(halfValue(a) * halfValue(b) + halfValue(a >> 16) * halfValue(b >> 16) + sum);
                       }));
    defineOfPlainPairs("v_dot2_f32_bf16",
                       perLane([](u32 a, u32 b, float sum) { return float(dotOfBfloats(a, b) + sum); }));
    defineOfPlainPairs("v_dot2_bf16_bf16", perLane([](u32 a, u32 b, u16 sum) {
                           return bfloatBits(flushed(float(dotOfBfloats(a, b) + flushed(bfloatValue(sum)))));
                       }));
}

// op_sel_hi tells which sources are halves, and op_sel which half of the register they are in.
void defineMixed(const string& names, const LaneFunction& function, std::optional<bool> writesHighHalf) {
    define(names, [=](Instruction& i) {
        i.requireOperands(4);
        std::vector<unsigned> isHigh = i.modifiers.takeList("op_sel"), isHalf = i.modifiers.takeList("op_sel_hi");
        isHigh.resize(3), isHalf.resize(3);
        for (size_t n = 0; n < 3; ++n) {
            if (isHalf[n] == 0) continue;
            i.operands[n + 1].pickHalf(isHigh[n] != 0);
            i.operands[n + 1].widensHalf = true;
        }
        if (writesHighHalf) i.operands[0].pickHalf(*writesHighHalf), i.operands[0].rest = Operand::Keep;
        return bindVector(i, function);
    });
}

} // namespace

void defineDotProducts() {
    for (const unsigned width : {4U, 8U, 16U}) defineIntegerDots(width);
    defineDistances();
    defineNarrowDots();

    const LaneFunction ofHalves = perLane([flushes = flushesProducts()](Half a, Half b, Half c, Half d, float sum) {
        if (!flushes) return float(a * b + c * d + sum);
        return flushed(float(flushed(a) * flushed(b) + flushed(c) * flushed(d) + flushed(sum)));
    });
    definePairwise("v_dot2_f32_f16", ofHalves, false);
    definePairwise("v_dot2c_f32_f16 v_dot2acc_f32_f16", ofHalves, true);
    definePairwise(
        "v_dot2_i32_i16",
        perLane([](i16 a, i16 b, i16 c, i16 d, i32 sum) { return Exact<i32>{i64{a} * b + i64{c} * d + sum}; }), false);
    definePairwise(
        "v_dot2_u32_u16",
        perLane([](u16 a, u16 b, u16 c, u16 d, u32 sum) { return Exact<u32>{i64{a} * b + i64{c} * d + sum}; }), false);

    const LaneFunction toHalf = perLane([](float a, float b, float c) { return Half(std::fma(a, b, c)); });
    defineMixed("v_fma_mix_f32", perLane([](float a, float b, float c) { return std::fma(a, b, c); }), std::nullopt);
    defineMixed("v_fma_mixlo_f16", toHalf, false);
    defineMixed("v_fma_mixhi_f16", toHalf, true);
}

} // namespace simulator
