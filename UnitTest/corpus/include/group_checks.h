#pragma once

#include "../check.h"

namespace cg = cooperative_groups;

struct Span {
    short first, last;
    double weight;
};

template <unsigned Size, class Parent>
__device__ void checkTile(const Parent& parent, int* out) {
    const cg::thread_block_tile<Size> tile = cg::tiled_partition<Size>(parent);
    const int rank = tile.thread_rank(), own = threadIdx.x, first = own - rank, size = Size;
    CHECK(rank == own % size && tile.size() == Size && tile.meta_group_size() == parent.size() / Size);
    CHECK(tile.meta_group_rank() == parent.thread_rank() / Size);
    CHECK(tile.shfl(own, size - 1) == first + size - 1);
    CHECK(tile.any(rank == 0));
    CHECK(tile.all(rank == 0) == (size == 1));
    CHECK(cg::reduce(tile, own, cg::plus<int>()) == first * size + size * (size - 1) / 2);
    CHECK(cg::reduce(tile, float(own), cg::greater<float>()) == first + size - 1);
    CHECK(cg::inclusive_scan(tile, 2) == 2 * rank + 2);
    CHECK(cg::exclusive_scan(tile, 1.0) == rank);
    tile.sync();
}

template <unsigned Size>
__device__ void checkMoves(int* out) {
    const auto tile = cg::tiled_partition<Size>(cg::this_thread_block());
    const unsigned rank = tile.thread_rank(), own = threadIdx.x;
    CHECK(tile.shfl_down(own, 2) == (rank + 2 < Size ? own + 2 : own));
    CHECK(tile.shfl_up(own, 1) == (rank != 0 ? own - 1 : own));
    CHECK(tile.shfl_xor(Span{1, short(own), own * 0.5}, Size / 2).weight == (own ^ Size / 2) * 0.5);
    CHECK(tile.ballot(rank == Size - 1) == 1ULL << (Size - 1));
    CHECK(tile.match_any(own / 2) == 3ULL << (rank & ~1U));
}
