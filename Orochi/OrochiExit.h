// Lets a compile on another thread end before the program's globals do. Kernel.h includes this.
#pragma once

#include "abi/export.h"

namespace Oro::detail {

ORO_EXPORT bool watchExit();

} // namespace Oro::detail
