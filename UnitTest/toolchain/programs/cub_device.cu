// CUB's device-wide algorithms.
#include "checking.h"

#include <cub/cub.cuh>

#define TWICE(function, ...)                                                                                           \
    do {                                                                                                               \
        size_t bytes = 0;                                                                                              \
        void* storage = nullptr;                                                                                       \
        CHECK(function(storage, bytes, __VA_ARGS__) == cudaSuccess);                                                   \
        CHECK(allocator.DeviceAllocate(&storage, bytes) == cudaSuccess);                                               \
        CHECK(function(storage, bytes, __VA_ARGS__) == cudaSuccess);                                                   \
        CHECK(allocator.DeviceFree(storage) == cudaSuccess);                                                           \
    } while (false)

constexpr int kCount = 9001;
cub::CachingDeviceAllocator allocator(true);
using Ints = std::vector<int>;

struct IsOdd {
    __host__ __device__ bool operator()(int x) const { return x % 2 != 0; }
};

const auto itself = [](int i) { return i; };

// The two zeros are equal, so they keep their order.
void sortFloats() {
    const auto keys = made<float>(kCount, [](int i) { return (scrambled(i) % 9 - 4) * (i % 3 == 0 ? -1.0F : 1.0F); });
    const auto orderIn = [&](const Ints& begins, const Ints& ends) {
        Ints order(kCount);
        for (size_t i = 0; i < begins.size(); ++i) {
            std::iota(order.begin() + begins[i], order.begin() + ends[i], begins[i]);
            std::stable_sort(order.begin() + begins[i], order.begin() + ends[i],
                             [&](int a, int b) { return keys[a] > keys[b]; });
        }
        return order;
    };
    for (const int count : {kCount, 300}) {
        cub::DoubleBuffer<float> sorted(upload(keys), room<float>(kCount));
        cub::DoubleBuffer<int> places(upload(made<int>(count, itself)), room<int>(kCount));
        TWICE(cub::DeviceRadixSort::SortPairsDescending, sorted, places, count);
        const Ints order = orderIn({0}, {count});
        CHECK(holds(places.Current(), Ints(order.begin(), order.begin() + count)));
        CHECK(holds(sorted.Current(), made<float>(count, [&](int i) { return keys[order[i]]; })));
    }
    const Ints offsets = {0, 5, 5, 700, kCount}, begins = {4000, 10, 50}, ends = {4900, 40, 50};
    int *const bounds = upload(offsets), *out = room<int>(kCount), *const values = upload(made<int>(kCount, itself));
    float *const in = upload(keys), *const sorted = room<float>(kCount);
    TWICE(cub::DeviceSegmentedRadixSort::SortPairsDescending, in, sorted, values, out, kCount, 4, bounds, bounds + 1);
    CHECK(holds(out, orderIn({0, 5, 700}, {5, 700, kCount})));
    out = room<int>(kCount);
    int *const starts = upload(begins), *const stops = upload(ends);
    TWICE(cub::DeviceSegmentedRadixSort::SortPairsDescending, in, sorted, values, out, kCount, 3, starts, stops);
    CHECK(holds(out, orderIn(begins, ends)));
}

void combine(const Ints& numbers, int* in, int* out) {
    long long* const wide = room<long long>(1);
    TWICE(cub::DeviceReduce::Sum, upload(Ints(3, 1 << 30)), wide, 3);
    CHECK(holds(wide, {3LL << 30}));
    const auto most = std::max_element(numbers.begin(), numbers.end());
    TWICE(cub::DeviceReduce::ArgMax, in, out, wide, kCount);
    CHECK(holds(out, {*most}) && holds(wide, {static_cast<long long>(most - numbers.begin())}));
    int* const bounds = upload(Ints{0, 3, 3, kCount});
    TWICE(cub::DeviceSegmentedReduce::Sum, in, out, 3, bounds, bounds + 1);
    CHECK(holds(out, {numbers[1] + numbers[2], 0, std::accumulate(numbers.begin() + 3, numbers.end(), 0)}));
    Ints expected(kCount);
    std::exclusive_scan(numbers.begin(), numbers.end(), expected.begin(), 0);
    int* const copy = upload(numbers);
    TWICE(cub::DeviceScan::ExclusiveSum, copy, kCount);
    CHECK(holds(copy, expected));
    std::adjacent_difference(numbers.begin(), numbers.end(), expected.begin());
    TWICE(cub::DeviceAdjacentDifference::SubtractLeftCopy, in, out, kCount);
    CHECK(holds(out, expected));
    expected.assign(10, 0);
    for (const int x : numbers)
        if (x >= 100 && x < 900) ++expected[(x - 100) / 80];
    TWICE(cub::DeviceHistogram::HistogramRange, in, out, 11, upload(made<int>(11, [](int i) { return 100 + 80 * i; })),
          kCount);
    CHECK(holds(out, expected));
}

void select(const Ints& numbers, int* in, int* out) {
    int *const count = room<int>(1), *const lengths = room<int>(kCount);
    Ints expected = numbers;
    const auto middle = std::stable_partition(expected.begin(), expected.end(), IsOdd());
    std::reverse(middle, expected.end());
    TWICE(cub::DevicePartition::Flagged, in, upload(made<int>(kCount, [](int i) { return scrambled(i) % 2 * 256; })),
          out, count, kCount);
    CHECK(holds(out, expected) && holds(count, {int(middle - expected.begin())}));
    int* const runs = upload(Ints{4, 4, 7, 1, 1, 1, 2});
    TWICE(cub::DeviceRunLengthEncode::Encode, runs, out, lengths, count, 7);
    CHECK(holds(out, {4, 7, 1, 2}) && holds(lengths, {2, 1, 3, 1}) && holds(count, {4}));
    TWICE(cub::DeviceRunLengthEncode::NonTrivialRuns, runs, out, lengths, count, 7);
    CHECK(holds(out, {0, 3}) && holds(lengths, {2, 3}) && holds(count, {2}));
    // The output has room only for what is selected, and the input follows it.
    int* const arena = upload(Ints{0, 0, 1, 2, 4, 6, 3});
    TWICE(cub::DeviceSelect::If, arena + 2, arena, count, 5, IsOdd());
    CHECK(holds(arena, {1, 3, 1}));
    TWICE(cub::DeviceRunLengthEncode::Encode, runs, out, lengths, count, 0);
    CHECK(holds(count, {0}));
}

int main() {
    const Ints numbers = made<int>(kCount, scrambled);
    int *const in = upload(numbers), *const out = room<int>(kCount);
    sortFloats();
    combine(numbers, in, out);
    select(numbers, in, out);
    size_t tooFew = 1;
    CHECK(cub::DeviceSelect::Unique(room<char>(1), tooFew, in, out, out, kCount) == cudaErrorInvalidValue);
    return finish();
}
