// Thrust beside the standard library, and libcu++'s atomics.
#include "checking.h"

#include <cuda/atomic>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/partition.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/transform_scan.h>
#include <thrust/unique.h>

constexpr int kCount = 7001;
using Ints = std::vector<int>;
using OnDevice = thrust::device_vector<int>;

struct IsOdd {
    __host__ __device__ bool operator()(int x) const { return x % 2 != 0; }
};
/// It holds on the first visit to a place, and counts the visits.
struct IsNew {
    int* visits;
    __device__ int operator()(int place) const { return atomicAdd(visits + place, 1) == 0; }
};
struct ByTens {
    __host__ __device__ bool operator()(int a, int b) const { return a / 10 < b / 10; }
};

bool holds(const OnDevice& items, OnDevice::const_iterator end, const Ints& expected) {
    return end - items.begin() == long(expected.size()) && holds(items.data().get(), expected);
}

__global__ void inOneThread(const int* items, int* sum, float* most) {
    cuda::atomic_ref<int, cuda::thread_scope_device>(*sum) += thrust::reduce(thrust::device, items, items + 3);
    cuda::atomic_ref<float, cuda::thread_scope_system>(*most).fetch_max(float(threadIdx.x), cuda::memory_order_relaxed);
}

int main() {
    const Ints numbers = made<int>(kCount, scrambled);
    Ints left = numbers, right = made<int>(kCount / 2, [](int i) { return scrambled(i + 3) / 2 * 3; }), expected;
    OnDevice a = left, b = right, out(2 * kCount);
    CHECK(thrust::count_if(a.begin(), a.end(), IsOdd()) == std::count_if(left.begin(), left.end(), IsOdd()));
    CHECK(thrust::max_element(a.begin(), a.end()) - a.begin() ==
          std::max_element(left.begin(), left.end()) - left.begin());

    std::stable_sort(left.begin(), left.end(), ByTens());
    std::stable_sort(right.rbegin(), right.rend(), ByTens());
    thrust::stable_sort(a.begin(), a.end(), ByTens());
    thrust::stable_sort(b.rbegin(), b.rend(), ByTens());
    CHECK(holds(a, a.end(), left) && holds(b, b.end(), right));
#define SET_OPERATION(name)                                                                                            \
    expected.clear();                                                                                                  \
    std::name(left.begin(), left.end(), right.rbegin(), right.rend(), std::back_inserter(expected), ByTens());         \
    CHECK(holds(out, thrust::name(a.begin(), a.end(), b.rbegin(), b.rend(), out.begin(), ByTens()), expected))
    SET_OPERATION(set_union);
    SET_OPERATION(set_intersection);
    SET_OPERATION(set_difference);
    SET_OPERATION(set_symmetric_difference);

    a = left = numbers;
    const auto middle = std::stable_partition(left.begin(), left.end(), IsOdd());
    CHECK(thrust::stable_partition(a.begin(), a.end(), IsOdd()) - a.begin() == middle - left.begin());
    CHECK(holds(a, a.end(), left));
    left.erase(left.begin(), middle);
    CHECK(holds(a, thrust::remove_if(a.begin(), a.end(), IsOdd()), left));

    const IsNew isNew = {room<int>(kCount)};
    const thrust::counting_iterator<int> places(0);
    CHECK(thrust::transform_reduce(places, places + kCount, isNew, 0, thrust::plus<int>()) == kCount);
    thrust::transform_inclusive_scan(places, places + kCount, out.begin(), isNew, thrust::plus<int>());
    CHECK(thrust::copy_if(places, places + kCount, out.begin(), isNew) == out.begin());
#ifdef __OROCXX__ // the real Thrust visits some places more often
    CHECK(holds(isNew.visits, Ints(kCount, 3)));
#endif

    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    const auto policy = thrust::cuda::par.on(stream);
    a = Ints{5, 2, 5, 2, 9}, b = Ints{1, 2, 3, 4, 5};
    thrust::sort_by_key(policy, a.begin(), a.end(), b.begin(), thrust::greater<int>());
    CHECK(holds(b, b.end(), {5, 1, 3, 2, 4}));
    CHECK(
        holds(out,
              thrust::reduce_by_key(policy, a.begin(), a.end(), b.begin(), thrust::make_discard_iterator(), out.begin())
                  .second,
              {5, 4, 6}));
    const auto halved = [] __host__ __device__(int x) { return x / 2.0F; };
    CHECK(thrust::transform_reduce(b.begin(), b.begin() + 2, halved, 0, thrust::plus<float>()) == 3);
    thrust::exclusive_scan_by_key(a.begin(), a.end(), b.begin(), b.begin(), 10);
    CHECK(holds(b, b.end(), {10, 10, 11, 10, 12}));
    CHECK(holds(a, thrust::unique_by_key(a.begin(), a.end(), b.begin()).first, {9, 5, 2}));
    const auto both = thrust::make_zip_iterator(a.begin(), b.begin());
    thrust::transform(both, both + 3, out.begin(),
                      [] __device__(thrust::tuple<int, int> t) { return thrust::get<0>(t) + thrust::get<1>(t); });
    CHECK(holds(out, out.begin() + 3, {19, 15, 12}));

    int* const sum = room<int>(1);
    float* const most = room<float>(1);
    inOneThread<<<1, 64>>>(a.data().get(), sum, most);
    CHECK(holds(sum, {64 * 16}) && holds(most, {63.0F}));
    return finish();
}
