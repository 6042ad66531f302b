// CUB's small types, operators and macros.
#pragma once

#include "../../target/base.h"

#include <limits>
#include <type_traits>

#define CUB_VERSION 300200
#define CUB_MAJOR_VERSION 3
#define CUB_MINOR_VERSION 2
#define CUB_SUBMINOR_VERSION 0
#define CUB_PTX_WARP_THREADS int(__oro::kLanes)
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define CUB_QUOTIENT_CEILING(x, y) (((x) + (y)-1) / (y))
#define CUB_ROUND_UP_NEAREST(x, y) (CUB_QUOTIENT_CEILING(x, y) * (y))

namespace __oro {

/// Room in shared memory, where no constructor may run.
template <class T, int Count>
struct Slots {
    alignas(T) unsigned char bytes[Count * sizeof(T)];

    __ORO_DEVICE T& operator[](unsigned index) { return reinterpret_cast<T*>(bytes)[index]; }
};

/// A thread's items are an array, or a single one.
template <class Items>
constexpr int kCountOf = 1;
template <class T, int Count>
constexpr int kCountOf<T[Count]> = Count;

template <class T>
__ORO_ANYWHERE T* startOf(T& item) {
    return &item;
}
template <class T, int Count>
__ORO_ANYWHERE T* startOf(T (&items)[Count]) {
    return items;
}

/// Tells an operator from a value, where either may stand. A lambda converts to bool.
template <class Operator, class T>
using IfOperator = If<kIsSame<T, bool> ? std::is_class<Operator>::value : !std::is_convertible<Operator, T>::value>;

__ORO_CONSTEXPR int ceilingOfLog2(long long number) { return number <= 1 ? 0 : 1 + ceilingOfLog2((number + 1) / 2); }

namespace cub {

struct NullType {};

template <int Value>
struct Int2Type {
    enum { VALUE = Value };
};

template <int Number>
struct Log2 {
    enum { VALUE = ceilingOfLog2(Number) };
};

template <int Number>
struct PowerOfTwo {
    enum { VALUE = (Number & (Number - 1)) == 0 };
};

template <class Number, class Divisor>
__ORO_CONSTEXPR Number DivideAndRoundUp(Number number, Divisor divisor) {
    return static_cast<Number>(number / divisor + (number % divisor != 0));
}

template <class KeyType, class ValueType>
struct KeyValuePair {
    using Key = KeyType;
    using Value = ValueType;

    Key key;
    Value value;

    KeyValuePair() = default;
    __ORO_CONSTEXPR KeyValuePair(const Key& itsKey, const Value& itsValue) : key(itsKey), value(itsValue) {}
    __ORO_ANYWHERE bool operator!=(const KeyValuePair& b) const { return value != b.value || key != b.key; }
};

template <class T>
struct Uninitialized {
    alignas(T) unsigned char storage[sizeof(T)];

    __ORO_ANYWHERE T& Alias() { return *reinterpret_cast<T*>(storage); }
};

template <class T>
struct DoubleBuffer {
    T* d_buffers[2] = {};
    int selector = 0;

    DoubleBuffer() = default;
    __ORO_ANYWHERE DoubleBuffer(T* current, T* alternate) : d_buffers{current, alternate} {}
    __ORO_ANYWHERE T* Current() const { return d_buffers[selector]; }
    __ORO_ANYWHERE T* Alternate() const { return d_buffers[selector ^ 1]; }
};

template <class T>
struct Traits {
    static_assert(std::numeric_limits<T>::is_specialized, "cub::Traits needs a type that std::numeric_limits knows");
    using UnsignedBits = Bits<T>;

    static __ORO_CONSTEXPR T Max() { return (std::numeric_limits<T>::max)(); }
    static __ORO_CONSTEXPR T Lowest() { return std::numeric_limits<T>::lowest(); }
};
template <class T>
using NumericTraits = Traits<T>;
template <class T>
using FpLimits = Traits<T>;

#define __ORO_CUB_OPERATOR(Name, expression)                                                                           \
    struct Name {                                                                                                      \
        template <class Left, class Right>                                                                             \
        __ORO_ANYWHERE auto operator()(const Left& a, const Right& b) const {                                          \
            return expression;                                                                                         \
        }                                                                                                              \
    };
__ORO_CUB_OPERATOR(Sum, a + b)
__ORO_CUB_OPERATOR(Difference, a - b)
__ORO_CUB_OPERATOR(Division, a / b)
__ORO_CUB_OPERATOR(Min, b < a ? b : a)
__ORO_CUB_OPERATOR(Max, b > a ? b : a)
__ORO_CUB_OPERATOR(Equality, a == b)
__ORO_CUB_OPERATOR(Inequality, a != b)
__ORO_CUB_OPERATOR(ArgMin, b.value < a.value || (a.value == b.value && b.key < a.key) ? b : a)
__ORO_CUB_OPERATOR(ArgMax, b.value > a.value || (a.value == b.value && b.key < a.key) ? b : a)
#undef __ORO_CUB_OPERATOR

template <class To>
struct CastOp {
    template <class From>
    __ORO_ANYWHERE To operator()(const From& from) const {
        return static_cast<To>(from);
    }
};

template <class T, int Count, class Operator>
__ORO_DEVICE auto ThreadReduce(const T (&items)[Count], Operator combine) {
    std::decay_t<decltype(combine(items[0], items[0]))> result = items[0];
#pragma unroll
    for (int i = 1; i < Count; ++i) result = combine(result, items[i]);
    return result;
}

template <class T, int Count, class Operator, class Prefix>
__ORO_DEVICE auto ThreadReduce(const T (&items)[Count], Operator combine, Prefix prefix) {
    std::decay_t<decltype(combine(prefix, items[0]))> result = prefix;
#pragma unroll
    for (const T& item : items) result = combine(result, item);
    return result;
}

} // namespace cub
} // namespace __oro
