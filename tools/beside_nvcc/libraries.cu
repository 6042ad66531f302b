// Times the libraries' calls on 2^24 items. Each line has a case, its median in microseconds, and a sum of its result.
#include <cub/cub.cuh>
#include <cublas_v2.h>
#include <curand.h>
#include <curand_kernel.h>
#include <thrust/device_vector.h>
#include <thrust/merge.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int kCount = 1 << 24, kThreads = 256, kItems = 8, kSide = 4096;
using Words = thrust::device_vector<unsigned>;

__global__ void scramble(unsigned* words, float* floats) {
    const unsigned i = blockIdx.x * kThreads + threadIdx.x;
    unsigned x = i * 0x9e3779b9U;
    x = (x ^ x >> 16U) * 0x85ebca6bU;
    x = (x ^ x >> 13U) * 0xc2b2ae35U;
    words[i] = x ^= x >> 16U;
    floats[i] = float(int(x % 9) - 4);
}

__global__ void sum(const unsigned* words, unsigned* total) {
    const unsigned i = blockIdx.x * kThreads + threadIdx.x;
    atomicAdd(total, words[i] * (2 * i + 1));
}

enum Layer { kReduce, kScan, kSort };

template <Layer What>
__global__ void __launch_bounds__(kThreads) inBlocks(const unsigned* in, unsigned* out) {
    using Load = cub::BlockLoad<unsigned, kThreads, kItems, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Store = cub::BlockStore<unsigned, kThreads, kItems, cub::BLOCK_STORE_WARP_TRANSPOSE>;
    using Reduce = cub::BlockReduce<unsigned, kThreads>;
    using Scan = cub::BlockScan<unsigned, kThreads>;
    using Sort = cub::BlockRadixSort<unsigned, kThreads, kItems>;
    __shared__ union {
        typename Load::TempStorage load;
        typename Store::TempStorage store;
        typename Reduce::TempStorage reduce;
        typename Scan::TempStorage scan;
        typename Sort::TempStorage sort;
    } shared;
    const int first = blockIdx.x * kThreads * kItems;
    unsigned items[kItems];
    Load(shared.load).Load(in + first, items);
    __syncthreads();
    if (What == kReduce) {
        const unsigned total = Reduce(shared.reduce).Sum(items);
        if (threadIdx.x == 0) out[blockIdx.x] = total;
        return;
    }
    What == kScan ? Scan(shared.scan).ExclusiveSum(items, items) : Sort(shared.sort).Sort(items);
    __syncthreads();
    Store(shared.store).Store(out + first, items);
}

__global__ void startStates(unsigned* out) {
    curandState state;
    curand_init(1, blockIdx.x * kThreads + threadIdx.x, 0, &state);
    out[blockIdx.x * kThreads + threadIdx.x] = curand(&state);
}

struct IsOdd {
    __host__ __device__ bool operator()(unsigned x) const { return x % 2 != 0; }
};
struct ByLowHalf {
    __host__ __device__ bool operator()(unsigned a, unsigned b) const { return a << 16U < b << 16U; }
};
struct Coarse {
    __host__ __device__ unsigned operator()(unsigned x) const { return x >> 12U; }
};

Words words(kCount), sorted(kCount), runs(kCount), keys(kCount), out(kCount), spare(kCount), total(1);
thrust::device_vector<float> floats(kCount);
thrust::device_vector<char> storage(size_t{24} * kCount);

template <class T>
T* raw(thrust::device_vector<T>& items) {
    return items.data().get();
}

/// Before each call, `keys` has the input, and `out` has zeros.
template <class Call>
void measure(const char* name, Call call, const void* input = raw(words)) {
    cudaEvent_t start, stop;
    cudaEventCreate(&start), cudaEventCreate(&stop);
    std::vector<float> times(15);
    for (float& time : times) {
        cudaMemcpy(raw(keys), input, sizeof(unsigned) * kCount, cudaMemcpyDeviceToDevice);
        cudaMemset(raw(out), 0, sizeof(unsigned) * kCount);
        cudaEventRecord(start), call(), cudaEventRecord(stop);
        if (cudaEventSynchronize(stop) != cudaSuccess || cudaGetLastError() != cudaSuccess) std::exit(1);
        cudaEventElapsedTime(&time, start, stop);
    }
    total[0] = 0;
    for (Words* result : {&keys, &out}) sum<<<kCount / kThreads, kThreads>>>(raw(*result), raw(total));
    std::sort(times.begin(), times.end());
    std::printf("%s %.1f %08x\n", name, 1000 * times[times.size() / 2], unsigned(total[0]));
}

#define CUB(function, ...)                                                                                             \
    measure("cub::" #function, [&] {                                                                                   \
        size_t bytes = storage.size();                                                                                 \
        if (cub::function(raw(storage), bytes, __VA_ARGS__) != cudaSuccess) std::exit(1);                              \
    })
#define THRUST(function, ...) measure("thrust::" #function, [&] { thrust::function(__VA_ARGS__); })

void measureCub() {
    unsigned *const in = raw(words), *const to = raw(out), *const count = raw(total);
    CUB(DeviceRadixSort::SortKeys, in, to, kCount);
    CUB(DeviceRadixSort::SortPairs, in, raw(keys), in, to, kCount);
    CUB(DeviceMergeSort::StableSortKeys, raw(keys), kCount, ByLowHalf());
    CUB(DeviceReduce::Sum, in, to, kCount);
    CUB(DeviceReduce::ArgMax, in, to, to + 1, kCount);
    CUB(DeviceScan::ExclusiveSum, in, to, kCount);
    CUB(DeviceScan::InclusiveSumByKey, raw(runs), in, to, kCount);
    CUB(DeviceSelect::If, in, to, count, kCount, IsOdd());
    CUB(DeviceSelect::Unique, raw(runs), to, count, kCount);
    CUB(DevicePartition::If, in, to, count, kCount, IsOdd());
    CUB(DeviceRunLengthEncode::Encode, raw(runs), raw(keys), to, count, kCount);
    CUB(DeviceHistogram::HistogramEven, raw(runs), to, 257, 0U, 1U << 19U, kCount);
    thrust::sequence(spare.begin(), spare.end(), 0, 1024);
    CUB(DeviceSegmentedReduce::Sum, in, to, kCount / 1024, raw(spare), raw(spare) + 1);
    CUB(DeviceSegmentedSort::SortKeys, in, to, kCount, kCount / 1024, raw(spare), raw(spare) + 1);
    measure("cub::BlockReduce", [&] { inBlocks<kReduce><<<kCount / kThreads / kItems, kThreads>>>(in, to); });
    measure("cub::BlockScan", [&] { inBlocks<kScan><<<kCount / kThreads / kItems, kThreads>>>(in, to); });
    measure("cub::BlockRadixSort", [&] { inBlocks<kSort><<<kCount / kThreads / kItems, kThreads>>>(in, to); });
}

void measureThrust() {
    THRUST(sort, keys.begin(), keys.end());
    THRUST(sort_by_key, keys.begin(), keys.end(), out.begin());
    thrust::device_ptr<float> asFloats(reinterpret_cast<float*>(raw(keys)));
    thrust::transform(words.begin(), words.end(), spare.begin(),
                      [] __device__(unsigned x) { return __float_as_uint(float(int(x))); });
    measure(
        "thrust::sort(floats)", [&] { thrust::sort(asFloats, asFloats + kCount); }, raw(spare));
    THRUST(reduce, words.begin(), words.end());
    THRUST(inclusive_scan, words.begin(), words.end(), out.begin());
    THRUST(copy_if, words.begin(), words.end(), out.begin(), IsOdd());
    THRUST(reduce_by_key, runs.begin(), runs.end(), words.begin(), keys.begin(), out.begin());
    THRUST(transform, words.begin(), words.end(), out.begin(), Coarse());
    THRUST(fill, out.begin(), out.end(), 7U);
    THRUST(merge, sorted.begin(), sorted.begin() + kCount / 2, sorted.begin() + 9, sorted.begin() + 9 + kCount / 2,
           out.begin());
}

void measureOthers() {
    cublasHandle_t handle;
    const float one = 1, zero = 0;
    float *const a = raw(floats), *const c = reinterpret_cast<float*>(raw(out));
    if (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS) std::exit(1);
    measure("cublasSgemm", [&] {
        cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, kSide, kSide, kSide, &one, a, kSide, a, kSide, &zero, c, kSide);
    });
    measure("cublasSgemv", [&] { cublasSgemv(handle, CUBLAS_OP_N, kSide, kSide, &one, a, kSide, a, 1, &zero, c, 1); });
    measure("cublasSaxpy", [&] { cublasSaxpy(handle, kCount, &one, a, 1, c, 1); });
    for (const curandRngType_t type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_PHILOX4_32_10}) {
        curandGenerator_t generator;
        curandCreateGenerator(&generator, type);
        measure(type == CURAND_RNG_PSEUDO_XORWOW ? "curandGenerate(xorwow)" : "curandGenerate(philox)",
                [&] { curandGenerate(generator, raw(out), kCount); });
    }
    measure("curand_init", [] { startStates<<<1024, kThreads>>>(raw(out)); });
}

int main(int argc, char** /*anything, for only the other libraries*/) {
    scramble<<<kCount / kThreads, kThreads>>>(raw(words), raw(floats));
    sorted = words;
    thrust::sort(sorted.begin(), sorted.end());
    thrust::transform(sorted.begin(), sorted.end(), runs.begin(), Coarse());
    if (argc == 1) measureCub(), measureThrust();
    measureOthers();
}
