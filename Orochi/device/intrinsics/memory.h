// Loads and stores with a hint for the caches, for the types and targets that have no such instruction.
#pragma once

#include "../target/base.h"

#define __ORO_PLAIN_LOAD(name)                                                                                         \
    template <class T, class... None>                                                                                  \
    __ORO_DEVICE T name(const T* address, None...) {                                                                   \
        return *address;                                                                                               \
    }
#define __ORO_PLAIN_STORE(name)                                                                                        \
    template <class T>                                                                                                 \
    __ORO_DEVICE void name(T* address, __oro::Same<T> value) {                                                         \
        *address = value;                                                                                              \
    }

__ORO_PLAIN_LOAD(__ldg)
__ORO_PLAIN_LOAD(__ldca)
__ORO_PLAIN_LOAD(__ldcs)
__ORO_PLAIN_LOAD(__ldlu)
__ORO_PLAIN_STORE(__stwb)
__ORO_PLAIN_STORE(__stcs)

#if defined(__ORO_NVRTC) || !defined(__clang__)
__ORO_PLAIN_LOAD(__builtin_nontemporal_load)
template <class T>
__ORO_DEVICE void __builtin_nontemporal_store(__oro::Same<T> value, T* address) {
    *address = value;
}
#endif

// Kernels rely on these to pass the cache of their own multiprocessor.
template <class T>
__ORO_DEVICE T __ldcv(const T* address) {
    using Word = __oro::Bits<char[alignof(T)]>;
    struct {
        Word words[sizeof(T) / sizeof(Word)];
    } copy;
    for (unsigned i = 0; i < sizeof(T) / sizeof(Word); ++i)
        copy.words[i] = reinterpret_cast<const volatile Word*>(address)[i];
    return __oro::bitCast<T>(copy);
}
template <class T>
__ORO_DEVICE void __stwt(T* address, __oro::Same<T> value) {
    using Word = __oro::Bits<char[alignof(T)]>;
    struct Copy {
        Word words[sizeof(T) / sizeof(Word)];
    };
    const auto copy = __oro::bitCast<Copy>(value);
    for (unsigned i = 0; i < sizeof(T) / sizeof(Word); ++i)
        reinterpret_cast<volatile Word*>(address)[i] = copy.words[i];
}
template <class T>
__ORO_DEVICE T __ldcg(const T* address) {
    return __ldcv<T>(address);
}
template <class T>
__ORO_DEVICE void __stcg(T* address, __oro::Same<T> value) {
    __stwt<T>(address, value);
}
