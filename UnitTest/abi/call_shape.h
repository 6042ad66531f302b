// What a calling convention sees of a prototype, as a number. tools/hip_abi.py computes it for AMD's headers too.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <type_traits>

namespace orochi::test {

template <class T>
constexpr uint64_t kShape = std::is_pointer_v<T>
                                ? 1
                                : sizeof(T) * 4 + (std::is_class_v<T> ? 2 : 0) + (std::is_floating_point_v<T> ? 3 : 0);

template <class Result, class... Parameters>
constexpr long long callShape(Result (* /*function*/)(Parameters...)) {
    uint64_t shape = 0;
    for (const uint64_t part : {kShape<Result>, kShape<Parameters>...}) shape = (shape * 1009 + part) % 1000000007;
    return static_cast<long long>(shape);
}

} // namespace orochi::test
