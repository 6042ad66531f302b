// targets: nvidia
#include "check.h"
#include <algorithm>
#include <array>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cuda_fp16.h>
#include <limits>
#include <tuple>
#include <type_traits>

#include <cub/block/block_scan.cuh>
#include <cuda/std/cmath>
#include <cuda/std/limits>
#include <cuda/std/tuple>

KERNEL {
    using Scan = cub::BlockScan<uint64_t, 64>;
    __shared__ Scan::TempStorage memory;
    std::uint64_t sum = 0;
    Scan(memory).ExclusiveSum(uint64_t(2), sum);
    const auto [a, b] = cuda::std::make_tuple(std::sqrt(4), cuda::std::sqrt(9.0F));
    CHECK(sum == 2 * threadIdx.x && a + b == 5 &&
          cuda::std::numeric_limits<int>::max() == std::numeric_limits<int>::max());
    CHECK(__half2float(__shfl_xor(__float2half(1), 1)) == 1);
}
