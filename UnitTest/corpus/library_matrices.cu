#include "check.h"
#include <cuda_fp16.h>
#include <mma.h>

using namespace nvcuda;

KERNEL {
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> c;
    wmma::fill_fragment(a, __float2half(1));
    wmma::fill_fragment(b, __float2half(2));
    wmma::fill_fragment(c, 0.0F);
    wmma::mma_sync(c, a, b, c);
    CHECK(c.x[0] == 32);
}
