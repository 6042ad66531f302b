// <new>
#pragma once

#include "cstddef.h"

#ifndef __ORO_NVIDIA
__ORO_ANYWHERE void* operator new(size_t /*size*/, void* place) noexcept { return place; }
__ORO_ANYWHERE void* operator new[](size_t /*size*/, void* place) noexcept { return place; }
__ORO_ANYWHERE void operator delete(void* /*object*/, void* /*place*/) noexcept {}
__ORO_ANYWHERE void operator delete[](void* /*object*/, void* /*place*/) noexcept {}
#endif

#ifdef __ORO_AMD
__device__ __attribute__((weak)) void* operator new(size_t size) { return malloc(size); }
__device__ __attribute__((weak)) void* operator new[](size_t size) { return malloc(size); }
__device__ __attribute__((weak)) void operator delete(void* object) noexcept { free(object); }
__device__ __attribute__((weak)) void operator delete[](void* object) noexcept { free(object); }
__device__ __attribute__((weak)) void operator delete(void* object, size_t /*size*/) noexcept { free(object); }
__device__ __attribute__((weak)) void operator delete[](void* object, size_t /*size*/) noexcept { free(object); }
#endif

namespace std {
template <class T>
__ORO_CONSTEXPR T* launder(T* pointer) {
    return pointer;
}
} // namespace std
