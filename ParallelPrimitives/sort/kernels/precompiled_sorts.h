// The kernels that RadixSortKernels.h defines, all for 32-bit keys. Their shapes suit every GPU.
#pragma once

// The symbol, which has the revision in it; the algorithm; items a thread; whether it tracks source indices and has
// values.
#define ORO_PRECOMPILED_SORTS(row)                                                                                     \
    row(oro_sort_small_keys_r5, sortSmall, 8, false, false) row(oro_sort_small_bits_r5, sortSmall, 8, true, false)     \
        row(oro_sort_small_pairs_r5, sortSmall, 8, true, true) row(oro_sort_plan_r5, planSort, 16, false, false)       \
            row(oro_sort_keys_r5, sort, 19, false, false) row(oro_sort_bits_r5, sort, 15, true, false)                 \
                row(oro_sort_pairs_r5, sort, 15, true, true)

namespace oro::primitives {

constexpr unsigned kPrecompiledThreads = 256, kPrecompiledBlocksPerUnit = 2, kPrecompiledLookBack = 4;

} // namespace oro::primitives
