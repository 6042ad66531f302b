// What only NVIDIA's driver can do.
#pragma once

#include "../../Orochi/core/table.h"

#include <initializer_list>

namespace orochi::runtime {

/// Whether the thread's device is NVIDIA's.
bool isOnNvidia();

/// Calls a function of the driver in the thread's context. Any other device refuses it.
oroError_t callNvidia(const char* symbol, std::initializer_list<Word> arguments);

/// The driver's own code if it caused the thread's last failure, since HIP's codes are coarser. Otherwise `error`.
int nvidiaCodeOf(oroError_t error);

} // namespace orochi::runtime
