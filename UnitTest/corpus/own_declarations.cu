// A kernel that brings what run-time compilers lacked, and still lacks one name.
#include "check.h"

typedef unsigned char uint8_t;
typedef unsigned long long uint64_t;
#define FLT_MAX 1e30F
#define M_E 3

namespace std {
template <class T>
__device__ T min(T a, T b) {
    return a + b;
}
template <class T>
struct numeric_limits {
    static __device__ T max() { return 42; }
};
} // namespace std

struct array {
    uint16_t x;
};

__device__ float saturate(float x) { return x + 1; }
__device__ float norm(float3 v) { return v.x; }

KERNEL {
    CHECK(std::min(2, 3) == 5 && std::numeric_limits<int>::max() == 42 && FLT_MAX == 1e30F && M_E == 3);
    CHECK(sizeof(array) == 2 && sizeof(uint64_t) == 8 && uint8_t(256) == 0 && FLT_MIN > 0);
    CHECK(saturate(4) == 5 && norm(make_float3(2, 0, 0)) == 2 && powif(2, 3) > 7.9F);
}
