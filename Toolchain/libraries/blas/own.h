// The calls that run on our kernels. They have cuBLAS's parameters, and refuse by throwing.
#pragma once

#include "../../include/oro_libraries/kernels/blas.h"
#include "handle.h"

namespace orochi::blas::own {

using Op = cublasOperation_t;
using Type = cudaDataType;
using Stride = long long;
using Compute = cublasComputeType_t;

oro_blas::Scalar scalarAt(const void* address, int type, bool isOnDevice);

/// Checks the types, and launches a product whose b is not transposed yet.
void multiply(Handle& h, oro_blas::Product product, oroStream_t stream);

/// Whether our kernels have this mix of types.
bool canMultiply(const oro_blas::Product& product);

oro_blas::Matrix transposedIf(Op operation, oro_blas::Matrix matrix);

void gemmStridedEx(Handle& h, Op transa, Op transb, int m, int n, int k, const void* alpha, const void* a, Type aType,
                   int lda, Stride strideA, const void* b, Type bType, int ldb, Stride strideB, const void* beta,
                   const void* c, Type cType, int ldc, Stride strideC, int batches, Compute compute, int algo,
                   bool areArrays = false);
void gemvEx(Handle& h, Op trans, int m, int n, const void* alpha, const void* a, int lda, const void* x, int incx,
            const void* beta, void* y, int incy, Type type);
void axpyEx(Handle& h, int n, const void* alpha, Type alphaType, const void* x, Type xType, int incx, void* y,
            Type yType, int incy, Type execution);
void scalEx(Handle& h, int n, const void* alpha, Type alphaType, void* x, Type xType, int incx, Type execution);
void copyEx(Handle& h, int n, const void* x, int incx, void* y, int incy, Type type);
void dotEx(Handle& h, int n, const void* x, Type xType, int incx, const void* y, Type yType, int incy, void* result,
           Type resultType, Type execution, bool conjugates = false);
void nrm2Ex(Handle& h, int n, const void* x, Type xType, int incx, void* result, Type resultType, Type execution);

inline void gemmEx(Handle& h, Op transa, Op transb, int m, int n, int k, const void* alpha, const void* a, Type aType,
                   int lda, const void* b, Type bType, int ldb, const void* beta, void* c, Type cType, int ldc,
                   Compute compute, int algo) {
    gemmStridedEx(h, transa, transb, m, n, k, alpha, a, aType, lda, 0, b, bType, ldb, 0, beta, c, cType, ldc, 0, 1,
                  compute, algo);
}

inline void gemmBatchedEx(Handle& h, Op transa, Op transb, int m, int n, int k, const void* alpha, const void* a,
                          Type aType, int lda, const void* b, Type bType, int ldb, const void* beta, const void* c,
                          Type cType, int ldc, int batches, Compute compute, int algo) {
    gemmStridedEx(h, transa, transb, m, n, k, alpha, a, aType, lda, 0, b, bType, ldb, 0, beta, c, cType, ldc, 0,
                  batches, compute, algo, true);
}

template <class... Arguments>
void sgemmEx(Handle& h, Arguments... arguments) {
    gemmEx(h, arguments..., CUBLAS_COMPUTE_32F, 0);
}

template <class T>
constexpr Type kType = std::is_same_v<T, float>       ? CUDA_R_32F
                       : std::is_same_v<T, double>    ? CUDA_R_64F
                       : std::is_same_v<T, __half>    ? CUDA_R_16F
                       : std::is_same_v<T, cuComplex> ? CUDA_C_32F
                                                      : CUDA_C_64F;

template <class T>
void gemmStrided(Handle& h, Op transa, Op transb, int m, int n, int k, const T* alpha, const T* a, int lda,
                 Stride strideA, const T* b, int ldb, Stride strideB, const T* beta, T* c, int ldc, Stride strideC,
                 int batches) {
    gemmStridedEx(h, transa, transb, m, n, k, alpha, a, kType<T>, lda, strideA, b, kType<T>, ldb, strideB, beta, c,
                  kType<T>, ldc, strideC, batches, oroBlasComputeTypeOf(kType<T>), 0);
}

template <class T>
void gemm(Handle& h, Op transa, Op transb, int m, int n, int k, const T* alpha, const T* a, int lda, const T* b,
          int ldb, const T* beta, T* c, int ldc) {
    gemmStrided(h, transa, transb, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta, c, ldc, 0, 1);
}

template <class T>
void gemmBatched(Handle& h, Op transa, Op transb, int m, int n, int k, const T* alpha, const void* a, int lda,
                 const void* b, int ldb, const T* beta, const void* c, int ldc, int batches) {
    gemmBatchedEx(h, transa, transb, m, n, k, alpha, a, kType<T>, lda, b, kType<T>, ldb, beta, c, kType<T>, ldc,
                  batches, oroBlasComputeTypeOf(kType<T>), 0);
}

template <class T>
void gemv(Handle& h, Op trans, int m, int n, const T* alpha, const T* a, int lda, const T* x, int incx, const T* beta,
          T* y, int incy) {
    gemvEx(h, trans, m, n, alpha, a, lda, x, incx, beta, y, incy, kType<T>);
}

template <class T>
void axpy(Handle& h, int n, const T* alpha, const T* x, int incx, T* y, int incy) {
    axpyEx(h, n, alpha, kType<T>, x, kType<T>, incx, y, kType<T>, incy, kType<T>);
}

template <class Factor, class T>
void scal(Handle& h, int n, const Factor* alpha, T* x, int incx) {
    scalEx(h, n, alpha, kType<Factor>, x, kType<T>, incx, kType<T>);
}

template <class T>
void copy(Handle& h, int n, const T* x, int incx, T* y, int incy) {
    copyEx(h, n, x, incx, y, incy, kType<T>);
}

template <class T>
void dot(Handle& h, int n, const T* x, int incx, const T* y, int incy, T* result, bool conjugates = false) {
    dotEx(h, n, x, kType<T>, incx, y, kType<T>, incy, result, kType<T>, kType<T>, conjugates);
}

template <class... Arguments>
void dotc(Handle& h, Arguments... arguments) {
    dot(h, arguments..., true);
}

template <class T, class Real>
void nrm2(Handle& h, int n, const T* x, int incx, Real* result) {
    nrm2Ex(h, n, x, kType<T>, incx, result, kType<Real>, kType<T>);
}

} // namespace orochi::blas::own
