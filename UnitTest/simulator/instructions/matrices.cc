// The matrix instructions that multiply 16 x 16 halves or bfloats, and add floats. AMD does not publish how they round
// their sums, so each is rounded once here.
#include "instructions.h"
#include "operands.h"

#include "../gpu/settings.h"

#include <Orochi/platform/text.h>

namespace simulator {
namespace {

constexpr unsigned kSide = 16;

// A lane has part of the row of A, and of the column of B, that its number modulo 16 names. On gfx11 it has all of it.
double factorAt(const Wave& wave, unsigned first, unsigned line, unsigned k, bool isBfloat) {
    const unsigned perLane = target().generation == 11 ? kSide : kSide * kSide / wave.lanes, item = k % perLane;
    const u32 bits = wave.v[first + item / 2][k / perLane * kSide + line] >> 16 * (item % 2);
    if (flushesProducts()) return isBfloat ? flushed(bfloatValue(bits)) : flushed(Half(halfValue(bits))).value;
    return isBfloat ? bfloatValue(bits) : halfValue(bits);
}

Handler bindMatrixProduct(Instruction& i) {
    i.requireOperands(4);
    const Operand addend = resolved(i.operands[3], kType<float>);
    return [=, to = plainRegister(i.operands[0]), a = plainRegister(i.operands[1]), b = plainRegister(i.operands[2]),
            isBfloat = orochi::contains(i.name, "bf16")](Wave& wave) {
        if (wave.lanes != target().waveSize) throw Stop{"this instruction is not known for this size of wave"};
        if (wave.exec() != lowBits(wave.lanes)) throw Stop{"a matrix instruction needs all the lanes of its wave"};
        const unsigned groups = wave.lanes / kSide, registers = kSide / groups;
        Register sums[kSide / 2];
        for (unsigned r = 0; r < registers; ++r) {
            for (unsigned l = 0; l < wave.lanes; ++l) {
                const unsigned row = target().generation == 11 ? r * groups + l / kSide : l / kSide * registers + r;
                const auto start = bitCast<float>(addend.kind == Operand::Vector ? wave.v[addend.index + r][l]
                                                                                 : u32(readScalar(wave, addend)));
                double sum = flushesProducts() ? flushed(start) : start;
                for (unsigned k = 0; k < kSide; ++k)
                    sum += factorAt(wave, a, row, k, isBfloat) * factorAt(wave, b, l % kSide, k, isBfloat);
                sums[r][l] = bitCast<u32>(flushesProducts() ? flushed(float(sum)) : float(sum));
            }
        }
        std::copy_n(sums, registers, &wave.v[to]);
    };
}

} // namespace

void defineMatrices() {
    define("v_wmma_f32_16x16x16_f16 v_wmma_f32_16x16x16_bf16 v_mfma_f32_16x16x16f16 v_mfma_f32_16x16x16bf16_1k "
           "v_mfma_f32_16x16x16_f16 v_mfma_f32_16x16x16_bf16",
           bindMatrixProduct);
}

} // namespace simulator
