// The types of keys, items and results.
#pragma once

#include "../OrochiPrimitives.h"

#include <string_view>
#include <tuple>

namespace orochi::primitives {

struct Type {
    enum Kind { None, Unsigned, Signed, Floating, User };

    Kind kind = None;
    unsigned size = 0, alignment = 1;
    std::string_view name = {};   ///< in device code; empty for mere bytes
    std::string_view label = {};  ///< in a bundle
    std::string_view header = {}; ///< that defines it

    auto key() const { return std::tie(size, alignment, name); }
    bool operator==(const Type& other) const { return key() == other.key(); }
    bool operator!=(const Type& other) const { return !(*this == other); }
};

/// In the order of oroDataType.
inline constexpr Type kNumbers[] = {{Type::Unsigned, 4, 4, "unsigned", "u32"},
                                    {Type::Signed, 4, 4, "int", "i32"},
                                    {Type::Floating, 4, 4, "float", "f32"},
                                    {Type::Unsigned, 8, 8, "oro::uint64_t", "u64"},
                                    {Type::Signed, 8, 8, "oro::int64_t", "i64"},
                                    {Type::Floating, 8, 8, "double", "f64"},
                                    {Type::Unsigned, 1, 1, "oro::uint8_t", "u8"},
                                    {Type::Signed, 1, 1, "oro::int8_t", "i8"},
                                    {Type::Unsigned, 2, 2, "oro::uint16_t", "u16"},
                                    {Type::Signed, 2, 2, "oro::int16_t", "i16"},
                                    {Type::Floating, 2, 2, "__half", "f16", "cuda_fp16.h"},
                                    {Type::Floating, 2, 2, "__nv_bfloat16", "bf16", "cuda_bf16.h"}};

/// Those for which bundles have scans and reductions.
inline constexpr Type kWideNumbers[] = {kNumbers[0], kNumbers[1], kNumbers[2], kNumbers[3], kNumbers[4], kNumbers[5]};

constexpr Type unsignedOfSize(size_t size) {
    return kNumbers[size == 1   ? oroDataTypeUint8
                    : size == 2 ? oroDataTypeUint16
                    : size == 4 ? oroDataTypeUint32
                                : oroDataTypeUint64];
}

/// Where only equality or a flipped sign matters, signed and unsigned integers share a kernel.
constexpr Type withoutSign(const Type& type) { return type.kind == Type::Signed ? unsignedOfSize(type.size) : type; }

/// The type in which a number is compared.
constexpr Type comparedAs(const Type& type) { return type.header.empty() ? type : kNumbers[oroDataTypeFloat32]; }

} // namespace orochi::primitives
