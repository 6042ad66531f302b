#include "check.h"

#include <hip/hip_runtime.h>

struct Ray {
    float3 origin, direction;
    __device__ Ray() : origin(0.5F), direction(0, 0, 1) {}
};
static_assert(sizeof(Ray) == 24 && alignof(float4) == 16, "");

KERNEL {
    __shared__ float4 shared[64];
    const Ray ray;
    float3 point(1, 2, ZERO);
    point += ray.origin * 2.0F + ray.direction - make_float3(1, 1, 1);
    shared[threadIdx.x] = float4(point.x, point.y, point.z, 0) * float4(2.0F);
    CHECK(shared[threadIdx.x] == make_float4(2, 4, 2, 0) && (-int2(1, 2)).y == -2);
}
