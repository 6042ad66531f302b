#include "check.h"
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;
__device__ int table[5] = {1, 2, 3, 4, 5};

KERNEL {
    const auto block = cg::this_thread_block();
    const auto tile = cg::tiled_partition<32>(block);
    const int lane = tile.thread_rank();
    if (lane % 3 == 0) {
        const cg::coalesced_group active = cg::coalesced_threads();
        int first = 0;
        if (active.thread_rank() == 0) first = atomicAdd(out + 3, int(active.size()));
        atomicAdd(out + 8 + active.shfl(first, 0) + active.thread_rank(), 1);
    }
    block.sync();
    CHECK(out[3] == 22 && out[8 + threadIdx.x] == (threadIdx.x < 22));

    const cg::coalesced_group same = cg::labeled_partition(tile, lane % 3);
    CHECK(same.size() == (lane % 3 == 2 ? 10 : 11) && same.thread_rank() == lane / 3);
    CHECK(same.shfl(lane, 4) == 12 + lane % 3);
    CHECK(same.ballot(lane < 9) == 7);
    CHECK(cg::reduce(same, 1.0F, cg::plus<float>()) == same.size());
    CHECK(cg::exclusive_scan(same, 2) == lane / 3 * 2);
    const cg::coalesced_group side = cg::binary_partition(tile, lane >= 20);
    CHECK(cg::reduce(side, lane, cg::less<int>()) == (lane >= 20 ? 20 : 0));
    CHECK(cg::invoke_one_broadcast(tile, [] { return 9; }) == 9);

    __shared__ int copy[5];
    cg::memcpy_async(block, copy, table, sizeof copy);
    cg::wait(block);
    CHECK(copy[lane % 5] == lane % 5 + 1);
}
