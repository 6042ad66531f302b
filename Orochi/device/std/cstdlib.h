// <cstdlib>
#pragma once

#include "../intrinsics/trap.h"
#include "cstddef.h"

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

#define __ORO_DIVISION(name, Integer)                                                                                  \
    struct name##_t {                                                                                                  \
        Integer quot, rem;                                                                                             \
    };                                                                                                                 \
    template <class = void>                                                                                            \
    __ORO_CONSTEXPR name##_t name(Integer a, Integer b) {                                                              \
        return {a / b, a % b};                                                                                         \
    }
__ORO_DIVISION(div, int)
__ORO_DIVISION(ldiv, long)
__ORO_DIVISION(lldiv, long long)

namespace std {
using ::abort, ::abs, ::div, ::div_t, ::free, ::labs, ::ldiv, ::ldiv_t, ::llabs, ::lldiv, ::lldiv_t, ::malloc;
} // namespace std
