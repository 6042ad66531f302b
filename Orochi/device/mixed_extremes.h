// min and max of two different types. Each compiler has some pairs, and finds the others ambiguous.
#pragma once

#include "base.h"

#define __ORO_MIXED_EXTREME(name)                                                                                      \
    template <class A, class B,                                                                                        \
              class = __oro::If<__oro::kIsNumber<A> && __oro::kIsNumber<B> && !__oro::kIsSame<A, B>>>                  \
    __ORO_ANYWHERE auto name(A a, B b) {                                                                               \
        return name(decltype(a + b)(a), decltype(a + b)(b));                                                           \
    }
__ORO_MIXED_EXTREME(min)
__ORO_MIXED_EXTREME(max)
