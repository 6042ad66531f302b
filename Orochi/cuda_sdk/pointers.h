// For programs that call CUDA itself beside Orochi. With OROCHI_ENABLE_CUEW and a CUDA SDK on the include path, this
// brings in the SDK's headers, and offers each of their functions as a pointer whose name ends in _oro. Nothing of
// CUDA's is linked. Otherwise it declares none of CUDA's names.
#ifndef CUEW_H
#define CUEW_H

#ifdef __cplusplus

#include "../Orochi.h"
#include "../abi/cuda_init.h"

#if defined(OROCHI_ENABLE_CUEW) && __has_include(<cuda.h>) && __has_include(<cuda_runtime_api.h>)

// Orochi.h has declared a dim3 of the same layout, which then serves the SDK too.
#define dim3 cuewUnusedDim3
#include <vector_types.h>
#undef dim3

#include <cuda.h>
#include <cuda_runtime_api.h>
#if __has_include(<nvrtc.h>)
#include <nvrtc.h>
#endif

#include <atomic>

namespace cuew {

/// Null until oroInitialize has loaded CUDA, and if CUDA lacks the function. oroGetLastErrorInfo then says why.
inline void* lookUp(std::atomic<void*>& known, const char* symbol) {
    void* address = known.load(std::memory_order_acquire);
    if (!address && oroGetCudaProcAddress(symbol, CUDART_VERSION, &address) == oroSuccess)
        known.store(address, std::memory_order_release);
    return address;
}

template <class Function, unsigned long long NameHash>
Function* pointerTo(const char* symbol) {
    static std::atomic<void*> known{nullptr};
    return reinterpret_cast<Function*>(lookUp(known, symbol));
}

constexpr unsigned long long hashOf(const char* text) {
    return *text == '\0' ? 0xcbf29ce484222325 : (hashOf(text + 1) ^ static_cast<unsigned char>(*text)) * 0x100000001b3;
}

} // namespace cuew

// Two steps, so that the SDK's macros choose the version of a function.
#define CUEW_POINTER_TO_SYMBOL(symbol) (::cuew::pointerTo<decltype(::symbol), ::cuew::hashOf(#symbol)>(#symbol))
#define CUEW_POINTER_TO(function) CUEW_POINTER_TO_SYMBOL(function)

#include "pointers.gen.h"

#endif
#endif
#endif
