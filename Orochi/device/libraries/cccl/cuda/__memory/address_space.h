// Which memory an object lies in. Away from NVIDIA, only three kinds can be told apart.
#pragma once

#include <cuda/std/detail/__config>

#if defined(__ORO_NVIDIA) || !_CCCL_CUDA_COMPILATION()
#include_next <cuda/__memory/address_space.h>
#else

_CCCL_BEGIN_NAMESPACE_CUDA_DEVICE

enum class address_space { global, shared, local = 3 };

__ORO_FALLBACK bool is_address_from(const volatile void* address, address_space space) noexcept {
    const void* const plain = const_cast<const void*>(address);
    return space == address_space::global   ? ::__isGlobal(plain)
           : space == address_space::shared ? ::__isShared(plain)
                                            : ::__isLocal(plain);
}

template <class T>
__ORO_DEVICE bool is_object_from(T& object, address_space space) noexcept {
    return is_address_from(__builtin_addressof(object), space);
}

__ORO_FALLBACK bool __is_smem_valid_ptr(const void* /*address*/) noexcept { return true; }
__ORO_FALLBACK bool __internal_is_address_from(const void* address, address_space space) noexcept {
    return is_address_from(address, space);
}

_CCCL_END_NAMESPACE_CUDA_DEVICE

#endif
