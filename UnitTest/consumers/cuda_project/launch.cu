__device__ int twice(int value);

__global__ void store(int* to, int value) { *to = twice(value); }

void launch(int* to, int value) { store<<<1, 1>>>(to, value); }
