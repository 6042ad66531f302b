// new and delete in device code.
#pragma once

#include <new>

__device__ inline void* operator new(size_t size) { return malloc(size != 0 ? size : 1); }
__device__ inline void* operator new[](size_t size) { return operator new(size); }
__device__ inline void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }
__device__ inline void* operator new[](size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return operator new(size);
}
__device__ inline void operator delete(void* object) noexcept { free(object); }
__device__ inline void operator delete[](void* object) noexcept { free(object); }
__device__ inline void operator delete(void* object, size_t /*size*/) noexcept { free(object); }
__device__ inline void operator delete[](void* object, size_t /*size*/) noexcept { free(object); }

__device__ inline void* operator new(size_t /*size*/, void* place) noexcept { return place; }
__device__ inline void* operator new[](size_t /*size*/, void* place) noexcept { return place; }
__device__ inline void operator delete(void* /*object*/, void* /*place*/) noexcept {}
__device__ inline void operator delete[](void* /*object*/, void* /*place*/) noexcept {}
