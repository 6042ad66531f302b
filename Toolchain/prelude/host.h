// The host device's own language, in clang's terms.
#pragma once

#define ORO_HOST_WAVE_SIZE ORO_WAVE_SIZE

// The driver makes shared memory thread-local. The host's pass must define nothing that another file does.
#ifdef __ORO_HOST_PASS
#define ORO_HOST_THREAD_LOCAL static __shared__
#else
#define ORO_HOST_THREAD_LOCAL __attribute__((weak, visibility("hidden"))) __shared__
#endif

#include "../host_language/abi.h"

using size_t = oro_host::Size;

// The driver's rewriting puts calls of these into host functions too, of which this pass makes no code.
#pragma clang force_cuda_host_device begin
#include "../host_language/threads.h"

#include "../host_language/address_spaces.h"
#include "../host_language/loops.h"
#include "../host_language/waves.h"
#ifdef ORO_HOST_CHECKS
#include "../host_language/checks.h"
#endif
#pragma clang force_cuda_host_device end

#include "../device/intrinsics/special_values.h"

#ifndef __ORO_HOST_PASS
extern "C" {
alignas(128) __attribute__((used, weak)) __shared__ char oroHostDynamicShared[oro_host::kMaxSharedBytes];

/// The driver calls this for each kernel, with a function that unpacks its arguments.
ORO_HOST_UNCHECKED __attribute__((used)) __device__ ORO_HOST_INLINE void
oroHostRunBlock(oro_host::Block* block, void (*runThread)(const char*)) {
    const char* const arguments = block->arguments;
    oro_host::forEachThread(
        block, [=]() ORO_HOST_UNCHECKED __attribute__((always_inline)) { runThread(arguments); });
}
}
#endif

// In a namespace, and known to the linker by a label, these do not meet the system's declarations.
#define ORO_HOST_LIBM(result, name, parameters) result name parameters noexcept __asm__(#name);
#pragma clang force_cuda_host_device begin
namespace __oro_maths {
#include "../host_language/maths.h"

#include "../device/target/host_maths.h"
} // namespace __oro_maths
#pragma clang force_cuda_host_device end
