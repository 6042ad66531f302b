// <tuple>
#pragma once

#include "utility.h"

namespace __oro {

template <size_t I, class T>
struct TupleItem {
    T value;
};

template <size_t I, class T>
__ORO_CONSTEXPR T& itemOf(TupleItem<I, T>& item) {
    return item.value;
}
template <size_t I, class T>
__ORO_CONSTEXPR const T& itemOf(const TupleItem<I, T>& item) {
    return item.value;
}
template <size_t I, class T>
__host__ __device__ Is<T> typeOfItem(const TupleItem<I, T>*);

template <class Indexes, class... Types>
struct TupleItems;
template <size_t... I, class... Types>
struct TupleItems<std::index_sequence<I...>, Types...> : TupleItem<I, Types>... {
    __ORO_CONSTEXPR TupleItems() : TupleItem<I, Types>()... {}
    template <class... Values>
    __ORO_CONSTEXPR TupleItems(int /*notACopy*/, Values&&... values)
        : TupleItem<I, Types>{static_cast<Types>(static_cast<Values&&>(values))}... {}
    template <class Other>
    __ORO_CONSTEXPR TupleItems(const Other* other) : TupleItems(0, itemOf<I>(*other)...) {}

    template <class Other>
    __ORO_CONSTEXPR void assign(const Other& other) {
        ((itemOf<I>(*this) = itemOf<I>(other)), ...);
    }
    template <class Other>
    __ORO_CONSTEXPR bool equals(const Other& other) const {
        return ((itemOf<I>(*this) == itemOf<I>(other)) && ...);
    }
    template <class Other>
    __ORO_CONSTEXPR bool precedes(const Other& other) const {
        bool isLess = false;
        static_cast<void>(
            (((isLess = itemOf<I>(*this) < itemOf<I>(other)) || itemOf<I>(other) < itemOf<I>(*this)) || ...));
        return isLess;
    }
};

struct Ignored {
    template <class T>
    __ORO_CONSTEXPR const Ignored& operator=(const T& /*value*/) const {
        return *this;
    }
};

} // namespace __oro

namespace std {

template <class... Types>
class tuple : public __oro::TupleItems<index_sequence_for<Types...>, Types...> {
    using Items = __oro::TupleItems<index_sequence_for<Types...>, Types...>;

public:
    tuple() = default;
    tuple(const tuple&) = default;
    template <size_t Count = sizeof...(Types), class = enable_if_t<Count != 0>>
    __ORO_CONSTEXPR tuple(const Types&... values) : Items(0, values...) {}
    template <class... Values, class = enable_if_t<sizeof...(Values) == sizeof...(Types)>,
              class = enable_if_t<(is_convertible_v<Values, Types> && ...)>>
    __ORO_CONSTEXPR tuple(Values&&... values) : Items(0, static_cast<Values&&>(values)...) {}
    template <class... Others, class = enable_if_t<sizeof...(Others) == sizeof...(Types)>>
    __ORO_CONSTEXPR tuple(const tuple<Others...>& other) : Items(&other) {}
    template <class A, class B>
    __ORO_CONSTEXPR tuple(const pair<A, B>& both) : Items(0, both.first, both.second) {}

    __ORO_CONSTEXPR tuple& operator=(const tuple& other) { return this->template operator=<Types...>(other); }
    template <class... Others>
    __ORO_CONSTEXPR tuple& operator=(const tuple<Others...>& other) {
        this->assign(other);
        return *this;
    }
    template <class A, class B>
    __ORO_CONSTEXPR tuple& operator=(const pair<A, B>& both) {
        return *this = tuple<A, B>(both);
    }
};
template <class... Types>
__host__ __device__ tuple(Types...)->tuple<Types...>;

template <class... Types>
struct tuple_size<tuple<Types...>> : integral_constant<size_t, sizeof...(Types)> {};
template <size_t I, class... Types>
struct tuple_element<I, tuple<Types...>> : decltype(__oro::typeOfItem<I>(static_cast<tuple<Types...>*>(nullptr))) {};

template <size_t I, class... Types>
__ORO_CONSTEXPR decltype(auto) get(tuple<Types...>& items) {
    return __oro::itemOf<I>(items);
}
template <size_t I, class... Types>
__ORO_CONSTEXPR decltype(auto) get(const tuple<Types...>& items) {
    return __oro::itemOf<I>(items);
}
template <size_t I, class... Types>
__ORO_CONSTEXPR decltype(auto) get(tuple<Types...>&& items) {
    return static_cast<tuple_element_t<I, tuple<Types...>>&&>(__oro::itemOf<I>(items));
}

template <class... Types>
__ORO_CONSTEXPR tuple<decay_t<Types>...> make_tuple(Types&&... values) {
    return {static_cast<Types&&>(values)...};
}
template <class... Types>
__ORO_CONSTEXPR tuple<Types&...> tie(Types&... places) {
    return {places...};
}
__device__ constexpr __oro::Ignored ignore{};

template <class... A, class... B>
__ORO_CONSTEXPR bool operator==(const tuple<A...>& a, const tuple<B...>& b) {
    return a.equals(b);
}
template <class... A, class... B>
__ORO_CONSTEXPR bool operator<(const tuple<A...>& a, const tuple<B...>& b) {
    return a.precedes(b);
}
__ORO_ORDERING(tuple<Types...>, class... Types)

template <class Function, class Tuple, size_t... I>
__ORO_CONSTEXPR decltype(auto) __apply(Function& function, Tuple&& items, index_sequence<I...> /*indexes*/) {
    return function(get<I>(static_cast<Tuple&&>(items))...);
}
template <class Function, class Tuple>
__ORO_CONSTEXPR decltype(auto) apply(Function&& function, Tuple&& items) {
    return std::__apply(function, static_cast<Tuple&&>(items), make_index_sequence<tuple_size_v<decay_t<Tuple>>>());
}

} // namespace std
