// Stands in for hipBLAS, and prints the numbers that it receives.
#include <cstdio>

extern "C" {

int hipblasCreate(void** handle) { return *handle = handle, 0; }
int hipblasDestroy(void* /*handle*/) { return 0; }
int hipblasSetMathMode(void* /*handle*/, int /*mode*/) { return 0; }

int hipblasStrsm(void* /*handle*/, int side, int uplo, int trans, int diag) {
    constexpr int kInvalidValue = 3;
    std::printf("trsm %d %d %d %d\n", side, uplo, trans, diag);
    return kInvalidValue;
}

int hipblasGemmEx_v2(void* /*handle*/, int transa, int /*transb*/, int /*m*/, int /*n*/, int /*k*/, void* /*alpha*/,
                     void* /*a*/, int aType, int /*lda*/, void* /*b*/, int /*bType*/, int /*ldb*/, void* /*beta*/,
                     void* /*c*/, int /*cType*/, int /*ldc*/, int compute, int algo) {
    constexpr int kNotSupported = 7;
    std::printf("gemm %d %d %d %d\n", transa, aType, compute, algo);
    return kNotSupported;
}
}
