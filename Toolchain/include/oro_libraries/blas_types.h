/* The types of cuBLAS that are no enumerations. */
#pragma once

#include "../cuda_runtime_api.h"

#include <stdint.h>

#if defined(__cplusplus) && __cplusplus >= 201703L && !defined(ORO_BUILDING_BLAS)
extern "C++" {
#include "../cuComplex.h"
#include "../cuda_bf16.h"
#include "../cuda_fp16.h"
}
#else
typedef struct __half __half;
typedef float2 cuComplex, cuFloatComplex;
typedef double2 cuDoubleComplex;
#endif

#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VER_MINOR 9
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION 120900

/* What a value becomes if the other library lacks it. */
#define ORO_BLAS_NO_SUCH_VALUE 6000

typedef cudaDataType cublasDataType_t;

/* As with the vendor's, a handle of cuBLAS also serves cuBLASLt. */
typedef struct cublasContext* cublasHandle_t;
typedef struct cublasLtContext* cublasLtHandle_t;
typedef struct cublasLtMatrixLayoutOpaque* cublasLtMatrixLayout_t;
typedef struct cublasLtMatmulDescOpaque* cublasLtMatmulDesc_t;
typedef struct cublasLtMatmulPreferenceOpaque* cublasLtMatmulPreference_t;

typedef struct {
    uint64_t data[8];
} cublasLtMatmulAlgo_t;
