// Fits a program's iterators and functors to the kernels, which hold any type but a number as plain bits.
#pragma once

#include "../common/kernels/common.h"
#include "../select/kernels/select.h"
#include "interface.h"

#include <type_traits>

struct __half;
struct __nv_bfloat16;
struct hip_bfloat16;

namespace oro::primitives {

template <class T>
constexpr bool kIsHalf =
    std::is_same_v<T, __half> || std::is_same_v<T, __nv_bfloat16> || std::is_same_v<T, hip_bfloat16>;

/// In 8 bits of precision, 256 + 1 is 256.
template <class T>
using Widened = Either<kIsHalf<T>, float, T>;

template <class T>
struct Storing {
    static_assert(std::is_trivially_destructible_v<T>, "items are copied as bytes, so they can have no destructor");
    using Type = Either<std::is_arithmetic_v<T> && sizeof(T) <= 8, T, Bits<sizeof(T), minOf<u32>(alignof(T), 16)>>;
};

template <class T>
using Stored = typename Storing<T>::Type;

template <class Iterator, class Otherwise, class = void>
struct Declared {
    using Type = Otherwise;
};
template <class T, class Otherwise>
struct Declared<T*, Otherwise> {
    using Type = std::remove_cv_t<T>;
};
template <class Iterator, class Otherwise>
struct Declared<Iterator, Otherwise, std::enable_if_t<!std::is_void_v<typename Iterator::value_type>>> {
    using Type = typename Iterator::value_type;
};

/// Only for its type, which host code could not ask of a device function.
template <class Iterator>
__host__ __device__ decltype(auto) firstOf(Iterator& items) {
    return items[0];
}

template <class Iterator>
using ReferenceOf = decltype(firstOf(__oro::valueOfType<Iterator&>()));

template <class In>
using ItemOf = typename Declared<In, std::decay_t<ReferenceOf<In>>>::Type;

/// An output that declares no type has that of the numbers that it refers to, or else this one.
template <class Out, class Otherwise, class Referred = std::decay_t<ReferenceOf<Out>>>
using WrittenTo =
    typename Declared<Out, Either<std::is_arithmetic_v<Referred> || kIsHalf<Referred>, Referred, Otherwise>>::Type;

template <class Out, class In>
using ResultOf = WrittenTo<Out, ItemOf<In>>;

template <class T>
ORO_DEVICE Stored<T> stored(const T& item) {
    return reinterpreted<Stored<T>>(item);
}

/// It needs only the iterator's `[]`.
template <class T, class Iterator>
struct Reader {
    Iterator items;
    int64_t offset;

    ORO_DEVICE Reader operator+(int64_t distance) const { return {items, offset + distance}; }
    ORO_DEVICE Stored<T> operator[](int64_t index) const {
        Iterator own = items; // its [] need not be const
        return stored<T>(own[offset + index]);
    }
};

/// It takes a T, and writes an Item.
template <class T, class Iterator, class Item>
struct Writer {
    struct Slot {
        Iterator items;
        int64_t index;

        // NOLINTNEXTLINE(misc-unconventional-assign-operator)
        ORO_DEVICE void operator=(const Stored<T>& item) { items[index] = static_cast<Item>(reinterpreted<T>(item)); }
    };

    Iterator items;
    int64_t offset;

    ORO_DEVICE Writer operator+(int64_t distance) const { return {items, offset + distance}; }
    ORO_DEVICE Slot operator[](int64_t index) const { return {items, offset + index}; }
};

template <class T, class Iterator>
constexpr bool kPointsTo = std::is_same_v<Iterator, T*> || std::is_same_v<Iterator, const T*>;

/// What the host code checks: the pointer itself, or the mark of an iterator.
template <class T, class Iterator>
Stored<T>* addressOf([[maybe_unused]] Iterator items) {
    if constexpr (kPointsTo<T, Iterator>)
        return reinterpret_cast<Stored<T>*>(const_cast<T*>(items));
    else
        return reinterpret_cast<Stored<T>*>(kIteratorAddress); // NOLINT(performance-no-int-to-ptr)
}

// Pointers stay pointers, so that the kernels move whole packs.
template <class T, class In>
auto readerOf(In items) {
    if constexpr (kPointsTo<T, In>)
        return static_cast<const Stored<T>*>(addressOf<T>(items));
    else
        return Reader<T, In>{items, 0};
}

template <class T, class Item = T, class Out>
auto writerOf(Out items) {
    if constexpr (std::is_same_v<Out, T*>)
        return addressOf<T>(items);
    else
        return Writer<T, Out, Item>{items, 0};
}

/// A functor that takes items of the type T, and gives a Result.
template <class Result, class T, class Function>
struct OnStored {
    static_assert(std::is_class_v<Function>,
                  "this needs a functor such as oro::Max(), or a device lambda. Text is for Oro::Primitives, and the "
                  "address of a function would be the host's");

    mutable Function function;

    template <class... Items>
    ORO_DEVICE Stored<Result> operator()(const Items&... items) const {
        return stored(static_cast<Result>(function(reinterpreted<T>(items)...)));
    }
};

template <class T, class Function>
constexpr bool kMayHaveEffects<OnStored<bool, T, Function>> = true;

template <class Result, class T, class Function>
OnStored<Result, T, Function> onStored(Function function) {
    return {function};
}

struct Equal {
    template <class T>
    ORO_DEVICE bool operator()(const T& a, const T& b) const {
        return a == b;
    }
};

} // namespace oro::primitives
