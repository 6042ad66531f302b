#pragma once

// One warp multiplies two 16 x 16 matrices of halves. A is by rows, B by columns, and C by rows.
constexpr const char* kMatrixSource = R"(
#include <mma.h>
using namespace nvcuda;

extern "C" __global__ void multiply(const unsigned short* a, const unsigned short* b, float* c) {
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
    wmma::fill_fragment(sum, 0.0f);
    wmma::load_matrix_sync(left, (const half*)a, 16);
    wmma::load_matrix_sync(right, (const half*)b, 16);
    wmma::mma_sync(sum, left, right, sum);
    wmma::store_matrix_sync(c, sum, 16, wmma::mem_row_major);
})";
