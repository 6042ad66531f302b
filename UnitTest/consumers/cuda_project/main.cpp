#include <cuda.h>
#include <cuda_runtime.h>

#include <cstdio>

void launch(int* to, int value);

int main() {
    int* onDevice = nullptr;
    int value = 0;
    int count = 0;
    cudaMalloc(&onDevice, sizeof value);
    launch(onDevice, 21);
    cudaMemcpy(&value, onDevice, sizeof value, cudaMemcpyDeviceToHost);
    cuDeviceGetCount(&count);
    std::printf("%d on %d device\n", value, count);
    return cudaGetLastError();
}
