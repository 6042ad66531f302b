#include "check.h"
#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <iterator>
#include <numeric>

constexpr std::array<int, 3> kTable{{4, 5, 6}};
static_assert(std::get<2>(kTable) == 6 && std::max({1, 9, 3}) == 9 && std::gcd(12, -18) == 6 && std::lcm(4, 6) == 12);

KERNEL {
    std::array<int, 13> a;
    std::iota(a.begin(), a.end(), ZERO);
    std::transform(a.begin(), a.end(), a.begin(), [](int x) { return (x * 5 + int(threadIdx.x)) % 13; });
    CHECK(*std::max_element(a.begin(), a.end()) == 12 && std::accumulate(a.begin(), a.end(), 0) == 78);
    std::sort(a.begin(), a.end());
    CHECK(std::is_sorted(a.begin(), a.end()) && a.front() == 0 && a.at(7) == 7);
    CHECK(std::lower_bound(a.begin(), a.end(), 5) - a.begin() == 5 && *std::upper_bound(a.begin(), a.end(), 5) == 6);
    std::sort(a.rbegin(), a.rend());
    CHECK(a[0] == 12 && std::binary_search(a.begin(), a.end(), 3, std::greater<int>()));
    std::rotate(a.begin(), a.begin() + 2, a.end());
    CHECK(a[0] == 10 && a.back() == 11 && std::count_if(a.begin(), a.end(), [](int x) { return x % 2; }) == 6);
    int plain[] = {1, 1, 2, 2, 3};
    CHECK(std::distance(plain, std::unique(std::begin(plain), std::end(plain))) == 3 && std::size(plain) == 5);
    std::stable_sort(plain, plain + 3, [](int x, int y) { return x % 2 > y % 2; });
    CHECK(plain[0] == 1 && plain[1] == 3 && plain[2] == 2);
    auto [p, q] = std::array{1.0F, 2.0F};
    CHECK(std::clamp(q, 0.0F, p) == 1 && std::min<int>(threadIdx.x, 0) == 0 && std::minmax(q, p).first == 1);
    CHECK(std::min(sizeof(int), uint64_t(9)) == 4);
    std::array<int, 13> b = a;
    CHECK(a == b && std::equal(a.begin(), a.end(), b.begin()) && std::inner_product(plain, plain + 3, plain, 0) == 14);
    b.fill(20);
    CHECK(a < b && std::all_of(b.begin(), b.end(), [](int x) { return x == 20; }));
}
