// <iterator>, for iterators with random access.
#pragma once

#include "utility.h"

namespace std {

struct input_iterator_tag {};
struct output_iterator_tag {};
struct forward_iterator_tag : input_iterator_tag {};
struct bidirectional_iterator_tag : forward_iterator_tag {};
struct random_access_iterator_tag : bidirectional_iterator_tag {};

template <class Iterator>
struct iterator_traits {
    using value_type = typename Iterator::value_type;
    using difference_type = typename Iterator::difference_type;
    using pointer = typename Iterator::pointer;
    using reference = typename Iterator::reference;
    using iterator_category = typename Iterator::iterator_category;
};

template <class T>
struct iterator_traits<T*> {
    using value_type = remove_cv_t<T>;
    using difference_type = ptrdiff_t;
    using pointer = T*;
    using reference = T&;
    using iterator_category = random_access_iterator_tag;
};

template <class Iterator>
class reverse_iterator : public iterator_traits<Iterator> {
public:
    reverse_iterator() = default;
    __ORO_CONSTEXPR explicit reverse_iterator(Iterator after) : m_after(after) {}
    __ORO_CONSTEXPR Iterator base() const { return m_after; }
    __ORO_CONSTEXPR decltype(auto) operator*() const { return *(m_after - 1); }
    __ORO_CONSTEXPR Iterator operator->() const { return m_after - 1; }
    __ORO_CONSTEXPR decltype(auto) operator[](ptrdiff_t i) const { return *(m_after - 1 - i); }
    __ORO_CONSTEXPR reverse_iterator operator+(ptrdiff_t n) const { return reverse_iterator(m_after - n); }
    __ORO_CONSTEXPR reverse_iterator operator-(ptrdiff_t n) const { return reverse_iterator(m_after + n); }
    __ORO_CONSTEXPR ptrdiff_t operator-(const reverse_iterator& other) const { return other.m_after - m_after; }
    __ORO_CONSTEXPR reverse_iterator& operator+=(ptrdiff_t n) { return *this = *this + n; }
    __ORO_CONSTEXPR reverse_iterator& operator-=(ptrdiff_t n) { return *this = *this - n; }
    __ORO_CONSTEXPR reverse_iterator& operator++() { return *this += 1; }
    __ORO_CONSTEXPR reverse_iterator& operator--() { return *this -= 1; }
    __ORO_CONSTEXPR reverse_iterator operator++(int) { return std::exchange(*this, *this + 1); }
    __ORO_CONSTEXPR reverse_iterator operator--(int) { return std::exchange(*this, *this - 1); }
    __ORO_CONSTEXPR bool operator==(const reverse_iterator& other) const { return m_after == other.m_after; }
    __ORO_CONSTEXPR bool operator<(const reverse_iterator& other) const { return other.m_after < m_after; }

private:
    Iterator m_after{};
};
__ORO_ORDERING(reverse_iterator<Iterator>, class Iterator)

template <class Iterator>
__ORO_CONSTEXPR ptrdiff_t distance(Iterator first, Iterator last) {
    return last - first;
}
template <class Iterator>
__ORO_CONSTEXPR void advance(Iterator& at, ptrdiff_t n) {
    at += n;
}
template <class Iterator>
__ORO_CONSTEXPR Iterator next(Iterator at, ptrdiff_t n = 1) {
    return at + n;
}
template <class Iterator>
__ORO_CONSTEXPR Iterator prev(Iterator at, ptrdiff_t n = 1) {
    return at - n;
}

#define __ORO_RANGE_ACCESS(name, member, ofArray)                                                                      \
    template <class Range>                                                                                             \
    __ORO_CONSTEXPR auto name(Range&& range)->decltype(range.member()) {                                               \
        return range.member();                                                                                         \
    }                                                                                                                  \
    template <class T, size_t N>                                                                                       \
    __ORO_CONSTEXPR auto name([[maybe_unused]] T(&items)[N]) {                                                         \
        return ofArray;                                                                                                \
    }
__ORO_RANGE_ACCESS(begin, begin, items + 0)
__ORO_RANGE_ACCESS(end, end, items + N)
__ORO_RANGE_ACCESS(cbegin, cbegin, static_cast<const T*>(items))
__ORO_RANGE_ACCESS(cend, cend, static_cast<const T*>(items) + N)
__ORO_RANGE_ACCESS(rbegin, rbegin, reverse_iterator<T*>(items + N))
__ORO_RANGE_ACCESS(rend, rend, reverse_iterator<T*>(items))
__ORO_RANGE_ACCESS(data, data, items + 0)
__ORO_RANGE_ACCESS(size, size, N)
__ORO_RANGE_ACCESS(empty, empty, false)

} // namespace std
