// What Oro::Kernel knows of its arguments, to compare them with the kernel's parameters.
#pragma once

#include "Ownership.h"

#include <cstdint>
#include <initializer_list>
#include <type_traits>

namespace Oro {

struct Half;
struct Bfloat16;

namespace detail {

template <class T, int N>
struct Vector;

/// Integer is one whose sign is unknown, and with 8 bytes it may be a pointer too.
enum class TypeKind : unsigned char { Other, Integer, Signed, Unsigned, Bool, Float, Pointer, Bfloat16 };

struct ValueType {
    unsigned size = 0;
    TypeKind kind = TypeKind::Other;
    TypeKind pointee =
        TypeKind::Other; ///< Integer, Float or Bfloat16 for numbers wider than a byte, and for vectors of them
    unsigned char pointeeSize = 0;
};

/// A launch's arguments. Each array has an entry for each.
struct LaunchArguments {
    size_t count;
    const ValueType* types;
    const void** values;
    Resource* const* resources; ///< null for one that no class owns
    uint64_t* converted;        ///< room for the integers that change their width
};

/// The base of what stands for a handle or a pointer in a launch, which its `kernelArgument` gives.
struct StandsForArgument {};

template <class T>
decltype(auto) kernelArgument(const T& value) {
    if constexpr (std::is_base_of_v<StandsForArgument, T>)
        return value.kernelArgument();
    else
        return value;
}

template <class T>
Resource* resourceOf([[maybe_unused]] const T& value) {
    if constexpr (std::is_base_of_v<StandsForArgument, T>)
        return value.resource().get();
    else
        return nullptr;
}

template <class T>
struct ComponentOf {
    using Type = T;
};

template <class T, int N>
struct ComponentOf<Vector<T, N>> {
    using Type = T;
};

template <class Pointee>
constexpr ValueType pointerTo() {
    using T = typename ComponentOf<std::remove_cv_t<Pointee>>::Type;
    if constexpr (std::is_same_v<T, Half> || std::is_same_v<T, Bfloat16>)
        return {sizeof(void*), TypeKind::Pointer, std::is_same_v<T, Half> ? TypeKind::Float : TypeKind::Bfloat16, 2};
    if constexpr (std::is_arithmetic_v<T>)
        if (sizeof(T) > 1)
            return {sizeof(void*), TypeKind::Pointer, std::is_integral_v<T> ? TypeKind::Integer : TypeKind::Float,
                    sizeof(T)};
    return {sizeof(void*), TypeKind::Pointer};
}

template <class T>
constexpr ValueType valueTypeOf() {
    if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>)
        return pointerTo<std::remove_pointer_t<T>>();
    else if constexpr (std::is_enum_v<T>)
        return valueTypeOf<std::underlying_type_t<T>>();
    else if constexpr (std::is_integral_v<T>)
        return {sizeof(T), std::is_same_v<T, bool> ? TypeKind::Bool
                           : std::is_signed_v<T>   ? TypeKind::Signed
                                                   : TypeKind::Unsigned};
    else
        return {sizeof(T), std::is_same_v<T, float> || std::is_same_v<T, double> ? TypeKind::Float : TypeKind::Other};
}

/// Equal for equal lists of types, and never 0.
template <size_t Size>
constexpr uint64_t digestOfTypes(const ValueType (&types)[Size]) {
    uint64_t digest = 0xcbf29ce484222325;
    for (const ValueType& type : types)
        for (const unsigned field :
             {type.size, unsigned(type.kind), unsigned(type.pointee), unsigned{type.pointeeSize}})
            digest = (digest ^ field) * 0x100000001b3;
    return digest | 1U;
}

} // namespace detail
} // namespace Oro
