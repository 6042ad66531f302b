// <cstring>
#pragma once

#include "cstddef.h"

template <class = void>
__ORO_ANYWHERE int memcmp(const void* left, const void* right, size_t size) {
    const auto *a = static_cast<const unsigned char*>(left), *b = static_cast<const unsigned char*>(right);
    for (size_t i = 0; i < size; ++i)
        if (a[i] != b[i]) return a[i] - b[i];
    return 0;
}

template <class = void>
__ORO_ANYWHERE void* memmove(void* to, const void* from, size_t size) {
    auto* target = static_cast<char*>(to);
    const auto* source = static_cast<const char*>(from);
    for (size_t i = 0; i < size; ++i) {
        const size_t at = target < source ? i : size - 1 - i;
        target[at] = source[at];
    }
    return to;
}

template <class = void>
__ORO_ANYWHERE void* memchr(const void* bytes, int wanted, size_t size) {
    for (auto* at = static_cast<unsigned char*>(const_cast<void*>(bytes)); size != 0; --size, ++at)
        if (*at == static_cast<unsigned char>(wanted)) return at;
    return nullptr;
}

template <class = void>
__ORO_CONSTEXPR size_t strlen(const char* text) {
    size_t size = 0;
    while (text[size] != '\0') ++size;
    return size;
}

template <class = void>
__ORO_CONSTEXPR int strncmp(const char* a, const char* b, size_t size) {
    for (size_t i = 0; i < size; ++i)
        if (a[i] != b[i] || a[i] == '\0') return static_cast<unsigned char>(a[i]) - static_cast<unsigned char>(b[i]);
    return 0;
}

template <class = void>
__ORO_CONSTEXPR int strcmp(const char* a, const char* b) {
    return strncmp<>(a, b, ~size_t(0));
}

template <class = void>
__ORO_ANYWHERE char* strncpy(char* to, const char* from, size_t size) {
    for (size_t i = 0; i < size; ++i) to[i] = *from != '\0' ? *from++ : '\0';
    return to;
}

template <class = void>
__ORO_ANYWHERE char* strcpy(char* to, const char* from) {
    return strncpy<>(to, from, strlen<>(from) + 1);
}

template <class = void>
__ORO_ANYWHERE char* strchr(const char* text, int wanted) {
    return static_cast<char*>(memchr<>(text, wanted, strlen<>(text) + 1));
}

namespace std {
using ::memchr, ::memcmp, ::memcpy, ::memmove, ::memset, ::strchr, ::strcmp, ::strcpy, ::strlen, ::strncmp, ::strncpy;
} // namespace std
