#include "check.h"
#include <cuComplex.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <cuda_runtime_api.h>
#include <device_launch_parameters.h>
#include <hip/hip_complex.h>
#include <hip/hip_math_constants.h>
#include <hip/hip_runtime.h>
#include <math_constants.h>
#include <vector_functions.h>
#include <vector_types.h>

struct Settings {
    int scale;
};
__global__ void takesSettings(const __grid_constant__ Settings settings, int* out) { *out = settings.scale; }
__global__ void takesVolume(cudaPitchedPtr volume, hipExtent extent, hipPos at) {
    static_cast<char*>(volume.ptr)[volume.pitch * at.y] = char(extent.width);
}
hipError_t upload(cudaArray_t array, hipStream_t stream);
__constant__ float kWeights[2] = {0.25F, 0.75F};

KERNEL {
    HIP_DYNAMIC_SHARED(int, shared)
    shared[hipThreadIdx_x] = hipBlockDim_x;
    __syncthreads();
    __builtin_assume(ZERO == 0);
    __nanosleep(10);
    CHECK(shared[63 - threadIdx.x] == 64 && kWeights[ZERO + 1] == 0.75F);
    CHECK(isinf(CUDART_INF_F) && isnan(CUDART_NAN) && CUDART_PI_F == HIP_PI_F &&
          __float_as_uint(CUDART_PI_F) == 0x40490fdb);
    const cuFloatComplex z = cuCdivf(cuCmulf(make_cuComplex(3, 4), make_cuComplex(0, 2)), make_cuComplex(0, 2));
    CHECK_NEAR(cuCabsf(z) + hipCimag(hipConj(make_hipDoubleComplex(1, 2))), 3, 1e-5);
    const long long start = clock64();
    CHECK(clock64() >= start && wall_clock64() != 0);
    if (ZERO != 0) __trap(), __builtin_trap(), abort(), __brkpt();
}
