// Any atomic operation, by compare-and-swap.
#pragma once

#include "base.h"

namespace __oro {

/// Stores next(old), and returns old.
template <bool IsForSystem = false, class T, class Next>
__ORO_DEVICE T atomicUpdate(T* address, Next next) {
#ifdef __ORO_HOST
    return oro_host::update(address, next);
#else
    // A small value is swapped as a part of its word.
    using Word = Choose<sizeof(T) == 8, unsigned long long, unsigned>;
    const unsigned offset = sizeof(T) < 4 ? reinterpret_cast<size_t>(address) % 4 : 0, shift = offset * 8;
    Word* const word = reinterpret_cast<Word*>(reinterpret_cast<char*>(address) - offset);
    for (Word seen = *static_cast<volatile Word*>(word);;) {
        const auto old = Bits<T>(seen >> shift);
        const Word expected = seen, wanted = seen ^ Word(old ^ bitsOf<T>(next(bitCast<T>(old)))) << shift;
#if defined(__ORO_AMD) || __ORO_SM >= 60
        seen = IsForSystem ? atomicCAS_system(word, expected, wanted) : atomicCAS(word, expected, wanted);
#else
        seen = atomicCAS(word, expected, wanted);
#endif
        if (seen == expected) return bitCast<T>(old);
    }
#endif
}

} // namespace __oro
