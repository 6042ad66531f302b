#include "check.h"
#include <cub/cub.cuh>

KERNEL {
    using Sort = cub::BlockRadixSort<int, 64, 2>;
    using Scan = cub::BlockScan<int, 64>;
    __shared__ union {
        Sort::TempStorage sort;
        Scan::TempStorage scan;
    } shared;
    const int t = threadIdx.x;
    int keys[2] = {2 * t * 37 % 128 - 64, (2 * t + 1) * 37 % 128 - 64}, total = 0;
    Sort(shared.sort).Sort(keys);
    CHECK(keys[0] == 2 * t - 64 && keys[1] == 2 * t - 63);
    __syncthreads();
    Scan(shared.scan).InclusiveSum(keys, keys, total);
    CHECK(keys[1] == (t + 1) * (2 * t - 127) && total == -64);
}
