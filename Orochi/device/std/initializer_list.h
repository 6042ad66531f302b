// <initializer_list>
#pragma once

#include "cstddef.h"

#if !defined(__ORO_NVIDIA) || !__NV_BUILTIN_INITIALIZER_LIST
namespace std {

// Compilers fill in these two members, in this order.
template <class T>
class initializer_list {
    const T* m_items = nullptr;
    size_t m_size = 0;

    __ORO_CONSTEXPR initializer_list(const T* items, size_t size) : m_items(items), m_size(size) {}

public:
    using value_type = T;
    using size_type = size_t;
    using reference = const T&;
    using const_reference = const T&;
    using iterator = const T*;
    using const_iterator = const T*;

    initializer_list() = default;
    __ORO_CONSTEXPR size_t size() const { return m_size; }
    __ORO_CONSTEXPR const T* begin() const { return m_items; }
    __ORO_CONSTEXPR const T* end() const { return m_items + m_size; }
};

} // namespace std
#endif
