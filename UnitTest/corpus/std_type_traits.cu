#include "check.h"
#include <type_traits>

using namespace std;
enum class Small : unsigned char { A };
struct Base {};
struct Derived : Base {
    int x;
};
struct Owner {
    __device__ explicit Owner(int) {}
    __device__ ~Owner() {}
    Owner(const Owner&) = delete;
};

static_assert(is_integral_v<const char16_t> && !is_integral_v<float> && is_floating_point_v<const volatile double>);
static_assert(is_signed_v<const float> && is_unsigned_v<bool> && !is_signed_v<Small> && !is_unsigned_v<int*>);
static_assert(is_same_v<decay_t<const int (&)[3]>, const int*> && is_same_v<decay_t<int(int)>, int (*)(int)>);
static_assert(is_same_v<decay_t<const int&>, int> && is_same_v<remove_pointer_t<int* const>, int>);
static_assert(is_same_v<make_unsigned_t<const long>, const unsigned long> &&
              is_same_v<make_signed_t<char>, signed char>);
static_assert(is_same_v<make_unsigned_t<long long>, unsigned long long> &&
              is_same_v<underlying_type_t<Small>, unsigned char>);
static_assert(is_same_v<common_type_t<char, int, float>, float> && is_same_v<add_lvalue_reference_t<void>, void>);
static_assert(is_base_of_v<Base, Derived> && is_convertible_v<Derived*, Base*> && !is_convertible_v<int, Owner>);
static_assert(is_constructible_v<Owner, int> && !is_copy_constructible_v<Owner> && !is_trivially_destructible_v<Owner>);
static_assert(is_trivially_copyable_v<Derived> && is_nothrow_move_assignable_v<Derived> && is_empty_v<Base>);
static_assert(is_function_v<int()> && is_array_v<int[]> && is_rvalue_reference_v<int&&> && is_scalar_v<Small>);
static_assert(extent_v<int[2][5], 1> == 5 && rank_v<int[2][5]> == 2 && alignment_of_v<double> == 8);
static_assert(conjunction_v<true_type, negation<false_type>> && !disjunction_v<> && is_trivially_copyable_v<float4>);

template <class T, class = void>
struct HasX : false_type {};
template <class T>
struct HasX<T, void_t<decltype(declval<T>().x)>> : true_type {};

template <class T>
__device__ typename enable_if<is_integral<T>::value, int>::type kind(T) {
    return 1;
}
template <class T, enable_if_t<is_floating_point<T>::value, int> = 0>
__device__ int kind(T) {
    return 2;
}

KERNEL {
    const auto twice = [](int x) { return 2.0 * x; };
    static_assert(is_same_v<invoke_result_t<decltype(twice), int>, double> && !is_invocable_v<decltype(twice), Base>);
    static_assert(is_invocable_r_v<float, decltype(twice), char>);
    CHECK(kind(ZERO) == 1 && kind(twice(1)) == 2 && HasX<Derived>() && !HasX<Base>::value);
    CHECK(integral_constant<int, 7>{}() == 7);
}
