/* The headers in C, with no assembler labels, as MSVC sees them. */
#define ORO_NO_ASM_LABELS
#include <cuda.h>
#include <cuda_runtime.h>
#include <hip/hip_runtime.h>
#include <nvToolsExt.h>

#include <Orochi/Orochi.h>

int countDevicesInC(void) {
    int count = -1;
    const struct cudaExtent extent = make_cudaExtent(1, 2, 3);
    const enum cudaError error = cudaGetDeviceCount(&count);
    return error == cudaSuccess && extent.depth == 3 && make_float2(1, 2).y == 2 ? count : -1;
}
