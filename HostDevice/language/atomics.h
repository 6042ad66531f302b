#pragma once
#pragma GCC system_header

namespace oro_host {

template <class T>
struct Same {
    using Type = T;
};

template <class T, class Update>
T update(T* address, Update next) {
    poll();
    T old;
    __atomic_load(address, &old, __ATOMIC_RELAXED);
    T wanted = next(old);
    while (!__atomic_compare_exchange(address, &old, &wanted, true, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED))
        wanted = next(old);
    return old;
}

} // namespace oro_host

#define ORO_HOST_ATOMIC_AS(name, result)                                                                               \
    template <class T>                                                                                                 \
    T name(T* address, typename oro_host::Same<T>::Type value) {                                                       \
        return oro_host::update(address, [value]([[maybe_unused]] T old) { return T(result); });                       \
    }
#define ORO_HOST_ATOMIC(name, result)                                                                                  \
    ORO_HOST_ATOMIC_AS(name, result) ORO_HOST_ATOMIC_AS(name##_block, result) ORO_HOST_ATOMIC_AS(name##_system, result)

ORO_HOST_ATOMIC(atomicAdd, old + value)
ORO_HOST_ATOMIC(atomicSub, old - value)
ORO_HOST_ATOMIC(atomicMin, value < old ? value : old)
ORO_HOST_ATOMIC(atomicMax, old < value ? value : old)
ORO_HOST_ATOMIC(atomicAnd, (old & value))
ORO_HOST_ATOMIC(atomicOr, old | value)
ORO_HOST_ATOMIC(atomicXor, old ^ value)
ORO_HOST_ATOMIC(atomicInc, old >= value ? 0 : old + 1)
ORO_HOST_ATOMIC(atomicDec, old == 0 || old > value ? value : old - 1)
ORO_HOST_ATOMIC_AS(unsafeAtomicAdd, old + value)

// As in CUDA, the halves are added one after the other.
template <class = void>
float4 atomicAdd(float4* address, float4 value) {
    const float2 low = atomicAdd(reinterpret_cast<float2*>(address), {value.x, value.y});
    const float2 high = atomicAdd(reinterpret_cast<float2*>(address) + 1, {value.z, value.w});
    return {low.x, low.y, high.x, high.y};
}

#define ORO_HOST_SWAP(name)                                                                                            \
    template <class T>                                                                                                 \
    T name(T* address, typename oro_host::Same<T>::Type value) {                                                       \
        oro_host::poll();                                                                                              \
        T old = value;                                                                                                 \
        __atomic_exchange(address, &value, &old, __ATOMIC_ACQ_REL);                                                    \
        return old;                                                                                                    \
    }

ORO_HOST_SWAP(atomicExch)
ORO_HOST_SWAP(atomicExch_block)
ORO_HOST_SWAP(atomicExch_system)

#define ORO_HOST_COMPARE_AND_SWAP(name)                                                                                \
    template <class T>                                                                                                 \
    T name(T* address, typename oro_host::Same<T>::Type expected, typename oro_host::Same<T>::Type value) {            \
        oro_host::poll();                                                                                              \
        __atomic_compare_exchange(address, &expected, &value, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);              \
        return expected;                                                                                               \
    }

ORO_HOST_COMPARE_AND_SWAP(atomicCAS)
ORO_HOST_COMPARE_AND_SWAP(atomicCAS_block)
ORO_HOST_COMPARE_AND_SWAP(atomicCAS_system)

template <class T>
T __ldg(const T* address) {
    return *address;
}
