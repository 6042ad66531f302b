// <algorithm>. Each runs in the calling thread, and needs neither recursion nor memory.
#pragma once

#include "functional.h"
#include "iterator.h"
#include "minmax.h"

namespace std {

template <class T>
__ORO_CONSTEXPR pair<const T&, const T&> minmax(const T& a, const T& b) {
    return {b < a ? b : a, b < a ? a : b};
}

template <class It, class Function>
__ORO_CONSTEXPR Function for_each(It first, It last, Function function) {
    for (; first != last; ++first) function(*first);
    return function;
}

template <class It, class Test>
__ORO_CONSTEXPR It find_if(It first, It last, Test test) {
    while (first != last && !test(*first)) ++first;
    return first;
}
template <class It, class Test>
__ORO_CONSTEXPR It find_if_not(It first, It last, Test test) {
    return std::find_if(first, last, [&](auto&& x) { return !test(x); });
}
template <class It, class T>
__ORO_CONSTEXPR It find(It first, It last, const T& value) {
    return std::find_if(first, last, [&](auto&& x) { return x == value; });
}
template <class It, class Test>
__ORO_CONSTEXPR bool any_of(It first, It last, Test test) {
    return std::find_if(first, last, test) != last;
}
template <class It, class Test>
__ORO_CONSTEXPR bool none_of(It first, It last, Test test) {
    return std::find_if(first, last, test) == last;
}
template <class It, class Test>
__ORO_CONSTEXPR bool all_of(It first, It last, Test test) {
    return std::find_if_not(first, last, test) == last;
}

template <class It, class Test>
__ORO_CONSTEXPR ptrdiff_t count_if(It first, It last, Test test) {
    ptrdiff_t found = 0;
    for (; first != last; ++first) found += test(*first) ? 1 : 0;
    return found;
}
template <class It, class T>
__ORO_CONSTEXPR ptrdiff_t count(It first, It last, const T& value) {
    return std::count_if(first, last, [&](auto&& x) { return x == value; });
}

template <class A, class B, class Equal = equal_to<>>
__ORO_CONSTEXPR bool equal(A first, A last, B other, Equal isEqual = {}) {
    return std::all_of(first, last, [&](auto&& x) { return isEqual(x, *other++); });
}
template <class A, class B>
__ORO_CONSTEXPR bool equal(A first, A last, B other, B otherLast) {
    return last - first == otherLast - other && std::equal(first, last, other);
}

template <class A, class B, class Less = less<>>
__ORO_CONSTEXPR bool lexicographical_compare(A a, A aLast, B b, B bLast, Less isLess = {}) {
    for (; a != aLast && b != bLast; ++a, ++b)
        if (isLess(*a, *b) || isLess(*b, *a)) return isLess(*a, *b);
    return b != bLast;
}

template <class It, class Less = less<>>
__ORO_CONSTEXPR It min_element(It first, It last, Less isLess = {}) {
    It best = first;
    for (; first != last; ++first)
        if (isLess(*first, *best)) best = first;
    return best;
}
template <class It, class Less = less<>>
__ORO_CONSTEXPR It max_element(It first, It last, Less isLess = {}) {
    return std::min_element(first, last, [&](auto&& a, auto&& b) { return isLess(b, a); });
}

template <class In, class Out, class Function>
__ORO_CONSTEXPR Out transform(In first, In last, Out out, Function function) {
    for (; first != last; ++first, ++out) *out = function(*first);
    return out;
}
template <class A, class B, class Out, class Function>
__ORO_CONSTEXPR Out transform(A first, A last, B other, Out out, Function function) {
    for (; first != last; ++first, ++other, ++out) *out = function(*first, *other);
    return out;
}

template <class In, class Out, class Test>
__ORO_CONSTEXPR Out copy_if(In first, In last, Out out, Test test) {
    for (; first != last; ++first)
        if (test(*first)) *out++ = *first;
    return out;
}
template <class In, class Out>
__ORO_CONSTEXPR Out copy(In first, In last, Out out) {
    return std::copy_if(first, last, out, [](auto&&) { return true; });
}
template <class In, class Count, class Out>
__ORO_CONSTEXPR Out copy_n(In first, Count n, Out out) {
    return std::copy(first, first + n, out);
}
template <class In, class Out>
__ORO_CONSTEXPR Out copy_backward(In first, In last, Out outLast) {
    while (first != last) *--outLast = *--last;
    return outLast;
}

template <class It, class Function>
__ORO_CONSTEXPR void generate(It first, It last, Function function) {
    for (; first != last; ++first) *first = function();
}
template <class It, class T>
__ORO_CONSTEXPR void fill(It first, It last, const T& value) {
    for (; first != last; ++first) *first = value;
}
template <class It, class Count, class T>
__ORO_CONSTEXPR It fill_n(It first, Count n, const T& value) {
    for (; n > 0; --n) *first++ = value;
    return first;
}
template <class It, class T>
__ORO_CONSTEXPR void replace(It first, It last, const T& old, const T& value) {
    for (; first != last; ++first)
        if (*first == old) *first = value;
}
template <class It, class Test>
__ORO_CONSTEXPR It remove_if(It first, It last, Test test) {
    return std::copy_if(first, last, first, [&](auto&& x) { return !test(x); });
}
template <class It, class T>
__ORO_CONSTEXPR It remove(It first, It last, const T& value) {
    return std::remove_if(first, last, [&](auto&& x) { return x == value; });
}

template <class It, class Equal = equal_to<>>
__ORO_CONSTEXPR It unique(It first, It last, Equal isEqual = {}) {
    if (first == last) return last;
    It kept = first;
    while (++first != last)
        if (!isEqual(*kept, *first)) *++kept = *first;
    return ++kept;
}

template <class A, class B>
__ORO_CONSTEXPR void iter_swap(A a, B b) {
    swap(*a, *b);
}
template <class A, class B>
__ORO_CONSTEXPR B swap_ranges(A first, A last, B other) {
    while (first != last) std::iter_swap(first++, other++);
    return other;
}
template <class It>
__ORO_CONSTEXPR void reverse(It first, It last) {
    while (first != last && first != --last) std::iter_swap(first++, last);
}
template <class It>
__ORO_CONSTEXPR It rotate(It first, It middle, It last) {
    std::reverse(first, middle);
    std::reverse(middle, last);
    std::reverse(first, last);
    return first + (last - middle);
}
template <class It, class Test>
__ORO_CONSTEXPR It partition(It first, It last, Test test) {
    for (It at = first; at != last; ++at)
        if (test(*at)) std::iter_swap(first++, at);
    return first;
}

template <class It, class Test>
__ORO_CONSTEXPR It partition_point(It first, It last, Test test) {
    while (first != last) {
        const It middle = first + (last - first) / 2;
        if (test(*middle))
            first = middle + 1;
        else
            last = middle;
    }
    return first;
}
template <class It, class T, class Less = less<>>
__ORO_CONSTEXPR It lower_bound(It first, It last, const T& value, Less isLess = {}) {
    return std::partition_point(first, last, [&](auto&& x) { return isLess(x, value); });
}
template <class It, class T, class Less = less<>>
__ORO_CONSTEXPR It upper_bound(It first, It last, const T& value, Less isLess = {}) {
    return std::partition_point(first, last, [&](auto&& x) { return !isLess(value, x); });
}
template <class It, class T, class Less = less<>>
__ORO_CONSTEXPR pair<It, It> equal_range(It first, It last, const T& value, Less isLess = {}) {
    return {std::lower_bound(first, last, value, isLess), std::upper_bound(first, last, value, isLess)};
}
template <class It, class T, class Less = less<>>
__ORO_CONSTEXPR bool binary_search(It first, It last, const T& value, Less isLess = {}) {
    first = std::lower_bound(first, last, value, isLess);
    return first != last && !isLess(value, *first);
}

template <class A, class B, class Out, class Less = less<>>
__ORO_CONSTEXPR Out merge(A a, A aLast, B b, B bLast, Out out, Less isLess = {}) {
    while (a != aLast && b != bLast) *out++ = isLess(*b, *a) ? *b++ : *a++;
    return std::copy(b, bLast, std::copy(a, aLast, out));
}

template <class It, class Less = less<>>
__ORO_CONSTEXPR bool is_sorted(It first, It last, Less isLess = {}) {
    for (; last - first > 1; ++first)
        if (isLess(first[1], first[0])) return false;
    return true;
}

template <class It, class Less = less<>>
__ORO_CONSTEXPR void push_heap(It first, It last, Less isLess = {}) {
    for (ptrdiff_t i = last - first - 1; i > 0 && isLess(first[(i - 1) / 2], first[i]); i = (i - 1) / 2)
        std::iter_swap(first + (i - 1) / 2, first + i);
}
template <class It, class Less = less<>>
__ORO_CONSTEXPR void pop_heap(It first, It last, Less isLess = {}) {
    std::iter_swap(first, --last);
    for (ptrdiff_t parent = 0, child = 1; child < last - first; parent = child, child = 2 * child + 1) {
        if (child + 1 < last - first && isLess(first[child], first[child + 1])) ++child;
        if (!isLess(first[parent], first[child])) return;
        std::iter_swap(first + parent, first + child);
    }
}
template <class It, class Less = less<>>
__ORO_CONSTEXPR void make_heap(It first, It last, Less isLess = {}) {
    for (It at = first; at != last;) std::push_heap(first, ++at, isLess);
}
template <class It, class Less = less<>>
__ORO_CONSTEXPR void sort_heap(It first, It last, Less isLess = {}) {
    while (first != last) std::pop_heap(first, last--, isLess);
}
template <class It, class Less = less<>>
__ORO_CONSTEXPR void sort(It first, It last, Less isLess = {}) {
    std::make_heap(first, last, isLess);
    std::sort_heap(first, last, isLess);
}
template <class It, class Less = less<>>
__ORO_CONSTEXPR void stable_sort(It first, It last, Less isLess = {}) {
    for (It at = first; at != last; ++at) std::rotate(std::upper_bound(first, at, *at, isLess), at, at + 1);
}
template <class It, class Less = less<>>
__ORO_CONSTEXPR void nth_element(It first, It /*nth*/, It last, Less isLess = {}) {
    std::sort(first, last, isLess);
}

} // namespace std
