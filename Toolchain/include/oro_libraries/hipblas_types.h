/* The types of hipBLAS, beside the enumerations of the spec. */
#pragma once

#include "../hip/hip_runtime_api.h"

#if defined(__cplusplus) && __cplusplus >= 201703L
extern "C++" {
#include "../hip/hip_complex.h"
}
#else
typedef float2 hipComplex;
typedef double2 hipDoubleComplex;
#endif

#define hipblasVersionMajor 3
#define hipblasVersionMinor 0

typedef enum hipDataType {
    HIP_R_32F = 0,
    HIP_R_64F = 1,
    HIP_R_16F = 2,
    HIP_R_8I = 3,
    HIP_C_32F = 4,
    HIP_C_64F = 5,
    HIP_C_16F = 6,
    HIP_R_8U = 8,
    HIP_R_32I = 10,
    HIP_R_16BF = 14,
    HIP_R_8F_E4M3 = 28,
    HIP_R_8F_E5M2 = 29,
} hipDataType,
    hipblasDatatype_t;

/* The names before ROCm 7. */
#define HIPBLAS_R_32F HIP_R_32F
#define HIPBLAS_R_64F HIP_R_64F
#define HIPBLAS_R_16F HIP_R_16F
#define HIPBLAS_R_8I HIP_R_8I
#define HIPBLAS_C_32F HIP_C_32F
#define HIPBLAS_C_64F HIP_C_64F
#define HIPBLAS_C_16F HIP_C_16F
#define HIPBLAS_R_8U HIP_R_8U
#define HIPBLAS_R_32I HIP_R_32I
#define HIPBLAS_R_16B HIP_R_16BF
typedef hipComplex hipblasComplex;
typedef hipDoubleComplex hipblasDoubleComplex;

#ifdef HIPBLAS_USE_HIP_HALF
typedef __half hipblasHalf;
#else
typedef uint16_t hipblasHalf;
#endif

typedef void* hipblasHandle_t;
typedef void* hipblasLtHandle_t;
typedef int64_t hipblasStride;
typedef cublasLtMatrixLayout_t hipblasLtMatrixLayout_t;
typedef cublasLtMatmulDesc_t hipblasLtMatmulDesc_t;
typedef cublasLtMatmulPreference_t hipblasLtMatmulPreference_t;
typedef cublasLtMatmulAlgo_t hipblasLtMatmulAlgo_t;

typedef struct {
    hipblasLtMatmulAlgo_t algo;
    size_t workspaceSize;
    hipblasStatus_t state;
    float wavesCount;
    int reserved[4];
} hipblasLtMatmulHeuristicResult_t;
