#include "cudart_queries.h"

#include <cuda_runtime_api.h>

void orochi::bench::queryCudart(CudartQuery query, int ordinal, int repeats) {
    cudaDeviceProp properties;
    int number = 0;
    for (int i = 0; query == CudartQuery::Properties && i < repeats; ++i) cudaGetDeviceProperties(&properties, ordinal);
    for (int i = 0; query == CudartQuery::Attribute && i < repeats; ++i)
        cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, ordinal);
    for (int i = 0; query == CudartQuery::DeviceCount && i < repeats; ++i) cudaGetDeviceCount(&number);
}
