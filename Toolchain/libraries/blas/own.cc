#include "own.h"

#include "../../../Orochi/platform/text.h"

#include <algorithm>
#include <cstring>

namespace orochi::blas::own {
namespace {

using oro_blas::Index;
using oro_blas::kThreads;
using oro_blas::Matrix;
using oro_blas::Product;

/// Zero for a type that our kernels lack.
size_t sizeOf(int type) {
    switch (type) {
    case CUDA_R_8I:
    case CUDA_R_8F_E4M3:
    case CUDA_R_8F_E5M2: return 1;
    case CUDA_R_16F:
    case CUDA_R_16BF: return 2;
    case CUDA_R_32F:
    case CUDA_R_32I: return 4;
    case CUDA_R_64F:
    case CUDA_C_32F: return 8;
    case CUDA_C_64F: return 16;
    default: return 0;
    }
}

/// The type in which our kernels compute with items of this one.
int widened(int type) { return sizeOf(type) == 1 || sizeOf(type) == 2 ? CUDA_R_32F : type; }

bool isComplex(int type) { return type == CUDA_C_32F || type == CUDA_C_64F; }
int complexOf(int type) { return type == CUDA_R_64F || type == CUDA_C_64F ? CUDA_C_64F : CUDA_C_32F; }

unsigned tilesFor(Index count, Index tile) { return static_cast<unsigned>((count + tile - 1) / tile); }

void requireTypes(bool areKnown) {
    if (!areKnown) refuse(oroErrorNotSupported, concat("this mix of types needs ", adviceOnInstalling()));
}

bool isOnDevice(const Handle& h) { return h.pointerMode == CUBLAS_POINTER_MODE_DEVICE; }

/// With a negative step, the first item is the last in memory.
Matrix vectorAt(const void* data, int type, int count, int step) {
    require(data, "a vector is null");
    requireTypes(sizeOf(type) >= 2 && type != CUDA_R_32I);
    const Index start = step < 0 ? Index{1 - count} * step * Index(sizeOf(type)) : 0;
    return {static_cast<const char*>(data) + start, type, step, 0, 0, false, false};
}

bool hasQuads(const Matrix& matrix, int rows) {
    const Index across = matrix.rowStep == 1 ? matrix.columnStep : matrix.rowStep;
    return matrix.type == CUDA_R_32F && !matrix.isArray && reinterpret_cast<uintptr_t>(matrix.data) % 16 == 0 &&
           across % 4 == 0 && matrix.batchStep % 4 == 0 && (matrix.rowStep != 1 || rows % 4 == 0);
}

constexpr int kMostGridRows = 65535;

bool suitsSgemm(const Product& p) {
    return p.alpha.type == CUDA_R_32F && hasQuads(p.a, p.m) && hasQuads(p.b, p.n) && hasQuads(p.d, p.m) &&
           p.d.rowStep == 1 && p.c.data == p.d.data && p.c.rowStep == 1 && p.c.columnStep == p.d.columnStep &&
           p.c.batchStep == p.d.batchStep && p.k % oro_blas::kDepth == 0 && p.k != 0 && p.epilogue <= 1 && !p.aScale &&
           !p.bScale && !p.cScale && !p.dScale && !p.greatest && std::min(p.m, p.n) > oro_blas::kTile &&
           p.batches <= kMostGridRows;
}

void update(Handle& h, const oro_blas::Update& p, Type execution) {
    requireTypes(widened(p.x.type) == execution && p.x.type == p.y.type &&
                 (widened(p.alpha.type) == execution || complexOf(p.alpha.type) == execution));
    h.kernels.launch(concat("oro_update", int(execution)), tilesFor(p.count, kThreads), 1, kThreads, h.stream, &p);
}

void total(Handle& h, int count, const Matrix& x, const Matrix& y, void* result, Type type) {
    require(result, "the result is null");
    requireTypes(sizeOf(type) >= 2 && type != CUDA_R_32I && (!y.data || isComplex(type) == isComplex(x.type)));
    constexpr size_t kSums = size_t{3} * oro_blas::kMostSumBlocks;
    std::shared_ptr<void>& memory = h.sums[h.stream];
    if (!memory) memory = libraries::allocate((kSums + 2) * sizeof(double));
    double* const sums = static_cast<double*>(memory.get());
    const int blocks =
        int(std::min<unsigned>(tilesFor(std::max(count, 0), Index{4} * kThreads), oro_blas::kMostSumBlocks));
    oro_blas::Total p = {x, y, vectorAt(isOnDevice(h) ? result : sums + kSums, type, 1, 1), count, blocks, sums, false};
    if (blocks != 0) h.kernels.launch("oro_total", blocks, 1, kThreads, h.stream, &p);
    p.ends = true;
    h.kernels.launch("oro_total", 1, 1, kThreads, h.stream, &p);
    if (isOnDevice(h)) return;
    Oro::check(oroMemcpyAsync(result, sums + kSums, sizeOf(type), oroMemcpyDeviceToHost, h.stream), "oroMemcpyAsync");
    Oro::check(oroStreamSynchronize(h.stream), "oroStreamSynchronize");
}

} // namespace

oro_blas::Scalar scalarAt(const void* address, int type, bool isOnDevice) {
    require(address, "alpha or beta is null");
    requireTypes(sizeOf(type) >= 2);
    oro_blas::Scalar scalar = {isOnDevice ? address : nullptr, type, {}};
    if (!isOnDevice) std::memcpy(scalar.bytes, address, sizeOf(type));
    return scalar;
}

Matrix transposedIf(Op operation, Matrix matrix) {
    require(unsigned(operation) <= CUBLAS_OP_C, "an operation is not N, T or C");
    if (operation != CUBLAS_OP_N) std::swap(matrix.rowStep, matrix.columnStep);
    matrix.isConjugated ^= operation == CUBLAS_OP_C;
    return matrix;
}

bool canMultiply(const Product& p) {
    const int compute = widened(p.alpha.type);
    if (compute == CUDA_R_32I)
        return p.a.type == CUDA_R_8I && p.b.type == CUDA_R_8I && p.c.type == compute && p.d.type == compute &&
               p.epilogue <= 1;
    for (const Matrix* matrix : {&p.a, &p.b, &p.c, &p.d})
        if (sizeOf(matrix->type) == 0 || widened(matrix->type) != compute) return false;
    const bool hasExtras = p.epilogue > 1 || p.aScale || p.bScale || p.cScale || p.dScale || p.greatest;
    return p.d.type != CUDA_R_8I && (compute == CUDA_R_32F || !hasExtras) &&
           (!p.bias.data || widened(p.bias.type) == compute);
}

void multiply(Handle& h, Product p, oroStream_t stream) {
    requireTypes(canMultiply(p));
    if (p.m == 0 || p.n == 0 || p.batches == 0) return;
    require(p.d.data && (p.k == 0 || (p.a.data && p.b.data)), "a matrix is null");
    p.b = transposedIf(CUBLAS_OP_T, p.b);
    if (p.greatest) Oro::check(oroMemsetAsync(p.greatest, 0, sizeof(float), stream), "oroMemsetAsync");
    const int tile = suitsSgemm(p) ? oro_blas::kFloatTile : oro_blas::kTile;
    const Index blocks = Index{tilesFor(p.m, tile)} * tilesFor(p.n, tile);
    if (blocks >= Index{1} << 24U)
        refuse(oroErrorNotSupported, concat("so large a result needs ", adviceOnInstalling()));
    h.kernels.launch(suitsSgemm(p) ? "oro_sgemm" : concat("oro_gemm", widened(p.alpha.type)), unsigned(blocks),
                     std::min(p.batches, kMostGridRows), kThreads, stream, &p);
}

void gemmStridedEx(Handle& h, Op transa, Op transb, int m, int n, int k, const void* alpha, const void* a, Type aType,
                   int lda, Stride strideA, const void* b, Type bType, int ldb, Stride strideB, const void* beta,
                   const void* c, Type cType, int ldc, Stride strideC, int batches, Compute compute, int /*algo*/,
                   bool areArrays) {
    require(m >= 0 && n >= 0 && k >= 0 && batches >= 0, "a size is negative");
    require(lda >= std::max(transa == CUBLAS_OP_N ? m : k, 1), "lda is less than the rows of A");
    require(ldb >= std::max(transb == CUBLAS_OP_N ? k : n, 1), "ldb is less than the rows of B");
    require(ldc >= std::max(m, 1), "ldc is less than the rows of C");
    const int real = scalarTypeOf(compute), scalar = isComplex(cType) && real >= 0 ? complexOf(real) : real;
    Product p = {};
    p.a = transposedIf(transa, {a, aType, 1, lda, strideA, areArrays, false});
    p.b = transposedIf(transb, {b, bType, 1, ldb, strideB, areArrays, false});
    p.c = p.d = {c, cType, 1, ldc, strideC, areArrays, false};
    p.alpha = scalarAt(alpha, scalar, isOnDevice(h));
    p.beta = scalarAt(beta, scalar, isOnDevice(h));
    p.m = m, p.n = n, p.k = k, p.batches = batches;
    multiply(h, p, h.stream);
}

void gemvEx(Handle& h, Op trans, int m, int n, const void* alpha, const void* a, int lda, const void* x, int incx,
            const void* beta, void* y, int incy, Type type) {
    require(m >= 0 && n >= 0, "a size is negative");
    require(lda >= std::max(m, 1), "lda is less than the rows of A");
    require(incx != 0 && incy != 0, "an increment is zero");
    if (m == 0 || n == 0) return;
    require(a, "the matrix is null");
    Product p = {};
    p.a = transposedIf(trans, {a, type, 1, lda, 0, false, false});
    p.m = trans == CUBLAS_OP_N ? m : n, p.k = trans == CUBLAS_OP_N ? n : m;
    p.b = vectorAt(x, type, p.k, incx);
    p.c = p.d = vectorAt(y, type, p.m, incy);
    p.alpha = scalarAt(alpha, type, isOnDevice(h));
    p.beta = scalarAt(beta, type, isOnDevice(h));
    const int rows = p.a.rowStep == 1 ? oro_blas::kGemvLanes : kThreads / oro_blas::kGemvLanes;
    h.kernels.launch(concat("oro_gemv", int(type)), tilesFor(p.m, rows), 1, kThreads, h.stream, &p);
}

void axpyEx(Handle& h, int n, const void* alpha, Type alphaType, const void* x, Type xType, int incx, void* y,
            Type yType, int incy, Type execution) {
    if (n <= 0) return;
    update(h,
           {vectorAt(x, xType, n, incx), vectorAt(y, yType, n, incy), scalarAt(alpha, alphaType, isOnDevice(h)), n,
            true, true},
           execution);
}

void scalEx(Handle& h, int n, const void* alpha, Type alphaType, void* x, Type xType, int incx, Type execution) {
    if (n <= 0 || incx <= 0) return;
    const Matrix items = vectorAt(x, xType, n, incx);
    update(h, {items, items, scalarAt(alpha, alphaType, isOnDevice(h)), n, false, true}, execution);
}

void copyEx(Handle& h, int n, const void* x, int incx, void* y, int incy, Type type) {
    if (n > 0)
        update(h, {vectorAt(x, type, n, incx), vectorAt(y, type, n, incy), {nullptr, type, {}}, n, false, false}, type);
}

void dotEx(Handle& h, int n, const void* x, Type xType, int incx, const void* y, Type yType, int incy, void* result,
           Type resultType, Type /*execution*/, bool conjugates) {
    if (n <= 0) return total(h, 0, {}, {}, result, resultType);
    requireTypes(xType == yType);
    Matrix left = vectorAt(x, xType, n, incx);
    left.isConjugated = conjugates;
    total(h, n, left, vectorAt(y, yType, n, incy), result, resultType);
}

void nrm2Ex(Handle& h, int n, const void* x, Type xType, int incx, void* result, Type resultType, Type /*execution*/) {
    if (n <= 0 || incx <= 0) return total(h, 0, {}, {}, result, resultType);
    total(h, n, vectorAt(x, xType, n, incx), {}, result, resultType);
}

} // namespace orochi::blas::own
