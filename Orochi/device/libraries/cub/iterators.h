// CUB's iterators, and its loads and stores with a cache modifier.
#pragma once

#include "types.h"

#include <cstddef>
#include <iterator>

namespace __oro {

template <class Iterator>
using ValueOfIterator = std::remove_cv_t<typename std::iterator_traits<Iterator>::value_type>;

/// The arithmetic of an iterator whose `at` gives the item at a position.
template <class Self, class Value, class Offset, class Reference = Value>
struct PositionIterator {
    using self_type = Self;
    using difference_type = Offset;
    using value_type = Value;
    using pointer = Value*;
    using reference = Reference;
    using iterator_category = std::random_access_iterator_tag;

    Offset position = 0;

    __ORO_ANYWHERE Reference operator[](Offset index) const {
        return static_cast<const Self&>(*this).at(position + index);
    }
    __ORO_ANYWHERE Reference operator*() const { return (*this)[0]; }
    __ORO_ANYWHERE Self& operator+=(Offset distance) { return position += distance, static_cast<Self&>(*this); }
    __ORO_ANYWHERE Self& operator-=(Offset distance) { return *this += -distance; }
    __ORO_ANYWHERE Self& operator++() { return *this += 1; }
    __ORO_ANYWHERE Self operator++(int) { return ++*this - 1; }
    __ORO_ANYWHERE Self operator+(Offset distance) const { return Self(static_cast<const Self&>(*this)) += distance; }
    __ORO_ANYWHERE Self operator-(Offset distance) const { return *this + -distance; }
    __ORO_ANYWHERE Offset operator-(const Self& other) const {
        return position - other.position + Offset(static_cast<const Self&>(*this).origin() - other.origin());
    }
    __ORO_ANYWHERE bool operator==(const Self& other) const { return *this - other == 0; }
    __ORO_ANYWHERE bool operator!=(const Self& other) const { return *this - other != 0; }
    __ORO_ANYWHERE int origin() const { return 0; }
};

namespace cub {

enum CacheLoadModifier { LOAD_DEFAULT, LOAD_CA, LOAD_CG, LOAD_CS, LOAD_CV, LOAD_LDG, LOAD_VOLATILE };
enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };

} // namespace cub

/// A value as words that can be volatile.
template <class T, class Word = Bits<char[alignof(T)]>>
struct Pieces {
    Word words[sizeof(T) / sizeof(Word)];
};

namespace cub {

/// The modifiers that pass the nearest cache by are volatile here, as kernels read each other's results with them.
template <CacheLoadModifier Modifier, class In>
__ORO_DEVICE ValueOfIterator<In> ThreadLoad(In in) {
    using T = ValueOfIterator<In>;
    if constexpr (std::is_pointer<In>::value &&
                  (Modifier == LOAD_CG || Modifier == LOAD_CV || Modifier == LOAD_VOLATILE)) {
        Pieces<T> pieces;
#pragma unroll
        for (unsigned i = 0; i < sizeof(T) / sizeof pieces.words[0]; ++i)
            pieces.words[i] = reinterpret_cast<const volatile Pieces<T>*>(in)->words[i];
        return bitCast<T>(pieces);
    } else {
        return *in;
    }
}

template <CacheStoreModifier Modifier, class Out, class Value>
__ORO_DEVICE void ThreadStore(Out out, Value value) {
    if constexpr (std::is_pointer<Out>::value &&
                  (Modifier == STORE_CG || Modifier == STORE_WT || Modifier == STORE_VOLATILE)) {
        using T = ValueOfIterator<Out>;
        const auto pieces = bitCast<Pieces<T>, T>(value);
#pragma unroll
        for (unsigned i = 0; i < sizeof(T) / sizeof pieces.words[0]; ++i)
            reinterpret_cast<volatile Pieces<T>*>(out)->words[i] = pieces.words[i];
    } else {
        *out = value;
    }
}

template <class T, class Offset = std::ptrdiff_t>
struct ConstantInputIterator : PositionIterator<ConstantInputIterator<T, Offset>, T, Offset> {
    T value;

    __ORO_ANYWHERE ConstantInputIterator(T each, Offset start = 0) : value(each) { this->position = start; }
    __ORO_ANYWHERE T at(Offset /*index*/) const { return value; }
};

template <class T, class Offset = std::ptrdiff_t>
struct CountingInputIterator : PositionIterator<CountingInputIterator<T, Offset>, T, Offset> {
    T first;

    __ORO_ANYWHERE CountingInputIterator(T start) : first(start) {}
    __ORO_ANYWHERE T at(Offset index) const { return first + T(index); }
    __ORO_ANYWHERE T origin() const { return first; }
};

template <class T, class Function, class In, class Offset = std::ptrdiff_t>
struct TransformInputIterator : PositionIterator<TransformInputIterator<T, Function, In, Offset>, T, Offset> {
    In items;
    mutable Function function;

    __ORO_ANYWHERE TransformInputIterator(In in, Function transform) : items(in), function(transform) {}
    __ORO_ANYWHERE T at(Offset index) const { return function(items[index]); }
    __ORO_ANYWHERE In origin() const { return items; }
};

template <class In, class Offset = std::ptrdiff_t, class T = ValueOfIterator<In>>
struct ArgIndexInputIterator : PositionIterator<ArgIndexInputIterator<In, Offset, T>, KeyValuePair<Offset, T>, Offset> {
    In items;

    __ORO_ANYWHERE ArgIndexInputIterator(In in, Offset start = 0) : items(in) { this->position = start; }
    __ORO_ANYWHERE KeyValuePair<Offset, T> at(Offset index) const { return {index, T(items[index])}; }
    __ORO_ANYWHERE In origin() const { return items; }
};

template <CacheLoadModifier Modifier, class T, class Offset = std::ptrdiff_t>
struct CacheModifiedInputIterator : PositionIterator<CacheModifiedInputIterator<Modifier, T, Offset>, T, Offset> {
    const T* items;

    __ORO_ANYWHERE CacheModifiedInputIterator(const T* in) : items(in) {}
    __ORO_DEVICE T at(Offset index) const { return ThreadLoad<Modifier>(items + index); }
    __ORO_ANYWHERE const T* origin() const { return items; }
};

template <CacheStoreModifier Modifier, class T>
struct CacheModifiedReference {
    T* item;

    __ORO_DEVICE void operator=(const T& value) const { ThreadStore<Modifier>(item, value); }
};

template <CacheStoreModifier Modifier, class T, class Offset = std::ptrdiff_t>
struct CacheModifiedOutputIterator : PositionIterator<CacheModifiedOutputIterator<Modifier, T, Offset>, T, Offset,
                                                      CacheModifiedReference<Modifier, T>> {
    T* items;

    __ORO_ANYWHERE CacheModifiedOutputIterator(T* out) : items(out) {}
    __ORO_ANYWHERE CacheModifiedReference<Modifier, T> at(Offset index) const { return {items + index}; }
    __ORO_ANYWHERE T* origin() const { return items; }
};

struct Discarded {
    template <class T>
    __ORO_ANYWHERE void operator=(const T& /*value*/) const {}
};

template <class Offset = std::ptrdiff_t>
struct DiscardOutputIterator : PositionIterator<DiscardOutputIterator<Offset>, void, Offset, Discarded> {
    __ORO_ANYWHERE DiscardOutputIterator(Offset start = 0) { this->position = start; }
    __ORO_ANYWHERE Discarded at(Offset /*index*/) const { return {}; }
};

} // namespace cub
} // namespace __oro
