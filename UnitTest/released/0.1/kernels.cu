// Release 0.1's orocc compiled this into kernels.orob and amd.orob, with --name "scale<float>".
#include <OrochiDevice.h>

__device__ int offset = 5;

template <class T>
__global__ void scale(T* values, T factor) {
    values[threadIdx.x] *= factor;
}

extern "C" __global__ void reverse(int* out) {
    __shared__ int tile[64];
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = oro::shuffleXor(tile[63 - threadIdx.x], 1) + offset;
}
