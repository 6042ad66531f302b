// CUB's block and warp layers, in blocks of several shapes.
#include "checking.h"

#include <cub/block/block_shuffle.cuh>
#include <cub/cub.cuh>

/// Joins neighbouring stretches, and does not commute.
struct Span {
    int first, end;
};
struct Join {
    __device__ Span operator()(Span a, Span b) const { return {a.first, a.end == b.first ? b.end : -1}; }
};
struct Differ {
    __device__ bool operator()(int a, int b) const { return a != b; }
};
struct Subtract {
    __device__ int operator()(int a, int b) const { return a - b; }
};
struct ByTens {
    __device__ bool operator()(int a, int b) const { return a / 10 < b / 10; }
};
struct Carry {
    int sum;
    __device__ int operator()(int total) { return (sum += total) - total; }
};

template <class Collective>
__device__ Collective fresh() {
    __shared__ typename Collective::TempStorage storage;
    __syncthreads();
    return Collective(storage);
}

template <int X, int Y>
__global__ void combine() {
    constexpr int kThreads = X * Y;
    const int t = threadIdx.x + X * threadIdx.y;
    using Spans = cub::BlockReduce<Span, X, cub::BLOCK_REDUCE_RAKING, Y>;
    const Span all = fresh<Spans>().Reduce(Span{t, t + 1}, Join());
    const Span some = fresh<Spans>().Reduce(Span{t, t + 1}, Join(), kThreads / 2 + 1);
    int two[2] = {t, 1}, total = 0;
    const int sum = fresh<cub::BlockReduce<int, X, cub::BLOCK_REDUCE_WARP_REDUCTIONS, Y>>().Sum(two);
    if (t == 0) CHECK(all.end == kThreads && some.end == kThreads / 2 + 1 && sum == kThreads * (kThreads + 1) / 2);

    using Scan = cub::BlockScan<Span, X, cub::BLOCK_SCAN_RAKING, Y>;
    Span spans[2] = {{2 * t, 2 * t + 1}, {2 * t + 1, 2 * t + 2}}, before, whole;
    fresh<Scan>().InclusiveScan(spans, spans, Join(), whole);
    CHECK(spans[0].first == 0 && spans[0].end == 2 * t + 1 && spans[1].end == 2 * t + 2 && whole.end == 2 * kThreads);
    fresh<Scan>().ExclusiveScan(Span{t, t + 1}, before, Span{-5, 0}, Join(), whole);
    CHECK(before.first == -5 && before.end == t && whole.first == 0 && whole.end == kThreads);
    using Sums = cub::BlockScan<int, X, cub::BLOCK_SCAN_WARP_SCANS, Y>;
    Carry carry = {7};
    for (int round = 0; round < 2; ++round) {
        fresh<Sums>().ExclusiveSum(2, total, carry);
        CHECK(total == 7 + 2 * (round * kThreads + t));
    }
}

template <int Lanes>
__global__ void inWarps() {
    const int lane = Lanes == 5 ? threadIdx.x : threadIdx.x % Lanes;
    __shared__ typename cub::WarpReduce<Span, Lanes>::TempStorage spans[64];
    __shared__ typename cub::WarpReduce<int, Lanes>::TempStorage sums[64];
    __shared__ typename cub::WarpScan<int, Lanes>::TempStorage scans[64];
    const int own = threadIdx.x / Lanes;
    const Span all = cub::WarpReduce<Span, Lanes>(spans[own]).Reduce(Span{lane, lane + 1}, Join());
    const int some = cub::WarpReduce<int, Lanes>(sums[own]).Sum(1, 3);
    if (lane == 0) CHECK(all.end == Lanes && some == 3);
    __syncthreads();
    const int segment = cub::WarpReduce<int, Lanes>(sums[own]).HeadSegmentedSum(1, lane % 3 == 0);
    if (lane % 3 == 0) CHECK(segment == min(3, Lanes - lane));
    int before = 0, total = 0;
    cub::WarpScan<int, Lanes>(scans[own]).ExclusiveSum(2, before, total);
    CHECK(before == 2 * lane && total == 2 * Lanes);
}

template <int Threads, int Items, cub::BlockLoadAlgorithm Load, cub::BlockStoreAlgorithm Store>
__global__ void move(const int* in, int* out, int valid) {
    int items[Items];
    fresh<cub::BlockLoad<int, Threads, Items, Load>>().Load(in, items);
    for (int i = 0; i < Items; ++i) CHECK(items[i] == scrambled(threadIdx.x * Items + i));
    fresh<cub::BlockLoad<int, Threads, Items, Load>>().Load(in, items, valid, -1);
    for (int i = 0, at = threadIdx.x * Items; i < Items; ++i, ++at)
        CHECK(items[i] == (at < valid ? scrambled(at) : -1));
    fresh<cub::BlockStore<int, Threads, Items, Store>>().Store(out, items, valid - 1);
}

template <int Threads, int Items, int Algorithm>
void tryMoving() {
    constexpr int kValid = Threads * Items - 9;
    int* const out = room<int>(Threads * Items);
    move<Threads, Items, cub::BlockLoadAlgorithm(Algorithm), cub::BlockStoreAlgorithm(Algorithm)>
        <<<1, Threads>>>(upload(made<int>(Threads * Items, scrambled)), out, kValid);
    CHECK(holds(out, made<int>(Threads * Items, [](int i) { return i < kValid - 1 ? scrambled(i) : 0; })));
}

__host__ __device__ float withBothZeros(int i) { return (scrambled(i) % 41 - 20) * (i % 2 == 0 ? 0.5F : -0.5F); }

template <int Threads, int Items>
__global__ void sort(int* byRadix, int* byMerges) {
    float keys[Items];
    int places[Items], numbers[Items];
    const int first = threadIdx.x * Items;
    for (int i = 0; i < Items; ++i) keys[i] = withBothZeros(places[i] = first + i);
    fresh<cub::BlockRadixSort<float, Threads, Items, int>>().SortDescendingBlockedToStriped(keys, places);
    cub::StoreDirectStriped<Threads>(threadIdx.x, byRadix, places);
    for (int i = 0; i < Items; ++i) numbers[i] = scrambled(places[i] = first + i);
    if constexpr (Threads == 64)
        fresh<cub::BlockMergeSort<int, 64, Items, int>>().StableSort(numbers, places, ByTens());
    if constexpr (Threads != 64) fresh<cub::BlockRadixSort<int, Threads, Items, int>>().Sort(numbers, places, 2, 7);
    cub::StoreDirectBlocked(threadIdx.x, byMerges, places);
}

template <int Threads, int Items>
void trySorting() {
    auto first = made<int>(Threads * Items, [](int i) { return i; }), second = first;
    int *const a = upload(first), *const b = upload(first);
    sort<Threads, Items><<<1, Threads>>>(a, b);
    const auto keyOf = [](int i) { return Threads == 64 ? scrambled(i) / 10 : scrambled(i) / 4 % 32; };
    std::stable_sort(first.begin(), first.end(), [](int i, int j) { return withBothZeros(i) > withBothZeros(j); });
    std::stable_sort(second.begin(), second.end(), [&](int i, int j) { return keyOf(i) < keyOf(j); });
    CHECK(holds(a, first));
    CHECK(holds(b, second));
}

__global__ void meetNeighbours() {
    const int t = threadIdx.x;
    int items[3], heads[3], tails[3], ranks[3];
    for (int i = 0; i < 3; ++i) items[i] = (3 * t + i) / 4;
    fresh<cub::BlockDiscontinuity<int, 64>>().FlagHeadsAndTails(heads, 0, tails, items, Differ());
    for (int i = 0, at = 3 * t; i < 3; ++i, ++at)
        CHECK(heads[i] == (at % 4 == 0 && at != 0) && tails[i] == (at % 4 == 3));
    __shared__ unsigned bins[48];
    fresh<cub::BlockHistogram<int, 64, 3, 48>>().Histogram(items, bins);
    __syncthreads();
    CHECK(bins[t % 48] == 4);
    fresh<cub::BlockAdjacentDifference<int, 64>>().SubtractLeft(items, items, Subtract(), -1);
    for (int i = 0; i < 3; ++i) CHECK(items[i] == ((3 * t + i) % 4 == 0));
    for (int i = 0; i < 3; ++i) ranks[i] = 191 - (items[i] = 3 * t + i);
    fresh<cub::BlockExchange<int, 64, 3, true>>().ScatterToStriped(items, items, ranks);
    for (int i = 0; i < 3; ++i) CHECK(items[i] == 191 - (64 * i + t));
    int next = -1;
    fresh<cub::BlockShuffle<int, 64>>().Rotate(t, next, 5);
    CHECK(next == (t + 5) % 64);
}

int main() {
    combine<64, 1><<<1, 64>>>();
    combine<10, 7><<<1, dim3(10, 7)>>>();
    combine<32, 10><<<1, dim3(32, 10)>>>();
    inWarps<32><<<1, 64>>>();
    inWarps<8><<<1, 64>>>();
    inWarps<5><<<1, 5>>>();
    tryMoving<64, 4, cub::BLOCK_LOAD_VECTORIZE>();
    tryMoving<50, 8, cub::BLOCK_LOAD_TRANSPOSE>();
    tryMoving<96, 3, cub::BLOCK_LOAD_WARP_TRANSPOSE>();
    tryMoving<96, 8, cub::BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED>();
    trySorting<64, 5>();
    trySorting<70, 2>();
    meetNeighbours<<<1, 64>>>();
    return finish();
}
