// Integers of the hardware's widths, and their bits.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace simulator {

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;
using i8 = int8_t;
using i16 = int16_t;
using i32 = int32_t;
using i64 = int64_t;

/// Keeps the low bytes, and fills with zeros.
template <class To, class From>
To bitCast(From from) {
    To to{};
    std::memcpy(&to, &from, std::min(sizeof(To), sizeof(From)));
    return to;
}

constexpr u64 lowBits(unsigned count) { return count >= 64 ? ~u64{0} : (u64{1} << count) - 1; }
constexpr i64 signExtended(u64 bits, unsigned width) { return i64(bits << (64 - width)) >> (64 - width); }

template <class T>
T bitField(T from, unsigned start, unsigned width) {
    if (width == 0) return 0;
    const u64 field = u64(from >> start) & lowBits(width);
    return T(std::is_signed_v<T> && width < 64 ? u64(signExtended(field, width)) : field);
}

template <class T>
T reversed(T bits) {
    T result = 0;
    for (unsigned i = 0; i < sizeof(T) * 8; ++i) result = result << 1 | (bits >> i & 1);
    return result;
}

/// These two give -1 for zero, as the instructions do.
template <class T>
i32 leadingZeros(T bits) {
    return bits == 0 ? -1 : __builtin_clzll(bits) - int(64 - sizeof(T) * 8);
}

inline i32 trailingZeros(u64 bits) { return bits == 0 ? -1 : __builtin_ctzll(bits); }

template <class T>
T* objectAt(u64 address) {
    return reinterpret_cast<T*>(address);
}

inline u64 addressOf(const volatile void* object) { return reinterpret_cast<u64>(object); }

/// State that outlives HIP's own teardown at exit.
template <class T>
T& forever() {
    static T* const kObject = new T;
    return *kObject;
}

} // namespace simulator
