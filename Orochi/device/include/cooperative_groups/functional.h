// The operations of reductions and scans.
#pragma once

#include "../cooperative_groups.h"

#define __ORO_GROUP_OPERATION(name, result)                                                                            \
    template <class T>                                                                                                 \
    struct name {                                                                                                      \
        __ORO_DEVICE T operator()(T a, T b) const { return result; }                                                   \
    };

namespace cooperative_groups {

__ORO_GROUP_OPERATION(plus, a + b)
__ORO_GROUP_OPERATION(less, b < a ? b : a)
__ORO_GROUP_OPERATION(greater, a < b ? b : a)
__ORO_GROUP_OPERATION(bit_and, (a & b))
__ORO_GROUP_OPERATION(bit_or, a | b)
__ORO_GROUP_OPERATION(bit_xor, a ^ b)

} // namespace cooperative_groups
