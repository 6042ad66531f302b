// A file whose default stream is the thread's own.
#define CUDA_API_PER_THREAD_DEFAULT_STREAM
#include <cuda_runtime.h>

cudaError_t clearAndLaunchPerThread(int* data, const void* kernel, void** arguments) {
    const cudaError_t error = cudaMemsetAsync(data, 0, sizeof *data);
    return error != cudaSuccess ? error : cudaLaunchKernel(kernel, 1, 1, arguments);
}

int readPerThread(const int* data) {
    int value = -1;
    cudaMemcpy(&value, data, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}
