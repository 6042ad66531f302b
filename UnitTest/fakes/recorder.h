// A fake that has every function of a vendor, and hands each call to the test.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace orochi::test {

/// Returns the function's status. Each argument is one word: its first 8 bytes.
using CallHandler = int (*)(const char* symbol, const uint64_t* arguments, size_t count);

template <class T>
uint64_t toWord(const T& value) {
    uint64_t word = 0;
    std::memcpy(&word, &value, sizeof(T) < sizeof word ? sizeof(T) : sizeof word); // NOLINT(bugprone-sizeof-expression)
    return word;
}

} // namespace orochi::test
