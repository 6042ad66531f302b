#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>

#include "include/group_checks.h"

using namespace cooperative_groups;

__device__ unsigned sumOf(thread_group group, unsigned* shared, unsigned value) {
    const unsigned rank = group.thread_rank();
    for (unsigned distance = group.size() / 2; distance != 0; distance /= 2) {
        shared[rank] = value;
        group.sync();
        if (rank < distance) value += shared[rank + distance];
        group.sync();
    }
    return value;
}

KERNEL {
    __shared__ unsigned shared[64];
    thread_block block = this_thread_block();
    const unsigned own = block.thread_rank();
    CHECK(sumOf(block, shared, own) == 2016 || own != 0);
    CHECK(sumOf(tiled_partition<64>(block), shared, 1) == 64 || own != 0);
    CHECK(sumOf(tiled_partition<16>(block), shared + (own & 48), 1) == 16 || own % 16 != 0);
    CHECK(sumOf(tiled_partition(block, 8), shared + (own & 56), own) == 8 * own + 28 || own % 8 != 0);
    CHECK(this_grid().size() == 64 && this_grid().thread_rank() == own && block.group_dim().x == 64);
    checkMoves<64>(out);
}
