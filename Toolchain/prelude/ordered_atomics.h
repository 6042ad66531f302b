// The atomics with an order and a scope that nvcc has built in from CUDA 12.8 on. Fences give the order.
#pragma once

enum {
    __NV_ATOMIC_RELAXED,
    __NV_ATOMIC_CONSUME,
    __NV_ATOMIC_ACQUIRE,
    __NV_ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL,
    __NV_ATOMIC_SEQ_CST
};
enum {
    __NV_THREAD_SCOPE_THREAD,
    __NV_THREAD_SCOPE_BLOCK,
    __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE,
    __NV_THREAD_SCOPE_SYSTEM
};

__ORO_FALLBACK void __nv_atomic_thread_fence(int order, int scope = __NV_THREAD_SCOPE_SYSTEM) {
    if (order == __NV_ATOMIC_RELAXED) return;
    scope <= __NV_THREAD_SCOPE_BLOCK    ? __threadfence_block()
    : scope == __NV_THREAD_SCOPE_SYSTEM ? __threadfence_system()
                                        : __threadfence();
}

namespace __oro {

template <class Operation>
__ORO_DEVICE auto inOrder(int order, int scope, Operation operation) {
    if (order >= __NV_ATOMIC_RELEASE) __nv_atomic_thread_fence(order, scope);
    const auto result = operation();
    if (order != __NV_ATOMIC_RELEASE) __nv_atomic_thread_fence(order, scope);
    return result;
}

} // namespace __oro

template <class T>
__ORO_DEVICE T __nv_atomic_load_n(T* address, int order, int scope = __NV_THREAD_SCOPE_SYSTEM) {
#ifdef __ORO_HOST
    oro_host::poll();
#endif
    const auto* const bits = (const __oro::Bits<T>*)address;
    return __oro::bitCast<T>(__oro::inOrder(order, scope, [=] { return __atomic_load_n(bits, __ATOMIC_RELAXED); }));
}

template <class T>
__ORO_DEVICE void __nv_atomic_store_n(T* address, __oro::Same<T> value, int order,
                                      int scope = __NV_THREAD_SCOPE_SYSTEM) {
    auto* const bits = (__oro::Bits<T>*)address;
    __oro::inOrder(order, scope, [=] { return __atomic_store_n(bits, __oro::bitsOf(value), __ATOMIC_RELAXED), 0; });
}

#define __ORO_IN_SCOPE(operation, ...)                                                                                 \
    __oro::inOrder(order, scope, [&] {                                                                                 \
        return scope == __NV_THREAD_SCOPE_SYSTEM ? __oro::operation##In<__oro::Scope::System>(__VA_ARGS__)             \
                                                 : __oro::operation##In<__oro::Scope::Device>(__VA_ARGS__);            \
    })
#define __ORO_ORDERED(name, operation)                                                                                 \
    template <class T>                                                                                                 \
    __ORO_DEVICE T __nv_atomic_##name(T* address, __oro::Same<T> value, int order,                                     \
                                      int scope = __NV_THREAD_SCOPE_SYSTEM) {                                          \
        return __ORO_IN_SCOPE(operation, address, value);                                                              \
    }
#define __ORO_FETCH_OR_NOT(name, operation) __ORO_ORDERED(fetch_##name, operation) __ORO_ORDERED(name, operation)
__ORO_ORDERED(exchange_n, atomicExch)
__ORO_FETCH_OR_NOT(add, atomicAdd)
__ORO_FETCH_OR_NOT(sub, atomicSub)
__ORO_FETCH_OR_NOT(and, atomicAnd)
__ORO_FETCH_OR_NOT(or, atomicOr)
__ORO_FETCH_OR_NOT(xor, atomicXor)
__ORO_FETCH_OR_NOT(min, atomicMin)
__ORO_FETCH_OR_NOT(max, atomicMax)

template <class T>
__ORO_DEVICE bool __nv_atomic_compare_exchange_n(T* address, T* expected, __oro::Same<T> wanted, bool /*isWeak*/,
                                                 int orderIfEqual, int orderIfNot,
                                                 int scope = __NV_THREAD_SCOPE_SYSTEM) {
    const int order = orderIfNot == __NV_ATOMIC_RELAXED ? orderIfEqual : int(__NV_ATOMIC_SEQ_CST);
    const auto before = __oro::bitsOf(*expected);
    *expected = __ORO_IN_SCOPE(atomicCAS, address, *expected, wanted);
    return __oro::bitsOf(*expected) == before;
}
