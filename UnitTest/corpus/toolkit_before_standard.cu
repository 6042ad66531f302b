// targets: nvidia
#include <cub/warp/warp_reduce.cuh>
#include <cuda/atomic>
#include <cuda/std/array>
#include <cuda/std/cmath>

#include "check.h"
#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <hip/hip_bf16.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#include <limits>
#include <tuple>
#include <utility>

KERNEL {
    __shared__ cub::WarpReduce<int>::TempStorage memory[2];
    const int sum = cub::WarpReduce<int>(memory[threadIdx.x / 32]).Sum(1);
    cuda::atomic_ref<int, cuda::thread_scope_device>(out[3]).fetch_add(threadIdx.x % 32 == 0 ? sum : 0);
    cooperative_groups::this_thread_block().sync();
    const auto [a, b] = cuda::std::array<int, 2>{std::min(1, INT_MAX), std::array<int, 1>{2}[0]};
    CHECK(out[3] == 64 && a + b == 3 && float(__hip_bfloat16(2.0F)) == 2);
}
