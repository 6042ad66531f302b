#pragma once

// One wave multiplies two 16 x 16 matrices of halves on the matrix cores. A is by rows, B by columns, C by rows.
constexpr const char* kMatrixSource = R"(
#include <OrochiDevice.h>

extern "C" __global__ void multiply(const unsigned short* a, const unsigned short* b, float* c) {
    const unsigned lane = oro::laneIndex();
#ifdef ORO_TARGET_AMD // RDNA 3: a lane holds a whole row of A and column of B
    using Halves = _Float16 __attribute__((ext_vector_type(16)));
    using Floats = float __attribute__((ext_vector_type(8)));
    const Floats sum = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(((const Halves*)a)[lane % 16], ((const Halves*)b)[lane % 16], Floats{});
    for (unsigned i = 0; i < 8; ++i) c[(2 * i + lane / 16) * 16 + lane % 16] = sum[i];
#else // sm_80 and later: four lanes share a row, and each instruction gives eight columns
    const unsigned row = lane / 4, pair = lane % 4;
    const unsigned* left = (const unsigned*)a + row * 8 + pair;
    for (unsigned half = 0; half < 2; ++half) {
        const unsigned* right = (const unsigned*)b + (half * 8 + row) * 8 + pair;
        float* sum = c + row * 16 + half * 8 + pair * 2;
        asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%10, %10, %10, %10};"
            : "=f"(sum[0]), "=f"(sum[1]), "=f"(sum[128]), "=f"(sum[129])
            : "r"(left[0]), "r"(left[64]), "r"(left[4]), "r"(left[68]), "r"(right[0]), "r"(right[4]), "f"(0.0f));
    }
#endif
})";
