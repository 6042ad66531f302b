// The merge of two sorted inputs, and the operations on sets that follow from it.
#pragma once

#include "streaming.h"

#include <Orochi/device/libraries/cub/merge_sort.h>

namespace __oro {
inline namespace __ORO_DIALECT {

/// Two inputs, whose items are numbered as if the second followed the first.
template <class Left, class Right, class Order>
struct Merging {
    using Key = ItemOf<Left>;
    static_assert(sizeof(Key) <= 176, "the key of a merge may have up to 176 bytes");
    static constexpr int kItems = sizeof(Key) <= 4 ? 11 : sizeof(Key) <= 16 ? 7 : sizeof(Key) <= 48 ? 3 : 1;
    static constexpr int kTile = kItems * kBlockThreads;

    Left left;
    Index leftCount;
    Right right;
    Index rightCount;
    Order order;

    __ORO_ANYWHERE Index count() const { return leftCount + rightCount; }
    __ORO_DEVICE Key operator[](Index i) { return i < leftCount ? Key(left[i]) : Key(right[i - leftCount]); }
    __ORO_DEVICE bool operator()(Key a, Key b) { return order(a, b); }
};

template <class Left, class Right, class Order>
Merging(Left, Index, Right, Index, Order) -> Merging<Left, Right, Order>;

template <class Inputs, class Write>
__global__ void __launch_bounds__(kBlockThreads) mergeKernel(Inputs in, const Index* splits, Write write) {
    constexpr int kTile = Inputs::kTile;
    __shared__ Slots<typename Inputs::Key, kTile> keys;
    __shared__ unsigned short sources[kTile];
    for (Index tile = blockIdx.x; tile * kTile < in.count(); tile += gridDim.x) {
        const Index first = tile * kTile, leftFirst = splits[tile];
        const int end = int(min(in.count() - first, Index{kTile}));
        const int middle = int(min(max(splits[tile + 1] - leftFirst, Index{0}), Index{end}));
        const auto numberOf = [&](int i) {
            return i < middle ? leftFirst + i : in.leftCount + first - leftFirst + i - middle;
        };
#pragma unroll
        for (int i = threadIdx.x; i < kTile; i += kBlockThreads)
            if (i < end) new (&keys[i]) typename Inputs::Key(in[numberOf(i)]);
        __syncthreads();
        const int own = min(int(threadIdx.x) * Inputs::kItems, end);
        int left = mergePath(&keys[0], middle, &keys[0] + middle, end - middle, own, in), right = middle + own - left;
#pragma unroll
        for (int i = own; i < own + Inputs::kItems; ++i)
            if (i < end) sources[i] = right < end && (left >= middle || in(keys[right], keys[left])) ? right++ : left++;
        __syncthreads();
#pragma unroll
        for (int i = threadIdx.x; i < kTile; i += kBlockThreads)
            if (i < end) write(first + i, keys[sources[i]], numberOf(sources[i]));
        __syncthreads();
    }
}

/// Calls `write(position, key, number)` for each item of the stable merge.
template <class Inputs, class Write>
void merge(Work& work, Inputs in, Write write) {
    const Index tiles = (in.count() + Inputs::kTile - 1) / Inputs::kTile;
    Index* const splits = work.take<Index>(tiles + 1);
    work.forEach(tiles + 1, [=] __device__(Index tile) mutable {
        splits[tile] =
            mergePath(in.left, in.leftCount, in.right, in.rightCount, min(tile * Inputs::kTile, in.count()), in);
    });
    work.launch(mergeKernel<Inputs, Write>, tiles, in, splits, write);
}

/// A `write` for merge and combineSets.
template <class Out>
auto writingKeys(Out out) {
    return [out] __device__(Index i, const auto& key, Index) mutable { out[i] = key; };
}

template <class KeysOut, class Left, class Right, class Out>
auto writingPairs(KeysOut keysOut, Left left, Index leftCount, Right right, Out out) {
    return [=] __device__(Index i, const auto& key, Index number) mutable {
        keysOut[i] = key;
        if (number < leftCount)
            out[i] = ItemOf<Left>(left[number]);
        else
            out[i] = ItemOf<Right>(right[number - leftCount]);
    };
}

/// Which items an operation on sets keeps. The nth of some equal items is matched if the other input has an nth
/// too.
struct SetOperation {
    bool keepsMatchedLeft, keepsUnmatchedLeft, keepsUnmatchedRight;
};

/// How many items before this one, from `first` on, equal it. The time grows with the logarithm of that number.
template <class Inputs>
__ORO_DEVICE Index equalsBefore(Inputs& in, Index first, Index number) {
    const auto key = in[number];
    Index known = 0, step = 1;
    const auto reaches = [&] { return number - known - step >= first && !in(in[number - known - step], key); };
    for (; reaches(); step *= 2) known += step;
    while ((step /= 2) != 0)
        if (reaches()) known += step;
    return known;
}

template <class Inputs, class Write>
const uint64_t* combineSets(Work& work, Inputs in, SetOperation operation, Write write) {
    Index* const numbers = work.take<Index>(in.count());
    merge(work, in, [numbers] __device__(Index i, const auto&, Index number) { numbers[i] = number; });
    // An item's position in the merge tells how many of the other input come before it.
    const auto isKept = [=] __device__(Index position) mutable {
        const Index number = numbers[position];
        if (number < in.leftCount) {
            const Index partner = in.leftCount + position - number + equalsBefore(in, 0, number);
            const bool isMatched = partner < in.count() && !in(in[number], in[partner]);
            return isMatched ? operation.keepsMatchedLeft : operation.keepsUnmatchedLeft;
        }
        if (!operation.keepsUnmatchedRight) return false;
        const Index partner = position - (number - in.leftCount) - 1 - equalsBefore(in, in.leftCount, number);
        return partner < 0 || in(in[partner], in[number]);
    };
    return selectIndices(work, in.count(), isKept, [=] __device__(Index i, Index position) mutable {
        write(i, in[numbers[position]], numbers[position]);
    });
}
} // namespace __ORO_DIALECT
} // namespace __oro
