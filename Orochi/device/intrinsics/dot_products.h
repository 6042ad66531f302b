// CUDA's dot products of the bytes or the halves of words.
#pragma once

#include "vector_types.h"

// nvrtc 12.0 declares them and has no code for them.
#if defined(__ORO_NVRTC) && __CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ == 0
#define __dp4a __oro_dp4a
#define __dp2a_lo __oro_dp2a_lo
#define __dp2a_hi __oro_dp2a_hi
#endif

namespace __oro {

template <class Part>
__ORO_DEVICE int partOf(unsigned word, unsigned index) {
    return Part(word >> index * sizeof(Part) * 8);
}

/// `first` is the byte of b to start from.
template <class Left, class Right>
__ORO_DEVICE unsigned dot(unsigned a, unsigned b, unsigned sum, unsigned first) {
    for (unsigned i = 0; i < 4 / sizeof(Left); ++i) sum += unsigned(partOf<Left>(a, i) * partOf<Right>(b, first + i));
    return sum;
}

} // namespace __oro

#define __ORO_DOT(name, Word, Left, Right, Left4, Right4, first)                                                       \
    __ORO_FALLBACK Word name(Word a, Word b, Word sum) { return Word(__oro::dot<Left, Right>(a, b, sum, first)); }     \
    __ORO_FALLBACK Word name(Left4 a, Right4 b, Word sum) {                                                            \
        return name<>(Word(__oro::bitsOf(a)), Word(__oro::bitsOf(b)), sum);                                            \
    }
__ORO_DOT(__dp4a, int, signed char, signed char, char4, char4, 0)
__ORO_DOT(__dp4a, unsigned, unsigned char, unsigned char, uchar4, uchar4, 0)
__ORO_DOT(__dp2a_lo, int, short, signed char, short2, char4, 0)
__ORO_DOT(__dp2a_hi, int, short, signed char, short2, char4, 2)
__ORO_DOT(__dp2a_lo, unsigned, unsigned short, unsigned char, ushort2, uchar4, 0)
__ORO_DOT(__dp2a_hi, unsigned, unsigned short, unsigned char, ushort2, uchar4, 2)
