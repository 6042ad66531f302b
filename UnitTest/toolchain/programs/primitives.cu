// The primitives on a program's own iterators and functors. It prints the line of each check that fails, and "done".
#include <ParallelPrimitives/CompiledPrimitives.h>

#include <algorithm>
#include <cstdio>
#include <cuda_bf16.h>
#include <numeric>
#include <thread>

#define CHECK(...) ((__VA_ARGS__) ? 0 : printf("line %d\n", __LINE__))

constexpr int kCount = 20011;

__host__ __device__ int scrambled(long long i) { return int(i * 7919 % 1009); }

struct Scrambled {
    int divisor = 1;
    __device__ int operator[](long long i) { return scrambled(i / divisor); }
};

struct Backwards {
    long long* last;
    __device__ long long& operator[](long long i) const { return last[-i]; }
};

/// It has no default constructor, and composing two does not commute.
struct Affine {
    unsigned scale, shift, steps;
    __host__ __device__ explicit Affine(int x) : scale(2 * x + 1), shift(x), steps(1) {}
    bool operator==(const Affine& b) const { return scale == b.scale && shift == b.shift && steps == b.steps; }
};

__host__ __device__ Affine compose(Affine a, const Affine& b) {
    a.scale *= b.scale, a.shift = a.shift * b.scale + b.shift, a.steps += b.steps;
    return a;
}

template <class T>
T* managed(size_t count) {
    T* items = nullptr;
    cudaMallocManaged(&items, count * sizeof(T));
    return items;
}

template <class T>
bool holds(const T* items, const std::vector<T>& expected) {
    return cudaDeviceSynchronize() == cudaSuccess && std::equal(expected.begin(), expected.end(), items);
}

const Oro::CompiledPrimitives primitives;
std::vector<int> numbers(kCount);
int *in, *out, *second;
uint64_t* found;

void scans() {
    std::vector<Affine> maps(numbers.begin(), numbers.end());
    std::partial_sum(maps.begin(), maps.end(), maps.begin(), compose);
    Affine* const composed = managed<Affine>(kCount);
    primitives.inclusiveScan(Scrambled(), composed, kCount,
                             [] __device__(Affine a, Affine b) { return compose(a, b); });
    CHECK(holds(composed, maps));

    std::vector<long long> sums(kCount);
    std::exclusive_scan(numbers.begin(), numbers.end(), sums.rbegin(), 1LL << 40);
    long long* const wide = managed<long long>(kCount);
    primitives.exclusiveScan(in, Backwards{wide + kCount - 1}, kCount, 1LL << 40);
    CHECK(holds(wide, sums));
}

void reductions() {
    const int modulus = 1 + kCount % 1000;
    const auto addModulo = [modulus] __device__(int a, int b) { return (a + b) % modulus; };
    std::thread([&] { primitives.reduce(Scrambled(), out, kCount, addModulo, 5); }).join(); // it has no device yet
    CHECK(holds(out, {std::accumulate(numbers.begin(), numbers.end(), 5) % modulus}));

    second[0] = 0, second[1] = second[2] = 3, second[3] = kCount;
    primitives.segmentedReduce(Scrambled(), out, kCount, second, 3);
    const int head = numbers[0] + numbers[1] + numbers[2];
    CHECK(holds(out, {head, 0, std::accumulate(numbers.begin(), numbers.end(), -head)}));

    primitives.argMax(Scrambled(), kCount, found);
    CHECK(holds(found, {uint64_t(std::max_element(numbers.begin(), numbers.end()) - numbers.begin())}));

    primitives.histogram(Scrambled(), kCount, reinterpret_cast<unsigned*>(out), 1, 100, 200);
    CHECK(holds(out, {int(std::count_if(numbers.begin(), numbers.end(), [](int x) { return x / 100 == 1; }))}));
}

void selections() {
    const auto isLow = [limit = numbers[5]] __host__ __device__(int x) { return x < limit; };
    std::vector<int> parted = numbers;
    const uint64_t kept = std::stable_partition(parted.begin(), parted.end(), isLow) - parted.begin();
    primitives.partitionIf(Scrambled(), out, kCount, found, isLow);
    CHECK(holds(out, parted) && *found == kept);
    std::reverse(parted.begin() + kept, parted.end());
    primitives.partitionToEndsIf(Scrambled(), out, kCount, found, isLow);
    CHECK(holds(out, parted) && *found == kept);
    parted.resize(kept);
    *found = kCount;
    primitives.selectIf(in, second, Oro::Count{found, kCount}, found, isLow);
    CHECK(holds(second, parted) && *found == kept);
}

void runs() {
    const auto haveSameParity = [] __host__ __device__(int a, int b) { return a % 2 == b % 2; };
    std::vector<int> keys, lengths, sums, scanned;
    for (int i = 0; i < kCount; ++i) {
        if (i == 0 || !haveSameParity(scrambled(i / 3), keys.back()))
            keys.push_back(scrambled(i / 3)), lengths.push_back(0), sums.push_back(0);
        ++lengths.back(), scanned.push_back(sums.back() += numbers[i]);
    }
    primitives.reduceByKey(Scrambled{3}, out, in, second, kCount, found, oro::Sum(), haveSameParity);
    CHECK(holds(out, keys) && holds(second, sums) && *found == keys.size());
    primitives.runLengthEncode(Scrambled{3}, second, out, kCount, found, haveSameParity);
    CHECK(holds(second, keys) && holds(out, lengths));
    primitives.inclusiveScanByKey(Scrambled{3}, in, out, kCount, oro::Sum(), haveSameParity);
    CHECK(holds(out, scanned));
}

void sorts() {
    const auto byLastDigit = [base = 10] __host__ __device__(int a, int b) { return a % base < b % base; };
    std::vector<int> sorted = numbers;
    std::stable_sort(sorted.begin(), sorted.end(), byLastDigit);
    primitives.mergeSort(in, out, kCount, byLastDigit);
    CHECK(holds(out, sorted));

    primitives.lowerBound(out, kCount, Scrambled(), 2, second, byLastDigit);
    CHECK(holds(second,
                {0, int(std::lower_bound(sorted.begin(), sorted.end(), numbers[1], byLastDigit) - sorted.begin())}));

    std::sort(sorted.begin(), sorted.end());
    primitives.sortPairs(in, out, in, second, kCount);
    CHECK(holds(out, sorted) && holds(second, sorted));

    primitives.topK(in, out, kCount, 3);
    CHECK(holds(out, {1008, 1008, 1008}));
}

void halves() {
    auto* const items = managed<__nv_bfloat16>(kCount);
    std::fill_n(items, kCount, __nv_bfloat16(1.0F));
    primitives.exclusiveScan(items, items, kCount, __nv_bfloat16(2.0F));
    cudaDeviceSynchronize();
    for (const int i : {0, 999, kCount - 1}) CHECK(float(items[i]) == float(__nv_bfloat16(float(i + 2))));
    items[1] = -5000.0F;
    primitives.topK(items, items + 4, 4, 1, Oro::Keep::Smallest);
    cudaDeviceSynchronize();
    CHECK(items[4] == items[1]);
}

int main() {
    // So that no call can fall back on a compiler.
    for (const char* name : {"ORO_NVRTC_LIBRARY", "ORO_HIPRTC_LIBRARY", "ORO_HOST_CXX"}) setenv(name, "absent", 1);
    setenv("ORO_CACHE", "off", 1);
    in = managed<int>(kCount), out = managed<int>(kCount), second = managed<int>(kCount), found = managed<uint64_t>(1);
    for (int i = 0; i < kCount; ++i) in[i] = numbers[i] = scrambled(i);
    scans(), reductions(), selections(), runs(), sorts(), halves();
    try {
        primitives.inclusiveScan(in, in + 1, 5);
        CHECK(false);
    } catch (const Oro::Error& error) {
        CHECK(strstr(error.what(), "output overlaps input"));
    }
    puts("done");
}
