// The operations of cuda::atomic and cuda::atomic_ref, on AMD's GPUs and the host device.
#pragma once

#include <cuda/std/detail/__config>

#if defined(__ORO_NVIDIA) || !_CCCL_CUDA_COMPILATION()
#include_next <cuda/std/__atomic/functions/cuda_ptx_derived.h>
#else

#include <cuda/std/__atomic/order.h>
#include <cuda/std/__atomic/scopes.h>
#include <cuda/std/__type_traits/is_pointer.h>

#ifdef __ORO_AMD
#define __ORO_ATOMIC(name, ...)                                                                                        \
    __hip_atomic_##name(__VA_ARGS__, __oro::kIsSame<Scope, __thread_scope_block_tag>    ? __HIP_MEMORY_SCOPE_WORKGROUP \
                                     : __oro::kIsSame<Scope, __thread_scope_system_tag> ? __HIP_MEMORY_SCOPE_SYSTEM    \
                                                                                        : __HIP_MEMORY_SCOPE_AGENT)
#else
#define __ORO_ATOMIC(name, ...) (oro_host::poll(), __ORO_HOST_##name(__VA_ARGS__))
#define __ORO_HOST_load __atomic_load_n
#define __ORO_HOST_store __atomic_store_n
#define __ORO_HOST_compare_exchange_strong(address, expected, wanted, ...)                                             \
    __atomic_compare_exchange_n(address, expected, wanted, false, __VA_ARGS__)
#endif

_CCCL_BEGIN_NAMESPACE_CUDA_STD

template <class T>
__ORO_DEVICE __oro::Bits<T>* __oro_word(const volatile T* address) {
    static_assert(sizeof(T) == sizeof(__oro::Bits<T>), "on this target an atomic has 1, 2, 4 or 8 bytes");
    return reinterpret_cast<__oro::Bits<T>*>(const_cast<T*>(address));
}

template <class T, class Scope>
__ORO_DEVICE T __atomic_load_n_cuda(const volatile T* address, int order, Scope /*scope*/) {
    return __oro::bitCast<T>(__ORO_ATOMIC(load, __oro_word(address), order));
}

template <class T, class Scope>
__ORO_DEVICE void __atomic_store_n_cuda(volatile T* address, __oro::Same<T> value, int order, Scope /*scope*/) {
    __ORO_ATOMIC(store, __oro_word(address), __oro::bitsOf(value), order);
}

template <class T, class Scope>
__ORO_DEVICE T __atomic_exchange_n_cuda(volatile T* address, __oro::Same<T> value, int order, Scope /*scope*/) {
    return __oro::bitCast<T>(__ORO_ATOMIC(exchange, __oro_word(address), __oro::bitsOf(value), order));
}

template <class T, class Scope>
__ORO_DEVICE bool __atomic_compare_exchange_cuda(volatile T* address, __oro::Same<T>* expected, __oro::Same<T> wanted,
                                                 bool /*isWeak*/, int orderIfEqual, int orderIfNot, Scope /*scope*/) {
    auto seen = __oro::bitsOf(*expected);
    const bool isEqual = __ORO_ATOMIC(compare_exchange_strong, __oro_word(address), &seen, __oro::bitsOf(wanted),
                                      orderIfEqual, orderIfNot);
    if (!isEqual) *expected = __oro::bitCast<T>(seen);
    return isEqual;
}

#define __ORO_FETCH(name, hasInstruction, instruction, operand, result)                                                \
    template <class T, class Operand, class Scope>                                                                     \
    __ORO_DEVICE T __atomic_fetch_##name##_cuda(volatile T* address, Operand value, int order, Scope scope) {          \
        if constexpr (hasInstruction && __oro::kIsInteger<T>) {                                                        \
            return T(__ORO_ATOMIC(instruction, __oro_word(address), operand __oro::Bits<T>(value), order));            \
        } else {                                                                                                       \
            T old = __atomic_load_n_cuda(address, __ATOMIC_RELAXED, scope);                                            \
            while (!__atomic_compare_exchange_cuda(address, &old, T(result), true, order, __ATOMIC_RELAXED, scope)) {  \
            }                                                                                                          \
            return old;                                                                                                \
        }                                                                                                              \
    }
__ORO_FETCH(add, true, fetch_add, , old + value)
__ORO_FETCH(sub, true, fetch_add, 0 -, old - value)
__ORO_FETCH(and, true, fetch_and, , old& value)
__ORO_FETCH(or, true, fetch_or, , old | value)
__ORO_FETCH(xor, true, fetch_xor, , old ^ value)
__ORO_FETCH(min, false, exchange, , T(value) < old ? T(value) : old)
__ORO_FETCH(max, false, exchange, , old < T(value) ? T(value) : old)
#undef __ORO_FETCH
#undef __ORO_ATOMIC

template <class Scope>
__ORO_DEVICE void __atomic_thread_fence_cuda(int order, Scope /*scope*/) {
    if (order == __ATOMIC_RELAXED) return;
    if (__oro::kIsSame<Scope, __thread_scope_block_tag>) return __threadfence_block();
    __oro::kIsSame<Scope, __thread_scope_system_tag> ? __threadfence_system() : __threadfence();
}

__ORO_FALLBACK void __atomic_signal_fence_cuda(int /*order*/) { __atomic_signal_fence(__ATOMIC_SEQ_CST); }

_CCCL_END_NAMESPACE_CUDA_STD

#endif
