// <bit>
#pragma once

#include "../intrinsics/bits.h"
#include "../target/base.h"

namespace std {

template <class To, class From>
__ORO_ANYWHERE To bit_cast(const From& from) {
    return __oro::bitCast<To>(from);
}

template <class T>
__ORO_ANYWHERE int popcount(T bits) {
    return sizeof(T) > 4 ? __popcll(bits) : __popc(unsigned(bits));
}
template <class T>
__ORO_ANYWHERE int bit_width(T bits) {
    return sizeof(T) > 4 ? 64 - __clzll(static_cast<long long>(bits)) : 32 - __clz(int(bits));
}
template <class T>
__ORO_ANYWHERE int countl_zero(T bits) {
    return int(sizeof(T)) * 8 - std::bit_width(bits);
}
template <class T>
__ORO_ANYWHERE int countr_zero(T bits) {
    return std::popcount(T(~bits & (bits - 1)));
}
template <class T>
__ORO_ANYWHERE int countl_one(T bits) {
    return std::countl_zero(T(~bits));
}
template <class T>
__ORO_ANYWHERE int countr_one(T bits) {
    return std::countr_zero(T(~bits));
}
template <class T>
__ORO_ANYWHERE T bit_floor(T bits) {
    return bits == 0 ? T(0) : T(T(1) << (std::bit_width(bits) - 1));
}
template <class T>
__ORO_ANYWHERE T bit_ceil(T bits) {
    return bits <= 1 ? T(1) : T(T(1) << std::bit_width(T(bits - 1)));
}
template <class T>
__ORO_CONSTEXPR bool has_single_bit(T bits) {
    return bits != 0 && (bits & (bits - 1)) == 0;
}

template <class T>
__ORO_CONSTEXPR T rotl(T bits, int count) {
    constexpr unsigned kLast = sizeof(T) * 8 - 1;
    return T(bits << (unsigned(count) & kLast) | bits >> ((0U - unsigned(count)) & kLast));
}
template <class T>
__ORO_CONSTEXPR T rotr(T bits, int count) {
    return std::rotl(bits, -count);
}

} // namespace std
