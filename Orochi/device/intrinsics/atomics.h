// Every atomic operation in every scope.
#pragma once

#include "atomic_update.h"

namespace __oro {

template <class T>
using Atomic = If<kIsNumber<T>, T>;

// Where the sign does not matter, the instruction for the unsigned type serves all integers of its size.
#define __ORO_ON_BITS(Name, result, instruction)                                                                       \
    template <Scope Reach, class T>                                                                                    \
    __ORO_DEVICE T atomic##Name##In(T* address, T value) {                                                             \
        if constexpr (kIsInteger<T> && sizeof(T) >= 4 && (__ORO_SM == 0 || Reach == Scope::Device))                    \
            return T(__ORO_INSTRUCTION_FOR(Name, instruction, reinterpret_cast<Bits<T>*>(address), Bits<T>(value)));   \
        else                                                                                                           \
            return atomicUpdate<Reach>(address, [value]([[maybe_unused]] T old) { return T(result); });                \
    }
#define __ORO_BY_SWAPS(Name, result)                                                                                   \
    template <Scope Reach, class T>                                                                                    \
    __ORO_DEVICE T atomic##Name##In(T* address, T value) {                                                             \
        return atomicUpdate<Reach>(address, [value](T old) { return T(result); });                                     \
    }
#ifdef __ORO_AMD
#define __ORO_WRAPPING(Name, result, builtin)                                                                          \
    template <Scope Reach, class T>                                                                                    \
    __ORO_DEVICE T atomic##Name##In(T* address, T value) {                                                             \
        if constexpr (kIsOneOf<T, unsigned> && Reach == Scope::System)                                                 \
            return builtin(address, value, __ATOMIC_RELAXED, "");                                                      \
        else if constexpr (kIsOneOf<T, unsigned>)                                                                      \
            return builtin(address, value, __ATOMIC_RELAXED, "agent");                                                 \
        else                                                                                                           \
            return atomicUpdate<Reach>(address, [value](T old) { return T(result); });                                 \
    }
#elif defined(__ORO_NVIDIA) && !defined(__ORO_NVRTC)
#define __ORO_WRAP_Inc __nvvm_atom_inc_gen_ui
#define __ORO_WRAP_Dec __nvvm_atom_dec_gen_ui
#define __ORO_WRAPPING(Name, result, builtin)                                                                          \
    template <Scope Reach, class T>                                                                                    \
    __ORO_DEVICE T atomic##Name##In(T* address, T value) {                                                             \
        if constexpr (kIsOneOf<T, unsigned> && Reach == Scope::Device)                                                 \
            return __ORO_WRAP_##Name(address, value);                                                                  \
        else                                                                                                           \
            return atomicUpdate<Reach>(address, [value](T old) { return T(result); });                                 \
    }
#else
#define __ORO_WRAPPING(Name, result, builtin) __ORO_BY_SWAPS(Name, result)
#endif

#ifdef __ORO_NVRTC
#define __ORO_INSTRUCTION_FOR(Name, instruction, ...) atomic##Name(__VA_ARGS__)
#else
#define __ORO_INSTRUCTION_FOR(Name, instruction, ...) __ORO_FETCH_AND(instruction, __VA_ARGS__)
#endif

// clang-format off
__ORO_IF_USED(atomicAnd, __ORO_ON_BITS)(And, old & value, fetch_and)
__ORO_IF_USED(atomicOr, __ORO_ON_BITS)(Or, old | value, fetch_or)
__ORO_IF_USED(atomicXor, __ORO_ON_BITS)(Xor, old ^ value, fetch_xor)
__ORO_IF_USED(atomicInc, __ORO_WRAPPING)(Inc, old >= value ? 0 : old + 1, __builtin_amdgcn_atomic_inc32)
__ORO_IF_USED(atomicDec, __ORO_WRAPPING)(Dec, old == 0 || old > value ? value : old - 1, __builtin_amdgcn_atomic_dec32)

#if !defined(__ORO_NVRTC) && !defined(__ORO_HOST)
#define __ORO_ON_VALUES(Name, result, instruction, condition)                                                          \
    template <Scope Reach, class T>                                                                                    \
    __ORO_DEVICE T atomic##Name##In(T* address, T value) {                                                             \
        if constexpr (sizeof(T) >= 4 && (__ORO_SM == 0 || Reach == Scope::Device) && (condition))                        \
            return __ORO_FETCH_AND(instruction, address, value);                                                       \
        else                                                                                                           \
            return atomicUpdate<Reach>(address, [value]([[maybe_unused]] T old) { return T(result); });                \
    }
__ORO_ON_VALUES(Add, old + value, fetch_add, true)
__ORO_ON_VALUES(Exch, value, exchange, true)
__ORO_ON_VALUES(Min, value < old ? value : old, fetch_min, kIsInteger<T>)
__ORO_ON_VALUES(Max, old < value ? value : old, fetch_max, kIsInteger<T>)
#else
#ifdef __ORO_NVRTC
template <Scope Reach, class T>
__ORO_DEVICE T atomicAddIn(T* address, T value) {
    if constexpr (Reach == Scope::Device && kIsInteger<T> && sizeof(T) >= 4)
        return T(atomicAdd(reinterpret_cast<Bits<T>*>(address), Bits<T>(value)));
    else if constexpr (Reach == Scope::Device && (kIsSame<T, float> || (kIsSame<T, double> && __ORO_SM >= 60)))
        return atomicAdd(address, value);
    else
        return atomicUpdate<Reach>(address, [value](T old) { return T(old + value); });
}
#else
__ORO_ON_BITS(Add, old + value, fetch_add)
#endif
__ORO_IF_USED(atomicExch, __ORO_ON_BITS)(Exch, value, exchange)
__ORO_BY_SWAPS(Min, value < old ? value : old)
__ORO_BY_SWAPS(Max, old < value ? value : old)
#endif

template <Scope Reach, class T>
__ORO_DEVICE T atomicSubIn(T* address, T value) {
    if constexpr (kIsInteger<T>)
        return atomicAddIn<Reach>(address, T(0 - Bits<T>(value)));
    else
        return atomicAddIn<Reach>(address, -value);
}
// clang-format on

template <Scope Reach, class T>
__ORO_DEVICE T atomicCASIn(T* address, T expected, T value) {
    if constexpr (sizeof(T) >= 4)
        return bitCast<T>(compareAndSwap<Reach>(reinterpret_cast<Bits<T>*>(address), bitsOf(expected), bitsOf(value)));
    else
        return atomicUpdate<Reach>(address, [=](T old) { return bitsOf(old) == bitsOf(expected) ? value : old; });
}

} // namespace __oro

// CUDA's own overloads, which must rank as they do there.
#ifndef __ORO_NVRTC
#define __ORO_ATOMIC(name, T)                                                                                          \
    __ORO_FALLBACK T name(T* address, T value) { return __oro::name##In<__oro::Scope::Device>(address, value); }
#define __ORO_ATOMICS(T)                                                                                               \
    __ORO_ATOMIC(atomicAdd, T)                                                                                         \
    __ORO_ATOMIC(atomicSub, T)                                                                                         \
    __ORO_ATOMIC(atomicExch, T)                                                                                        \
    __ORO_ATOMIC(atomicMin, T)                                                                                         \
    __ORO_ATOMIC(atomicMax, T)                                                                                         \
    __ORO_ATOMIC(atomicAnd, T)                                                                                         \
    __ORO_ATOMIC(atomicOr, T)                                                                                          \
    __ORO_ATOMIC(atomicXor, T)                                                                                         \
    __ORO_FALLBACK T atomicCAS(T* address, T expected, T value) {                                                      \
        return __oro::atomicCASIn<__oro::Scope::Device>(address, expected, value);                                     \
    }
__ORO_ATOMICS(int)
__ORO_ATOMICS(unsigned)
__ORO_ATOMICS(unsigned long long)
__ORO_ATOMIC(atomicAdd, float)
__ORO_ATOMIC(atomicAdd, double)
__ORO_ATOMIC(atomicExch, float)
#endif

// Every other type and scope. A block's scope is served by the device's.
#define __ORO_ANY_ATOMIC(name, operation, Reach)                                                                       \
    template <class T>                                                                                                 \
    __ORO_DEVICE __oro::Atomic<T> name(T* address, __oro::LastResort<__oro::Same<T>> operand) {                        \
        return __oro::operation##In<__oro::Scope::Reach>(address, operand.value);                                      \
    }
#define __ORO_ANY_SCOPE(X, name)                                                                                       \
    __ORO_IF_USED(name, X)                                                                                             \
    (name, name, Device) __ORO_IF_USED(name##_block, X)(name##_block, name, Device)                                    \
        __ORO_IF_USED(name##_system, X)(name##_system, name, System)
__ORO_ANY_SCOPE(__ORO_ANY_ATOMIC, atomicAdd)
__ORO_ANY_SCOPE(__ORO_ANY_ATOMIC, atomicSub)
__ORO_ANY_SCOPE(__ORO_ANY_ATOMIC, atomicExch)
__ORO_ANY_SCOPE(__ORO_ANY_ATOMIC, atomicMin)
__ORO_ANY_SCOPE(__ORO_ANY_ATOMIC, atomicMax)
__ORO_ANY_SCOPE(__ORO_ANY_ATOMIC, atomicAnd)
__ORO_ANY_SCOPE(__ORO_ANY_ATOMIC, atomicOr)
__ORO_ANY_SCOPE(__ORO_ANY_ATOMIC, atomicXor)
__ORO_ANY_SCOPE(__ORO_ANY_ATOMIC, atomicInc)
__ORO_ANY_SCOPE(__ORO_ANY_ATOMIC, atomicDec)

#define __ORO_ANY_SWAP(name, operation, Reach)                                                                         \
    template <class T>                                                                                                 \
    __ORO_DEVICE __oro::Atomic<T> name(T* address, __oro::LastResort<__oro::Same<T>> expected,                         \
                                       __oro::LastResort<__oro::Same<T>> wanted) {                                     \
        return __oro::atomicCASIn<__oro::Scope::Reach>(address, expected.value, wanted.value);                         \
    }
__ORO_ANY_SCOPE(__ORO_ANY_SWAP, atomicCAS)

// hiprtc's own pick the instructions that AMD calls safe or unsafe.
#ifndef __ORO_HIPRTC
#define __ORO_ATOMIC_ALIAS(alias, name) __ORO_IF_USED(alias, __ORO_ALIAS)(alias, name)
#define __ORO_ALIAS(alias, name)                                                                                       \
    template <class T>                                                                                                 \
    __ORO_DEVICE T alias(T* address, __oro::LastResort<__oro::Same<T>> operand) {                                      \
        return __oro::name##In<__oro::Scope::Device>(address, operand.value);                                          \
    }
__ORO_ATOMIC_ALIAS(atomicAddNoRet, atomicAdd)
__ORO_ATOMIC_ALIAS(safeAtomicAdd, atomicAdd)
__ORO_ATOMIC_ALIAS(safeAtomicMin, atomicMin)
__ORO_ATOMIC_ALIAS(safeAtomicMax, atomicMax)
__ORO_ATOMIC_ALIAS(unsafeAtomicAdd, atomicAdd)
__ORO_ATOMIC_ALIAS(unsafeAtomicMin, atomicMin)
__ORO_ATOMIC_ALIAS(unsafeAtomicMax, atomicMax)
#endif

// As in CUDA, each element of a float2 or a float4 is added atomically, and the vector as a whole is not.
template <class V, class = __oro::If<__oro::kIsSame<decltype(V::y), float>>>
__ORO_DEVICE V atomicAdd(V* address, __oro::LastResort<__oro::Same<V>> operand) {
    float* const terms = reinterpret_cast<float*>(&operand.value);
    for (unsigned i = 0; i < sizeof(V) / sizeof(float); ++i)
        terms[i] = atomicAdd(reinterpret_cast<float*>(address) + i, terms[i]);
    return operand.value;
}
