// Away from NVIDIA, CCCL has none of cuda::ptx but these few, on which its portable functions stand.
#pragma once

#include "../../intrinsics/bits.h"
#include "../../target/target.h"

#undef __cccl_ptx_isa
#define __cccl_ptx_isa 0ULL

// CCCL names these in functions that few programs call. Those programs fail to build, for want of the definition.
__device__ size_t __cvta_generic_to_shared(const void*);
__device__ size_t __cvta_generic_to_global(const void*);
__device__ void* __cvta_shared_to_generic(size_t);
__device__ void* __cvta_global_to_generic(size_t);

namespace cuda::ptx {

__device__ unsigned get_sreg_total_smem_size();
__device__ unsigned long long get_sreg_globaltimer();

__ORO_FALLBACK unsigned long long get_sreg_clock64() { return clock64(); }

template <class T>
__ORO_DEVICE T shl(T value, unsigned distance) {
    return distance < 8 * sizeof(T) ? T(value << distance) : T(0);
}

template <class T>
__ORO_DEVICE T shr(T value, unsigned distance) {
    return distance < 8 * sizeof(T) ? T(value >> distance) : T(value >> (8 * sizeof(T) - 1) >> 1);
}

template <class T>
__ORO_DEVICE unsigned bfind(T value) {
    static_assert(T(-1) > 0, "cuda::ptx::bfind takes only unsigned numbers on this target");
    return 63 - __clzll(static_cast<long long>(value));
}

__ORO_FALLBACK unsigned bmsk_clamp(unsigned start, unsigned width) { return shl(shl(1U, width) - 1, start); }

} // namespace cuda::ptx
