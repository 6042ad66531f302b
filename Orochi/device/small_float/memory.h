// Atomics, loads and shuffles for the 16-bit type at hand and its pair.

#if __ORO_SM >= 70 && __ORO_SM >= __ORO_COMPUTES_FROM_SM
#define __ORO_ATOMIC_ADD(T, kind, type, add)                                                                           \
    __ORO_FALLBACK T atomicAdd(T* address, T value) {                                                                  \
        __oro::Bits<T> old;                                                                                            \
        asm volatile("atom.add.noftz." type " %0, [%1], %2;"                                                           \
                     : "=" kind(old)                                                                                   \
                     : "l"(address), kind(__oro::bitsOf(value))                                                        \
                     : "memory");                                                                                      \
        return __oro::bitCast<T>(old);                                                                                 \
    }
#else
#define __ORO_ATOMIC_ADD(T, kind, type, add)                                                                           \
    __ORO_FALLBACK T atomicAdd(T* address, T value) {                                                                  \
        return __oro::atomicUpdate(address, [value](T old) { return add(old, value); });                               \
    }
#endif
__ORO_ATOMIC_ADD(__ORO_ONE, "h", __ORO_PTX, __hadd)
__ORO_ATOMIC_ADD(__ORO_TWO, "r", __ORO_PTX "x2", __hadd2)
#undef __ORO_ATOMIC_ADD

// The other targets have these for every type.
#ifdef __ORO_NVRTC
#define __ORO_LOAD(T, name)                                                                                            \
    __ORO_FALLBACK T name(const T* address) {                                                                          \
        return __oro::bitCast<T>(name(reinterpret_cast<const __oro::Bits<T>*>(address)));                              \
    }
#define __ORO_STORE(T, name)                                                                                           \
    __ORO_FALLBACK void name(T* address, T value) {                                                                    \
        name(reinterpret_cast<__oro::Bits<T>*>(address), __oro::bitsOf(value));                                        \
    }
#define __ORO_SHUFFLE(T, name)                                                                                         \
    template <class Value, __oro::If<__oro::kIsSame<Value, T>, int> = 0>                                               \
    __ORO_DEVICE T name(unsigned lanes, Value value, int operand, int width = 32) {                                    \
        return __oro::bitCast<T>(__oro::Bits<T>(name(lanes, unsigned(__oro::bitsOf(value)), operand, width)));         \
    }
#define __ORO_MOVE(Kind, name) __ORO_##Kind(__ORO_ONE, name) __ORO_##Kind(__ORO_TWO, name)

__ORO_MOVE(LOAD, __ldg)
__ORO_MOVE(LOAD, __ldca)
__ORO_MOVE(LOAD, __ldcg)
__ORO_MOVE(LOAD, __ldcs)
__ORO_MOVE(LOAD, __ldlu)
__ORO_MOVE(LOAD, __ldcv)
__ORO_MOVE(STORE, __stwb)
__ORO_MOVE(STORE, __stcg)
__ORO_MOVE(STORE, __stcs)
__ORO_MOVE(STORE, __stwt)
__ORO_MOVE(SHUFFLE, __shfl_sync)
__ORO_MOVE(SHUFFLE, __shfl_up_sync)
__ORO_MOVE(SHUFFLE, __shfl_down_sync)
__ORO_MOVE(SHUFFLE, __shfl_xor_sync)
#endif
