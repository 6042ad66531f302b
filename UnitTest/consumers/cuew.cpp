// Calls CUDA through the pointers that AMD's Orochi offers where there is an SDK. The driver may be a fake.
#include <Orochi/Orochi.h>

#include <contrib/cuew/include/cuew.h>

// Including it costs nothing: this program has only the three files of the C API.
#include <Orochi/Kernel.h>

#include <cuda_runtime.h>

#include <cstdio>

int main() {
    if (cuDriverGetVersion_oro != nullptr) return 1;
    oroInitialize(ORO_API_CUDA, 0);
    int driver = 0, runtime = 0, major = 0, minor = 0;
    const bool isRight = cudaCreateTextureObject_oro && cuDriverGetVersion_oro(&driver) == CUDA_SUCCESS &&
                         driver >= 11080 && cudaRuntimeGetVersion_oro(&runtime) == cudaSuccess &&
                         runtime / 1000 == CUDART_VERSION / 1000 && nvrtcVersion_oro(&major, &minor) == NVRTC_SUCCESS &&
                         major >= 11;
    std::printf("driver %d, runtime %d, nvrtc %d.%d %s\n", driver, runtime, major, minor,
                oroGetLastErrorInfo()->message);
    return isRight ? 0 : 1;
}
