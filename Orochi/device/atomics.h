// Every atomic operation in every scope, for the types that a target lacks.
#pragma once

#include "atomic_update.h"

#ifndef __ORO_HOST

namespace __oro {
template <class T>
using Atomic = If<kIsNumber<T>, T>;
} // namespace __oro

#define __ORO_ATOMIC_IN(name, isForSystem, result)                                                                     \
    template <class T>                                                                                                 \
    __ORO_DEVICE __oro::Atomic<T> name(T* address, __oro::Same<T> value) {                                             \
        return __oro::atomicUpdate<isForSystem>(address, [value]([[maybe_unused]] T old) { return T(result); });       \
    }
// A block's scope is served by the device's.
#define __ORO_ATOMIC_SCOPES(name, result)                                                                              \
    __ORO_ATOMIC_IN(name##_system, true, result)                                                                       \
    template <class T>                                                                                                 \
    __ORO_DEVICE T name##_block(T* address, __oro::Same<T> value) {                                                    \
        return name(address, value);                                                                                   \
    }
#define __ORO_ATOMIC(name, result) __ORO_ATOMIC_IN(name, false, result) __ORO_ATOMIC_SCOPES(name, result)

// Where the sign does not matter, the instruction for the unsigned type serves all integers of its size.
#define __ORO_ATOMIC_ON_BITS(name, result, instruction, operand)                                                       \
    template <class T>                                                                                                 \
    __ORO_DEVICE __oro::Atomic<T> name(T* address, __oro::Same<T> value) {                                             \
        using Word = __oro::Bits<T>;                                                                                   \
        if constexpr (__oro::kIsInteger<T> && sizeof(T) >= 4)                                                          \
            return T(instruction(reinterpret_cast<Word*>(address), Word(operand)));                                    \
        else                                                                                                           \
            return __oro::atomicUpdate(address, [value]([[maybe_unused]] T old) { return T(result); });                \
    }                                                                                                                  \
    __ORO_ATOMIC_SCOPES(name, result)

__ORO_ATOMIC_ON_BITS(atomicAdd, old + value, atomicAdd, value)
__ORO_ATOMIC_ON_BITS(atomicSub, old - value, atomicAdd, 0 - Word(value))
__ORO_ATOMIC_ON_BITS(atomicExch, value, atomicExch, value)
__ORO_ATOMIC_ON_BITS(atomicAnd, (old & value), atomicAnd, value)
__ORO_ATOMIC_ON_BITS(atomicOr, old | value, atomicOr, value)
__ORO_ATOMIC_ON_BITS(atomicXor, old ^ value, atomicXor, value)
__ORO_ATOMIC(atomicMin, value < old ? value : old)
__ORO_ATOMIC(atomicMax, old < value ? value : old)
__ORO_ATOMIC(atomicInc, old >= value ? 0 : old + 1)
__ORO_ATOMIC(atomicDec, old == 0 || old > value ? value : old - 1)

#define __ORO_COMPARE_AND_SWAP(name, isForSystem)                                                                      \
    template <class T>                                                                                                 \
    __ORO_DEVICE __oro::Atomic<T> name(T* address, __oro::Same<T> expected, __oro::Same<T> value) {                    \
        return __oro::atomicUpdate<isForSystem>(                                                                       \
            address, [=](T old) { return __oro::bitsOf(old) == __oro::bitsOf(expected) ? value : old; });              \
    }
__ORO_COMPARE_AND_SWAP(atomicCAS, false)
__ORO_COMPARE_AND_SWAP(atomicCAS_system, true)
template <class T>
__ORO_DEVICE T atomicCAS_block(T* address, __oro::Same<T> expected, __oro::Same<T> value) {
    return atomicCAS(address, expected, value);
}

#endif

#define __ORO_ATOMIC_ALIAS(alias, name)                                                                                \
    template <class T>                                                                                                 \
    __ORO_DEVICE T alias(T* address, __oro::Same<T> value) {                                                           \
        return name(address, value);                                                                                   \
    }
__ORO_ATOMIC_ALIAS(atomicAddNoRet, atomicAdd)
__ORO_ATOMIC_ALIAS(safeAtomicAdd, atomicAdd)
__ORO_ATOMIC_ALIAS(safeAtomicMin, atomicMin)
__ORO_ATOMIC_ALIAS(safeAtomicMax, atomicMax)
__ORO_ATOMIC_ALIAS(unsafeAtomicMin, atomicMin)
__ORO_ATOMIC_ALIAS(unsafeAtomicMax, atomicMax)
#ifndef __ORO_HOST
__ORO_ATOMIC_ALIAS(unsafeAtomicAdd, atomicAdd)

// As in CUDA, each element is added atomically, and the vector as a whole is not.
__ORO_FALLBACK float2 atomicAdd(float2* address, float2 value) {
    auto* const elements = reinterpret_cast<float*>(address);
    return make_float2(atomicAdd(elements, value.x), atomicAdd(elements + 1, value.y));
}
__ORO_FALLBACK float4 atomicAdd(float4* address, float4 value) {
    auto* const elements = reinterpret_cast<float*>(address);
    return make_float4(atomicAdd(elements, value.x), atomicAdd(elements + 1, value.y), atomicAdd(elements + 2, value.z),
                       atomicAdd(elements + 3, value.w));
}
#endif
