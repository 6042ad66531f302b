// Instructions that depend on a lane's number, or move values between lanes or registers.
#include "instructions.h"
#include "vector.h"

#include "../gpu/settings.h"

#include <Orochi/platform/text.h>

namespace simulator {
namespace {

bool hasLane(u64 mask, unsigned lane) { return (mask >> lane & 1) != 0; }

void defineSingleLanes() {
    define("v_readfirstlane_b32", [](Instruction& i) -> Handler {
        i.requireOperands(2);
        return [to = plainRegister(i.operands[0], Operand::Scalar), from = plainRegister(i.operands[1])](Wave& wave) {
            wave.setScalar(to, wave.v[from][size_t(std::max(trailingZeros(wave.exec()), 0))], false);
        };
    });
    define("v_readlane_b32", [](Instruction& i) -> Handler {
        i.requireOperands(3);
        return [to = plainRegister(i.operands[0], Operand::Scalar), from = plainRegister(i.operands[1]),
                lane = scalarSource(i.operands[2], kType<u32>)](Wave& wave) {
            wave.setScalar(to, wave.v[from][readScalar(wave, lane) % wave.lanes], false);
        };
    });
    define("v_writelane_b32", [](Instruction& i) -> Handler {
        i.requireOperands(3);
        return [to = plainRegister(i.operands[0]), from = scalarSource(i.operands[1], kType<u32>),
                lane = scalarSource(i.operands[2], kType<u32>)](Wave& wave) {
            wave.v[to][readScalar(wave, lane) % wave.lanes] = u32(readScalar(wave, from));
        };
    });
    for (const unsigned first : {0U, 32U})
        vector(first == 0 ? "v_mbcnt_lo_u32_b32" : "v_mbcnt_hi_u32_b32", [first](u32 mask, u32 sum, LaneId lane) {
            return sum + u32(__builtin_popcount(u32(mask & lowBits(lane.value) >> first)));
        });
}

void defineRegisterMoves() {
    define("v_swap_b32", [](Instruction& i) -> Handler {
        i.requireOperands(2);
        return [a = plainRegister(i.operands[0]), b = plainRegister(i.operands[1])](Wave& wave) {
            forLanes(wave.exec(), [&](unsigned l) { std::swap(wave.v[a][l], wave.v[b][l]); });
        };
    });
    for (const auto& [name, operands] : {std::pair("v_movrels_b32", 1U), {"v_movreld_b32", 8U}, {"v_movrelsd_b32", 9U}})
        define(name, [indexed = operands](Instruction& i) -> Handler {
            return [indexed, move = bindVector(i, perLane([](u32 a) { return a; }))](Wave& wave) {
                wave.indexedOperands = indexed;
                move(wave);
                wave.indexedOperands = 0;
            };
        });
}

enum class Inactive { ReadsZero, IsRead, KeepsOld };

/// Each active lane takes the source of the lane that `laneOf(wave, lane)` names.
template <class LaneOf>
Handler bindGather(const Instruction& i, size_t source, Inactive inactive, LaneOf laneOf) {
    return [=, to = plainRegister(i.operands.at(0)), from = plainRegister(i.operands.at(source))](Wave& wave) {
        const Register before = wave.v[from];
        const u64 exec = wave.exec();
        forLanes(exec, [&](unsigned l) {
            const unsigned other = laneOf(wave, l);
            if (inactive == Inactive::IsRead || hasLane(exec, other))
                wave.v[to][l] = before[other];
            else if (inactive == Inactive::ReadsZero)
                wave.v[to][l] = 0;
        });
    };
}

// Four bits for each lane of a row choose a lane of the same row, or of the row beside it.
Handler bindRowPermutation(Instruction& i) {
    const bool isPerLane = orochi::contains(i.name, "_var");
    i.requireOperands(isPerLane ? 3 : 4);
    std::vector<unsigned> flags = i.modifiers.takeList("op_sel");
    flags.resize(2);
    const Inactive inactive = flags[0] != 0   ? Inactive::IsRead
                              : flags[1] != 0 ? Inactive::ReadsZero
                                              : Inactive::KeepsOld;
    const unsigned flip = orochi::contains(i.name, "x16") ? 16 : 0;
    if (isPerLane)
        return bindGather(i, 1, inactive, [flip, selector = plainRegister(i.operands[2])](Wave& wave, unsigned l) {
            return ((l & ~15U) ^ flip) + (wave.v[selector][l] & 15);
        });
    const std::array selectors = {scalarSource(i.operands[2], kType<u32>), scalarSource(i.operands[3], kType<u32>)};
    return bindGather(i, 1, inactive, [selectors, flip](Wave& wave, unsigned l) {
        return ((l & ~15U) ^ flip) + unsigned(bitField(readScalar(wave, selectors[l / 8 % 2]), 4 * (l % 8), 4));
    });
}

// On gfx10 and gfx11 a permutation stays within 32 lanes, whatever the wave's size.
auto addressedLane(Instruction& i) {
    i.requireOperands(3);
    const bool staysInHalf = target().generation == 10 || target().generation == 11;
    return [=, address = plainRegister(i.operands[1]), offset = u32(i.modifiers.takeNumber("offset"))](Wave& wave,
                                                                                                       unsigned l) {
        const unsigned wanted = (wave.v[address][l] + offset) / 4;
        return staysInHalf ? (l & 32) | (wanted & 31) : wanted & (wave.lanes - 1);
    };
}

Handler bindScatter(Instruction& i) {
    const auto laneOf = addressedLane(i);
    return [laneOf, to = plainRegister(i.operands[0]), from = plainRegister(i.operands[2])](Wave& wave) {
        Register sent{};
        forLanes(wave.exec(), [&](unsigned l) { sent[laneOf(wave, l)] = wave.v[from][l]; });
        forLanes(wave.exec(), [&](unsigned l) { wave.v[to][l] = sent[l]; });
    };
}

Handler bindSwizzle(Instruction& i) {
    i.modifiers.take("offset"); // its text has several spellings, so the pattern is read from the bits
    const unsigned pattern = i.words[0] & 0xffff;
    if (pattern >= 0xc000) throw Stop{"the rotating and FFT patterns are not known"};
    return bindGather(i, 1, Inactive::ReadsZero, [pattern](Wave&, unsigned l) {
        if ((pattern & 0x8000) != 0) return (l & ~3U) | (pattern >> 2 * (l & 3) & 3);
        return (l & 32) | ((((l & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
    });
}

} // namespace

void defineCrossLane() {
    defineSingleLanes();
    defineRegisterMoves();
    define("v_permlane16_b32 v_permlanex16_b32 v_permlane16_var_b32 v_permlanex16_var_b32", bindRowPermutation);
    define("v_permlane64_b32", [](Instruction& i) -> Handler {
        return [swap = bindGather(i, 1, Inactive::IsRead, [](Wave&, unsigned l) { return l ^ 32; })](Wave& wave) {
            if (wave.lanes == 64) swap(wave);
        };
    });
    define("ds_bpermute_b32", [](Instruction& i) { return bindGather(i, 2, Inactive::ReadsZero, addressedLane(i)); });
    define("ds_bpermute_fi_b32", [](Instruction& i) { return bindGather(i, 2, Inactive::IsRead, addressedLane(i)); });
    define("ds_permute_b32", bindScatter);
    define("ds_swizzle_b32", bindSwizzle);
}

} // namespace simulator
