// <mma.h>
#pragma once

#include "wmma/fragments.h"

namespace nvcuda {
namespace wmma = __oro::wmma;
}
