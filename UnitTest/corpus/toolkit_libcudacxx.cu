#include "check.h"
#include <cuda/atomic>
#include <cuda/std/bit>
#include <cuda/std/complex>
#include <cuda/std/tuple>

KERNEL {
    __shared__ unsigned long long sum;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    cuda::atomic_ref<unsigned long long, cuda::thread_scope_block> shared(sum);
    shared += 3, shared -= 1;
    __syncthreads();
    CHECK(shared.load(cuda::memory_order_acquire) == 128);
    const auto [z, n] = cuda::std::make_tuple(cuda::std::complex<float>(3, 4 + ZERO), 37U + ZERO);
    CHECK_NEAR(cuda::std::sin(1000.0F + ZERO) + cuda::std::exp(z).real(), -12.3019035, 1e-5);
    CHECK(cuda::std::abs(z) == 5 && cuda::std::bit_ceil(n) == 64);
}
