#include "check.h"
#include <initializer_list>
#include <new>
#include <optional>
#include <tuple>
#include <utility>

struct Moved {
    int value;
    __device__ explicit Moved(int v) : value(v) {}
    __device__ Moved(Moved&& other) : value(std::exchange(other.value, -1)) {}
};

template <class T>
__device__ int take(T&& x) {
    return Moved(std::forward<T>(x)).value;
}

template <size_t... I>
__device__ int sum(std::index_sequence<I...>) {
    return (0 + ... + int(I));
}

__device__ std::tuple<int, float, bool> three(int x) { return {x, 2.5F, true}; }
__device__ std::optional<float> root(float x) {
    if (x < 0) return std::nullopt;
    return sqrtf(x);
}

KERNEL {
    Moved a(5);
    CHECK(take(std::move(a)) == 5 && a.value == -1 && sum(std::make_index_sequence<101>()) == 5050);
    int x = 1, y = 2, total = 0;
    std::swap(x, y);
    for (const int i : {x, y, 4}) total = total * 10 + i;
    CHECK(total == 214);
    auto [first, second] = std::make_pair(x, 0.5F);
    CHECK(first == 2 && second == 0.5F && std::pair(1, 2) < std::pair(1, 3));
    const auto [i, f, b] = three(ZERO + 3);
    std::tie(x, std::ignore, y) = three(9);
    CHECK(i == 3 && f == 2.5F && b && x == 9 && y == 1 && std::get<1>(three(0)) == 2.5F);
    CHECK(std::make_tuple(1, 2) < std::make_tuple(2, 0) && std::make_tuple(1, 2) != std::make_tuple(1, 3));
    CHECK(std::apply([](int p, float q, bool) { return p * q; }, three(2)) == 5);
    CHECK(*root(4) == 2 && !root(-1) && root(-1).value_or(7) == 7 && root(9).value() == 3);
    alignas(Moved) char place[sizeof(Moved)];
    CHECK((new (place) Moved(8))->value == 8);
}
