/* What cuBLAS has beside its enumerations and the functions of the spec. */
#pragma once

typedef struct {
    cublasLtMatmulAlgo_t algo;
    size_t workspaceSize;
    cublasStatus_t state;
    float wavesCount;
    int reserved[4];
} cublasLtMatmulHeuristicResult_t;

ORO_CALL(const char*, cublasGetStatusName, oro_cublasGetStatusName, (int status), (status))
ORO_CALL(const char*, cublasGetStatusString, oro_cublasGetStatusString, (int status), (status))
#define cublasLtGetStatusName cublasGetStatusName
#define cublasLtGetStatusString cublasGetStatusString

ORO_STATIC cublasComputeType_t oroBlasComputeTypeOf(int dataType) {
    switch (dataType) {
    case CUDA_R_16F: return CUBLAS_COMPUTE_16F;
    case CUDA_R_32F:
    case CUDA_C_32F: return CUBLAS_COMPUTE_32F;
    case CUDA_R_64F:
    case CUDA_C_64F: return CUBLAS_COMPUTE_64F;
    case CUDA_R_32I: return CUBLAS_COMPUTE_32I;
    default: return (cublasComputeType_t)0;
    }
}
