// Products of 16 x 16 matrices that a warp holds, with sums in float.
#pragma once

#include "amd_and_plain.h"
#include "nvidia.h"

namespace __oro::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

template <class Use, int Rows, int Columns, int Depth, class T, class Layout = void>
struct fragment {
    static_assert(Rows == 16 && Columns == 16 && Depth == 16, "wmma::fragment has only the shape 16 x 16 x 16");
    static_assert(kIsSame<Use, accumulator> ? kIsSame<T, float> : kIsOneOf<T, __half, __nv_bfloat16, hip_bfloat16>,
                  "wmma::fragment has factors of half or bfloat16, and sums of float");

    using element_type = T;
    using storage_element_type = T;
    enum { num_elements = kIsSame<Use, accumulator> ? matrices::kSums : matrices::kFactors<T> };
    enum { num_storage_elements = num_elements };

    alignas(4) T x[num_elements];
};

template <class Use, class T, class Layout>
using Fragment = fragment<Use, 16, 16, 16, T, Layout>;

template <class Use, class T, class Layout>
__ORO_DEVICE void fill_fragment(Fragment<Use, T, Layout>& to, const Same<T>& value) {
#pragma unroll
    for (T& element : to.x) element = value;
}

template <class Use, class T, class Layout, class = If<!kIsSame<Layout, void>>>
__ORO_DEVICE void load_matrix_sync(Fragment<Use, T, Layout>& to, const T* from, unsigned stride) {
    if constexpr (kIsSame<Use, accumulator>)
        matrices::loadSums(to.x, from, stride, kIsSame<Layout, row_major>);
    else
        matrices::loadFactors<kIsSame<Use, matrix_a>, kIsSame<Layout, row_major>>(to.x, from, stride);
}

template <class Layout>
__ORO_DEVICE void load_matrix_sync(Fragment<accumulator, float, Layout>& to, const float* from, unsigned stride,
                                   layout_t layout) {
    matrices::loadSums(to.x, from, stride, layout == mem_row_major);
}

template <class Layout>
__ORO_DEVICE void store_matrix_sync(float* to, const Fragment<accumulator, float, Layout>& from, unsigned stride,
                                    layout_t layout) {
    matrices::storeSums(to, from.x, stride, layout == mem_row_major);
}

template <class T, class LayoutA, class LayoutB, class Layout>
__ORO_DEVICE void mma_sync(Fragment<accumulator, float, Layout>& result, const Fragment<matrix_a, T, LayoutA>& a,
                           const Fragment<matrix_b, T, LayoutB>& b,
                           const Fragment<accumulator, float, Layout>& addend) {
    result = addend;
    matrices::multiplyAdd<kIsSame<LayoutA, row_major>, kIsSame<LayoutB, row_major>>(result.x, a.x, b.x);
}

} // namespace __oro::wmma
