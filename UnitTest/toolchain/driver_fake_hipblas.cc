// Stands in for hipBLAS, and prints the numbers that it receives.
#include "../fakes/fake.h"

#include <cstdio>

FAKE_EXPORT int hipblasCreate(void** handle) { return *handle = handle, 0; }
FAKE_EXPORT int hipblasDestroy(void* /*handle*/) { return 0; }
FAKE_EXPORT int hipblasSetMathMode(void* /*handle*/, int /*mode*/) { return 0; }

FAKE_EXPORT int hipblasStrsm(void* /*handle*/, int side, int uplo, int trans, int diag) {
    constexpr int kInvalidValue = 3;
    std::printf("trsm %d %d %d %d\n", side, uplo, trans, diag);
    return kInvalidValue;
}

FAKE_EXPORT int hipblasGemmEx_v2(void* /*handle*/, int transa, int /*transb*/, int /*m*/, int /*n*/, int /*k*/,
                                 void* /*alpha*/, void* /*a*/, int aType, int /*lda*/, void* /*b*/, int /*bType*/,
                                 int /*ldb*/, void* /*beta*/, void* /*c*/, int /*cType*/, int /*ldc*/, int compute,
                                 int algo) {
    constexpr int kNotSupported = 7;
    std::printf("gemm %d %d %d %d\n", transa, aType, compute, algo);
    return kNotSupported;
}
