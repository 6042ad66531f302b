#include "check.h"
#include "include/shared_with_host.h"

template <class T>
__global__ void fill(T* items) {
    items[threadIdx.x] = T(rootOf(4));
}
template __global__ void fill<float>(float*);

KERNEL {
    CHECK(Sphere{2.0F + ZERO}.area() == 48 && lerpOf(0.0F, rootOf(16), 0.5F) == negated(-2) && Sphere::kFaces == 1);
}
