// Operators for the 16-bit type at hand and its pair.

#define __ORO_OPERATOR(T, op, function)                                                                                \
    __ORO_FALLBACK T operator op(const T& a, const T& b) { return function(a, b); }                                    \
    __ORO_FALLBACK T& operator op##=(T& a, const T& b) { return a = function(a, b); }
#define __ORO_STEP(T, op, one)                                                                                         \
    __ORO_FALLBACK T& operator op##op(T& a) { return a op## = one; }                                                   \
    __ORO_FALLBACK T operator op##op(T& a, int) {                                                                      \
        const T old = a;                                                                                               \
        a op## = one;                                                                                                  \
        return old;                                                                                                    \
    }
#define __ORO_RELATION(T, op, function)                                                                                \
    __ORO_FALLBACK bool operator op(const T& a, const T& b) { return function(a, b); }

// `two` ends the names for pairs, and `both` starts those of their comparisons.
#define __ORO_OPERATORS(T, two, both, one)                                                                             \
    __ORO_OPERATOR(T, +, __hadd##two)                                                                                  \
    __ORO_OPERATOR(T, -, __hsub##two)                                                                                  \
    __ORO_OPERATOR(T, *, __hmul##two)                                                                                  \
    __ORO_OPERATOR(T, /, __h##two##div)                                                                                \
    __ORO_STEP(T, +, one)                                                                                              \
    __ORO_STEP(T, -, one)                                                                                              \
    __ORO_RELATION(T, ==, both##eq##two)                                                                               \
    __ORO_RELATION(T, !=, both##neu##two)                                                                              \
    __ORO_RELATION(T, <, both##lt##two)                                                                                \
    __ORO_RELATION(T, <=, both##le##two)                                                                               \
    __ORO_RELATION(T, >, both##gt##two)                                                                                \
    __ORO_RELATION(T, >=, both##ge##two)                                                                               \
    __ORO_FALLBACK T operator+(const T& a) { return a; }                                                               \
    __ORO_FALLBACK T operator-(const T& a) { return __hneg##two(a); }

#if __ORO_HAS_OPERATORS
__ORO_OPERATORS(__ORO_ONE, , __h, __ORO_NARROW(1.0F))
#endif
#if __ORO_HAS_PAIR_OPERATORS
__ORO_OPERATORS(__ORO_TWO, 2, __hb, __ORO_NAME(__float2, 2_rn)(1.0F))
#endif
