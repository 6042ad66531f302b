// What the generated conversions of structs are made of.
#pragma once

#include "types.h"

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "../include/oro_runtime/cuda_driver_types.gen.h"

namespace orochi::runtime {

/// Only a nested struct may be longer on one side, where it ends in reserved bytes.
template <class To, class From>
void copyField(To& to, const From& from) {
    // NOLINTBEGIN(bugprone-sizeof-expression): some fields are handles
    static_assert(sizeof(To) == sizeof(From) || std::is_class_v<To>);
    std::memcpy(static_cast<void*>(&to), &from, sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
    // NOLINTEND(bugprone-sizeof-expression)
}

inline void copyField(dim3& to, const dim3& from) { to = from; }

inline void copyField(oroMemoryType& to, CUmemorytype from) {
    to = from == CU_MEMORYTYPE_ARRAY     ? oroMemoryTypeArray
         : from == CU_MEMORYTYPE_UNIFIED ? oroMemoryTypeUnified
                                         : static_cast<oroMemoryType>(from);
}

inline void copyField(CUmemorytype& to, oroMemoryType from) {
    to = from == oroMemoryTypeArray     ? CU_MEMORYTYPE_ARRAY
         : from == oroMemoryTypeUnified ? CU_MEMORYTYPE_UNIFIED
         : from == oroMemoryTypeManaged ? CU_MEMORYTYPE_DEVICE
                                        : static_cast<CUmemorytype>(from);
}

/// For a field that is set, and that Orochi's struct has no place for.
oroError_t refuseField(const char* name);

} // namespace orochi::runtime
