// <cstdio>, of which a device has printf.
#pragma once

#include "cstddef.h"

namespace std {
using ::printf;
} // namespace std
