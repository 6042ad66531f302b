// Kernels that call a functor for each index, under either dialect's runtime.
#pragma once

#ifndef __OROCXX__
#error "This header launches kernels, so it is for a CUDA or HIP source."
#endif

#include <cstdint>

#ifdef __ORO_HIP
#define __ORO_RUNTIME(name) hip##name
#define __ORO_DIALECT for_hip
#else
#define __ORO_RUNTIME(name) cuda##name
#define __ORO_DIALECT for_cuda
#endif

namespace __oro {
inline namespace __ORO_DIALECT {

using Status = __ORO_RUNTIME(Error_t);
using Stream = __ORO_RUNTIME(Stream_t);
using Index = std::int64_t;

constexpr unsigned kBlockThreads = 256;

/// Each thread computes all its values before it stores one, so that its loads are under way together.
template <unsigned Items, class Compute, class Store>
__ORO_DEVICE void computeAndStore(Index index, Compute& compute, Store& store) {
    auto value = compute(index);
    if constexpr (Items > 1) computeAndStore<Items - 1>(index + kBlockThreads, compute, store);
    store(index, static_cast<decltype(value)&&>(value));
}

template <unsigned Items, class Compute, class Store>
__global__ void __launch_bounds__(kBlockThreads) mapKernel(Index first, Index end, Compute compute, Store store) {
    const Index start = first + Index{blockIdx.x} * (Items * kBlockThreads) + threadIdx.x;
    if (start + (Items - 1) * kBlockThreads < end) return computeAndStore<Items>(start, compute, store);
#pragma unroll 1
    for (Index index = start; index < end; index += kBlockThreads) computeAndStore<1>(index, compute, store);
}

/// Calls `store(i, compute(i))` for each index below the count.
template <unsigned Items = 8, class Compute, class Store>
Status map(Stream stream, Index count, Compute compute, Store store) {
    constexpr Index kTile = Items * kBlockThreads, kLaunch = kTile << 23U; // AMD's grids have under 2^32 threads
    for (Index first = 0; first < count; first += kLaunch) {
        const Index blocks = (min(count - first, kLaunch) + kTile - 1) / kTile;
        mapKernel<Items><<<unsigned(blocks), kBlockThreads, 0, stream>>>(first, count, compute, store);
    }
    return count > 0 ? __ORO_RUNTIME(PeekAtLastError)() : Status();
}

template <class Visit>
Status forEach(Stream stream, Index count, Visit visit) {
    return map<2>(
        stream, count, [] __device__(Index) { return 0; }, [visit] __device__(Index i, int) mutable { visit(i); });
}
} // namespace __ORO_DIALECT
} // namespace __oro
