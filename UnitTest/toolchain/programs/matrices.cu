// wmma in each layout. In the second block only one warp of a wave of 64 takes part.
#include "checking.h"

#include <cuda_bf16.h>
#include <mma.h>

using namespace nvcuda;

constexpr int kStride = 24;

__host__ __device__ float small(int i) { return float(scrambled(i) % 7 - 3); }

template <class T, class LayoutA, class LayoutB>
__global__ void multiply(const T* factors, float* sums, wmma::layout_t layout) {
    const int warp = blockIdx.x * 2 + threadIdx.x / 32;
    if (warp == 2) return;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, T, LayoutA> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, T, LayoutB> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> c;
    wmma::load_matrix_sync(a, factors + warp * 16, kStride);
    wmma::load_matrix_sync(b, factors + warp * 32, kStride);
    wmma::load_matrix_sync(c, sums + warp * 256, 16, layout);
    wmma::mma_sync(c, a, b, c);
    for (int i = 0; i < c.num_elements; ++i) c.x[i] *= 2;
    wmma::store_matrix_sync(sums + warp * 256, c, 16, layout);
}

template <class T, class LayoutA, class LayoutB>
void check(wmma::layout_t layout) {
    float* const sums = upload(made<float>(1024, small));
    multiply<T, LayoutA, LayoutB><<<2, 64>>>(upload(made<T>(512, small)), sums, layout);
    const auto place = [](bool isByRows, int row, int column) {
        return isByRows ? row * kStride + column : column * kStride + row;
    };
    CHECK(download(sums, 1024) == made<float>(1024, [&](int i) {
              const int warp = i / 256, major = i / 16 % 16, minor = i % 16;
              const int row = layout == wmma::mem_row_major ? major : minor, column = major + minor - row;
              float sum = small(i);
              for (int k = 0; k < 16; ++k)
                  sum += small(warp * 16 + place(std::is_same_v<LayoutA, wmma::row_major>, row, k)) *
                         small(warp * 32 + place(std::is_same_v<LayoutB, wmma::row_major>, k, column));
              return warp == 2 ? small(i) : 2 * sum;
          }));
}

int main() {
    check<half, wmma::row_major, wmma::col_major>(wmma::mem_row_major);
    check<half, wmma::col_major, wmma::row_major>(wmma::mem_col_major);
    check<__nv_bfloat16, wmma::row_major, wmma::row_major>(wmma::mem_col_major);
    check<__nv_bfloat16, wmma::col_major, wmma::col_major>(wmma::mem_row_major);
    return finish();
}
