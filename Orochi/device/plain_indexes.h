// The indexes as values of type uint3, as CUDA has them. HIP's are objects of types of their own.
#pragma once

#define threadIdx make_uint3(threadIdx.x, threadIdx.y, threadIdx.z)
#define blockIdx make_uint3(blockIdx.x, blockIdx.y, blockIdx.z)
