// Which memory a pointer leads to.
#pragma once

#include "../target/base.h"

#ifndef __ORO_NVIDIA
#ifdef __ORO_AMD
__ORO_FALLBACK unsigned __isShared(const void* address) { return __builtin_amdgcn_is_shared(address); }
__ORO_FALLBACK unsigned __isLocal(const void* address) { return __builtin_amdgcn_is_private(address); }
#else
__ORO_FALLBACK unsigned __isShared(const void* address) { return oro_host::isShared(address); }
__ORO_FALLBACK unsigned __isLocal(const void* address) { return oro_host::isOnStack(address); }
#endif
__ORO_FALLBACK unsigned __isGlobal(const void* address) { return !__isShared<>(address) && !__isLocal<>(address); }
#endif
