#pragma once

#include "../core/status.h"

namespace orochi::host {

hipMemcpy3DParms linearCopy(void* to, const void* from, size_t size, hipMemcpyKind kind);

} // namespace orochi::host
