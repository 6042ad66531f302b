#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "include/group_checks.h"

KERNEL {
    const cg::thread_block block = cg::this_thread_block();
    checkTile<1>(block, out);
    checkTile<8>(block, out);
    checkTile<32>(block, out);
    checkTile<64>(block, out);
    checkTile<4>(cg::tiled_partition<16>(block), out);
    checkMoves<4>(out);
    checkMoves<32>(out);
}
