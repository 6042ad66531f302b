// The arguments of the calls in Primitives.h.
#pragma once

#include "../Orochi/Device.h"
#include "OrochiPrimitives.h"
#include "PrimitivesNumbers.h"

#include <optional>

namespace Oro {

/// Where a call runs, and with whose scratch. A stream converts to it.
struct Execution {
    /// With `ownScratch`, the call uses that, or only sets its size if its memory is null.
    Execution(oroStream_t onStream = nullptr, oroScratch* ownScratch = nullptr)
        : stream(onStream), scratch(ownScratch) {}

    /// The same for an owned stream.
    Execution(const Stream& onStream, oroScratch* ownScratch = nullptr) : stream(onStream), scratch(ownScratch) {}

    oroStream_t stream;
    oroScratch* scratch;
};

/// How to sort. Set the members by name: later releases may add some.
struct SortOptions {
    bool descending = false;
    bool overwriteInput = false;
    unsigned beginBit = 0;
    std::optional<unsigned> endBit; ///< the key's width by default
};

/// Which end of the order a top-k keeps.
enum class Keep { Largest, Smallest };

/// A number of items. A plain number converts to it.
struct Count {
    /// No items.
    Count() = default;

    /// A number that the host knows.
    template <class Number, class = std::enable_if_t<std::is_convertible_v<const Number&, uint64_t>>>
    Count(const Number& count) : capacity(static_cast<uint64_t>(count)) {}

    /// A number of 32 or 64 bits that is read on the device when the call runs, and cut off at `most`.
    template <class Number, class Capacity>
    Count(const Number* pointer, Capacity most)
        : capacity(static_cast<uint64_t>(most)), onDevice{pointer, sizeof(Number)} {
        static_assert(std::is_unsigned_v<Number> && sizeof(Number) >= 4, "a count is a uint32_t or a uint64_t");
    }

    uint64_t capacity = 0;
    oroDeviceCount onDevice = {};
};

/// The type of a histogram's bounds. It is wider than the items', so that all bytes lie below 256.
template <class T>
using HistogramBound =
    std::conditional_t<!std::is_integral_v<T>, double,
                       std::conditional_t<std::is_unsigned_v<T> && sizeof(T) == 8, uint64_t, int64_t>>;

/// The bits of a 16-bit float, for programs that have no such type on the host. Device code sees a `__half`.
struct Half {
    uint16_t bits;
};

/// The same for `__nv_bfloat16`.
struct Bfloat16 {
    uint16_t bits;
};

/// An operator, a predicate or a comparator as text, with what it needs to know of the user's types. Plain text
/// converts to it.
class Expression {
public:
    /// Null is the sum, or for a comparator `<` with NaNs last.
    Expression(const char* text = nullptr) : m_text(text) {}

    /// Device code that defines the types and functions. Like all text here, it must last until the call returns.
    Expression withSource(const char* source) const { return with(&Expression::m_source, source); }

    /// The name in device code of the input's type. Unless the result has its own, it names that too.
    Expression withInputType(const char* name) const { return with(&Expression::m_input, name); }

    /// The name of the result's type, which is that of `a` and `b`.
    Expression withResultType(const char* name) const { return with(&Expression::m_result, name); }

    /// The name of the type of a predicate's `argument`, where that is not a number or an item.
    Expression withArgumentType(const char* name) const { return with(&Expression::m_argument, name); }

    /// An expression that makes a result of each input `x`, for a scan or a reduction.
    Expression withTransform(const char* transform) const { return with(&Expression::m_transform, transform); }

private:
    friend class Primitives;

    Expression with(const char* Expression::*member, const char* text) const {
        Expression changed = *this;
        changed.*member = text;
        return changed;
    }

    const char* m_text;
    const char *m_source = nullptr, *m_input = nullptr, *m_result = nullptr, *m_argument = nullptr,
               *m_transform = nullptr;
};

namespace detail {

template <class T>
constexpr oroDataType dataTypeOf() {
    static_assert(std::is_trivially_copyable_v<T>, "items are copied as bytes");
    if (std::is_same_v<T, Half>) return oroDataTypeFloat16;
    if (std::is_same_v<T, Bfloat16>) return oroDataTypeBfloat16;
    if (!std::is_arithmetic_v<T> || sizeof(T) > 8) return oroDataTypeUser;
    if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? oroDataTypeFloat32 : oroDataTypeFloat64;
    if (sizeof(T) == 1) return std::is_signed_v<T> ? oroDataTypeInt8 : oroDataTypeUint8;
    if (sizeof(T) == 2) return std::is_signed_v<T> ? oroDataTypeInt16 : oroDataTypeUint16;
    if (sizeof(T) == 4) return std::is_signed_v<T> ? oroDataTypeInt32 : oroDataTypeUint32;
    return std::is_signed_v<T> ? oroDataTypeInt64 : oroDataTypeUint64;
}

template <class T>
constexpr oroDataType numberTypeOf() {
    static_assert(dataTypeOf<T>() != oroDataTypeUser, "this needs a number, an Oro::Half or an Oro::Bfloat16");
    return dataTypeOf<T>();
}

template <class T>
constexpr oroItemType itemTypeOf(const char* name = nullptr) {
    return {dataTypeOf<T>(), sizeof(T), alignof(T), name};
}

#if defined(_MSC_VER) || __GNUC__ >= 11 || __clang_major__ >= 9
template <size_t Size>
struct PlainBytes {
    signed char bytes[Size];
};

/// The bytes of padding have no value, so this is a constant only for a type that has none.
template <class T>
constexpr int sumOfBytes() {
    int sum = 0;
    for (const signed char byte :
         __builtin_bit_cast(PlainBytes<sizeof(T)>, __builtin_bit_cast(T, PlainBytes<sizeof(T)>{})).bytes)
        sum += byte;
    return sum;
}

template <class T, int = sumOfBytes<T>()>
constexpr bool mayHavePadding(int /*preferred*/) {
    return false;
}
#endif

template <class T>
constexpr bool mayHavePadding(long /*otherwise*/) {
    return !std::has_unique_object_representations_v<T>;
}

template <class Key>
constexpr oroItemType keyTypeOf() {
    if constexpr (dataTypeOf<Key>() == oroDataTypeUser && !std::has_unique_object_representations_v<Key>)
        static_assert(!mayHavePadding<Key>(0), "keys are compared byte by byte, so their type can have no padding: "
                                               "give it members that fill the gaps, and set those to zero");
    return itemTypeOf<Key>();
}

template <class Index>
constexpr size_t indexSizeOf() {
    static_assert(std::is_integral_v<Index> && sizeof(Index) >= 4, "this needs an integer of 32 or 64 bits");
    return sizeof(Index);
}

template <class Offset>
constexpr oroSegments segmentsOf(const Offset* offsets, const Count& count) {
    return {offsets, indexSizeOf<Offset>(), count.capacity, count.onDevice};
}

} // namespace detail
} // namespace Oro
