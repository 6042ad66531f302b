// Any atomic operation, by compare-and-swap.
#pragma once

#include "../target/target.h"

namespace __oro {

/// Stores next(old), and returns old.
template <Scope Reach = Scope::Device, class T, class Next>
__ORO_DEVICE T atomicUpdate(T* address, Next next) {
#ifdef __ORO_HOST
    using Word = Bits<T>;
    Word* const word = reinterpret_cast<Word*>(address);
    constexpr unsigned shift = 0;
    Word seen = __atomic_load_n(word, __ATOMIC_RELAXED);
#else
    // A small value is swapped as a part of its word.
    using Word = Choose<sizeof(T) == 8, unsigned long long, unsigned>;
    const unsigned offset = sizeof(T) < 4 ? reinterpret_cast<size_t>(address) % 4 : 0, shift = offset * 8;
    Word* const word = reinterpret_cast<Word*>(reinterpret_cast<char*>(address) - offset);
    Word seen = *static_cast<volatile Word*>(word);
#endif
    while (true) {
        const auto old = Bits<T>(seen >> shift);
        const Word expected = seen, wanted = seen ^ Word(old ^ bitsOf<T>(next(bitCast<T>(old)))) << shift;
        seen = compareAndSwap<Reach>(word, expected, wanted);
        if (seen == expected) return bitCast<T>(old);
    }
}

} // namespace __oro
