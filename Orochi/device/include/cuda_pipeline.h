// <cuda_pipeline.h>. Before sm_80 and on other targets, a copy has arrived as soon as it is issued.
#pragma once

#include "../target/base.h"

__ORO_FALLBACK void __pipeline_memcpy_async(void* shared, const void* global, size_t size, size_t zeros = 0) {
#if __ORO_SM >= 80
    const auto to = unsigned(__cvta_generic_to_shared(shared)), copied = unsigned(size - zeros);
    if (size == 4)
        asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;" ::"r"(to), "l"(global), "r"(copied) : "memory");
    if (size == 8)
        asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;" ::"r"(to), "l"(global), "r"(copied) : "memory");
    if (size == 16)
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(to), "l"(global), "r"(copied) : "memory");
#else
    memcpy(shared, global, size - zeros);
    memset(static_cast<char*>(shared) + size - zeros, 0, zeros);
#endif
}

__ORO_FALLBACK void __pipeline_commit() {
#if __ORO_SM >= 80
    asm volatile("cp.async.commit_group;");
#endif
}

template <int Most = 8>
__ORO_DEVICE void __pipeline_wait_prior([[maybe_unused]] size_t pending) {
#if __ORO_SM >= 80
    if (pending >= Most) asm volatile("cp.async.wait_group %0;" ::"n"(Most) : "memory");
    if constexpr (Most != 0)
        if (pending < Most) __pipeline_wait_prior<Most - 1>(pending);
#endif
}
