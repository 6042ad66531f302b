// The headers in C++11, with HIP's vectors, before Orochi's C API.
#include <hip/hip_ext.h>
#include <hip/hip_runtime.h>

#include <cuda.h>
#include <cuda_runtime.h>

#include <Orochi/Orochi.h>

static_assert(std::is_same<float4, HIP_vector_type<float, 4>>::value, "the first header decides");
static_assert(alignof(float4) == 16 && alignof(double4) == 16 && sizeof(short3) == 6, "as in kernels");
static_assert(std::is_same<cudaStream_t, oroStream_t>::value, "no cast is needed");
static_assert(std::is_same<hipEvent_t, CUevent>::value, "nor here");

int sumWithHipVectors() {
    const int3 sum = 2 * make_int3(1, 2, 3) + int3(10) - -int3{0, 0, 100};
    return sum == make_int3(12, 14, 116) ? sum.x + sum.y + sum[2] : 0;
}
