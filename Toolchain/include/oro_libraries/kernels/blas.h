// The kernels that stand in for a vendor's BLAS. Host code sees only their parameters.
#ifndef ORO_BLAS_KERNELS_H
#define ORO_BLAS_KERNELS_H

namespace oro_blas {

using Index = long long;

/// These are the numbers of cudaDataType.
enum Type {
    kFloat = 0,
    kDouble = 1,
    kHalf = 2,
    kInt8 = 3,
    kComplexFloat = 4,
    kComplexDouble = 5,
    kInt = 10,
    kBfloat = 14,
    kE4M3 = 28,
    kE5M2 = 29
};

/// A vector is a matrix of one column.
struct Matrix {
    const void* data; ///< or an array with a pointer for each batch
    int type;
    Index rowStep, columnStep, batchStep;
    bool isArray, isConjugated;
};

struct Scalar {
    const void* onDevice; ///< or else it is here
    int type;
    alignas(16) char bytes[16];
};

/// These are the bits of cublasLtEpilogue_t.
enum Epilogue : unsigned { kRelu = 2, kBias = 4, kGelu = 32, kGeluGradient = 64, kAuxiliary = 128 };

/// d = alpha a b + beta c, where a has m x k items.
struct Product {
    Matrix a, b, c, d, bias, auxiliary;
    Scalar alpha, beta;
    int m, n, k, batches;
    unsigned epilogue;
    const float *aScale, *bScale, *cScale, *dScale;
    float* greatest;
};

/// y = alpha x, with y added or not.
struct Update {
    Matrix x, y;
    Scalar alpha;
    int count;
    bool adds, scales;
};

/// A dot product, or a norm if there is no y. The first launch leaves three sums for each block, and the second ends.
struct Total {
    Matrix x, y, result;
    int count, blocks;
    double* sums;
    bool ends;
};

constexpr int kThreads = 256, kTile = 64, kFloatTile = 128, kDepth = 16, kMostSumBlocks = 1024;
constexpr int kGemvLanes = 32;

} // namespace oro_blas

#ifdef __CUDACC__

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

namespace oro_blas {

template <class R>
struct Complex {
    R real, imaginary;

    __device__ Complex operator+(Complex b) const { return {real + b.real, imaginary + b.imaginary}; }
    __device__ Complex operator*(Complex b) const {
        return {real * b.real - imaginary * b.imaginary, real * b.imaginary + imaginary * b.real};
    }
};

template <class T>
__device__ bool isZero(T x) {
    return x == 0;
}
template <class R>
__device__ bool isZero(Complex<R> x) {
    return x.real == 0 && x.imaginary == 0;
}

template <class T>
__device__ T& item(const void* data, Index at) {
    return static_cast<T*>(const_cast<void*>(data))[at];
}

// Each type in which the kernels compute reads and writes the types that it can hold.

__device__ inline void read(float& x, const void* data, int type, Index at) {
    x = type == kFloat    ? item<float>(data, at)
        : type == kHalf   ? float(item<__half>(data, at))
        : type == kBfloat ? float(item<__nv_bfloat16>(data, at))
        : type == kInt8   ? float(item<signed char>(data, at))
        : type == kE4M3   ? float(item<__nv_fp8_e4m3>(data, at))
                          : float(item<__nv_fp8_e5m2>(data, at));
}
__device__ inline void read(double& x, const void* data, int type, Index at) {
    float narrow = 0;
    if (type != kDouble) read(narrow, data, type, at);
    x = type == kDouble ? item<double>(data, at) : narrow;
}
__device__ inline void read(int& x, const void* data, int type, Index at) {
    x = type == kInt ? item<int>(data, at) : item<signed char>(data, at);
}
template <class R>
__device__ void read(Complex<R>& x, const void* data, int type, Index at) {
    const int part = type == kComplexFloat ? kFloat : type == kComplexDouble ? kDouble : type;
    x.imaginary = 0;
    read(x.real, data, part, part == type ? at : 2 * at);
    if (part != type) read(x.imaginary, data, part, 2 * at + 1);
}

__device__ inline void write(float x, const void* data, int type, Index at) {
    if (type == kFloat) item<float>(data, at) = x;
    if (type == kHalf) item<__half>(data, at) = __half(x);
    if (type == kBfloat) item<__nv_bfloat16>(data, at) = __nv_bfloat16(x);
    if (type == kE4M3) item<__nv_fp8_e4m3>(data, at) = __nv_fp8_e4m3(x);
    if (type == kE5M2) item<__nv_fp8_e5m2>(data, at) = __nv_fp8_e5m2(x);
}
__device__ inline void write(double x, const void* data, int type, Index at) {
    if (type == kDouble) item<double>(data, at) = x;
    if (type != kDouble) write(float(x), data, type, at);
}
__device__ inline void write(int x, const void* data, int /*type*/, Index at) { item<int>(data, at) = x; }
template <class R>
__device__ void write(Complex<R> x, const void* data, int type, Index at) {
    if (type == kComplexFloat) item<Complex<float>>(data, at) = {float(x.real), float(x.imaginary)};
    if (type == kComplexDouble) item<Complex<double>>(data, at) = {x.real, x.imaginary};
    if (type != kComplexFloat && type != kComplexDouble) write(x.real, data, type, at);
}

template <class T>
__device__ T conjugate(T x) {
    return x;
}
template <class R>
__device__ Complex<R> conjugate(Complex<R> x) {
    return {x.real, -x.imaginary};
}

/// One matrix of a batch.
struct View {
    Matrix matrix;
    Index start;

    __device__ View(const Matrix& all, Index batch = 0) : matrix(all), start(batch * all.batchStep) {
        if (all.isArray && all.data) matrix.data = item<const void*>(all.data, batch);
    }

    __device__ Index placeOf(Index row, Index column) const {
        return start + row * matrix.rowStep + column * matrix.columnStep;
    }

    template <class T>
    __device__ T get(Index row, Index column = 0) const {
        T x;
        read(x, matrix.data, matrix.type, placeOf(row, column));
        return matrix.isConjugated ? conjugate(x) : x;
    }

    template <class T>
    __device__ void set(Index row, Index column, T x) const {
        write(x, matrix.data, matrix.type, placeOf(row, column));
    }
};

template <class T>
__device__ T valueOf(Scalar scalar) {
    T x;
    read(x, scalar.onDevice ? scalar.onDevice : scalar.bytes, scalar.type, 0);
    return x;
}

/// With a beta of zero, c is not read.
template <class T>
__device__ void finish(const Product& p, int batch, int row, int column, T product, T beta) {
    if (!isZero(beta)) product = product + beta * View(p.c, batch).get<T>(row, column);
    View(p.d, batch).set(row, column, product);
}

__device__ inline void finish(const Product& p, int batch, int row, int column, float x, float beta) {
    const auto scale = [](const float* factor) { return factor ? *factor : 1.0F; };
    x *= scale(p.aScale) * scale(p.bScale);
    if (beta != 0) x += beta * scale(p.cScale) * View(p.c, batch).get<float>(row, column);
    if (p.epilogue & kBias) x += View(p.bias, batch).get<float>(row);
    if (p.epilogue & kRelu) x = x < 0 ? 0 : x;
    if (p.epilogue & (kGelu | kGeluGradient)) {
        constexpr float kFactor = 0.7978845608F, kCubic = 0.044715F;
        const View kept(p.auxiliary, batch);
        if (p.epilogue & kGelu && p.epilogue & kAuxiliary) kept.set(row, column, x);
        const float u = p.epilogue & kGelu ? x : kept.get<float>(row, column);
        const float t = tanhf(kFactor * (u + kCubic * u * u * u));
        x *= (1 + t) / 2 + (p.epilogue & kGelu ? 0 : u * (1 - t * t) * kFactor * (1 + 3 * kCubic * u * u) / 2);
    }
    if (p.greatest && fabsf(x) > 0) atomicMax(reinterpret_cast<int*>(p.greatest), __float_as_int(fabsf(x)));
    View(p.d, batch).set(row, column, x * scale(p.dScale));
}

/// Neighbouring threads read neighbouring items, whichever way the matrix lies.
template <class T>
__device__ void loadTile(T (&tile)[kDepth][kTile + 1], const View& from, int first, int rows, int depth, int k) {
    const bool isByColumns = from.matrix.rowStep == 1;
#pragma unroll 1
    for (int i = threadIdx.x; i < kDepth * kTile; i += kThreads) {
        const int row = isByColumns ? i % kTile : i / kDepth, step = isByColumns ? i / kTile : i % kDepth;
        tile[step][row] = row < rows - first && step < k - depth ? from.get<T>(first + row, depth + step) : T();
    }
}

/// Here, and in sgemm, b is given transposed.
template <class T>
__device__ void gemm(const Product& p) {
    constexpr int kSide = 4, kAcross = kTile / kSide;
    __shared__ T left[kDepth][kTile + 1], right[kDepth][kTile + 1];
    const int rowTiles = (p.m - 1) / kTile + 1, x = threadIdx.x % kAcross, y = threadIdx.x / kAcross;
    const int firstRow = blockIdx.x % rowTiles * kTile, firstColumn = blockIdx.x / rowTiles * kTile;
    const T alpha = valueOf<T>(p.alpha), beta = valueOf<T>(p.beta);
    for (int batch = blockIdx.y; batch < p.batches; batch += gridDim.y) {
        T sums[kSide * kSide] = {};
        for (Index depth = 0; depth < p.k && !isZero(alpha); depth += kDepth) {
            loadTile(left, View(p.a, batch), firstRow, p.m, int(depth), p.k);
            loadTile(right, View(p.b, batch), firstColumn, p.n, int(depth), p.k);
            __syncthreads();
#pragma unroll 4
            for (int step = 0; step < kDepth; ++step)
#pragma unroll
                for (int i = 0; i < kSide * kSide; ++i)
                    sums[i] = sums[i] + left[step][x + i % kSide * kAcross] * right[step][y + i / kSide * kAcross];
            __syncthreads();
        }
        // The sums move up one by one, so that they stay in registers and the epilogue's code stands once.
#pragma unroll 1
        for (int i = 0; i < kSide * kSide; ++i) {
            const int row = x + i % kSide * kAcross, column = y + i / kSide * kAcross;
            if (row < p.m - firstRow && column < p.n - firstColumn)
                finish(p, batch, firstRow + row, firstColumn + column, alpha * sums[0], beta);
#pragma unroll
            for (int j = 0; j + 1 < kSide * kSide; ++j) sums[j] = sums[j + 1];
        }
    }
}

/// A thread's two quads of each tile of a factor, on their way to shared memory.
class Quads {
public:
    using Tile = float[kDepth][kFloatTile + 4];

    // Rows past the end repeat the last ones, and give sums that nobody stores.
    __device__ Quads(const View& from, int first, int rows) : m_isByColumns(from.matrix.rowStep == 1) {
        m_row = m_isByColumns ? threadIdx.x % 32 * 4 : threadIdx.x / 2;
        m_step = m_isByColumns ? threadIdx.x / 32 : threadIdx.x % 2 * 4;
        m_next =
            &item<float>(from.matrix.data, from.placeOf(min(first + m_row, rows - (m_isByColumns ? 4 : 1)), m_step));
        m_half = kDepth / 2 * from.matrix.columnStep;
    }

    __device__ void load() {
#pragma unroll
        for (float4& quad : m_quads) quad = *reinterpret_cast<const float4*>(m_next), m_next += m_half;
    }

    __device__ void store(Tile& tile) const {
#pragma unroll
        for (int i = 0; i < 2; ++i) {
            const float4 quad = m_quads[i];
            const int step = m_step + i * kDepth / 2;
            if (m_isByColumns)
                *reinterpret_cast<float4*>(&tile[step][m_row]) = quad;
            else
                tile[step][m_row] = quad.x, tile[step + 1][m_row] = quad.y, tile[step + 2][m_row] = quad.z,
                tile[step + 3][m_row] = quad.w;
        }
    }

private:
    const bool m_isByColumns;
    int m_row, m_step;
    const float* m_next;
    Index m_half;
    float4 m_quads[2];
};

__device__ inline void readEight(float (&to)[8], const float* from) {
#pragma unroll
    for (int i = 0; i < 8; i += 4) {
        const float4 quad = *reinterpret_cast<const float4*>(from + i * kFloatTile / 8);
        to[i] = quad.x, to[i + 1] = quad.y, to[i + 2] = quad.z, to[i + 3] = quad.w;
    }
}

/// For floats in aligned quads, with a depth of whole tiles and no epilogue.
extern "C" __global__ void __launch_bounds__(kThreads, 2) oro_sgemm(const Product p) {
    __shared__ __align__(16) Quads::Tile left[2], right[2];
    const int rowTiles = (p.m - 1) / kFloatTile + 1, warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    const int firstRow = blockIdx.x % rowTiles * kFloatTile, firstColumn = blockIdx.x / rowTiles * kFloatTile;
    const int x = (warp % 2 * 8 + lane % 8) * 4, y = (warp / 2 * 4 + lane / 8) * 4;
    const float alpha = valueOf<float>(p.alpha), beta = valueOf<float>(p.beta);
    float sums[8][8] = {};
    if (alpha != 0) {
        Quads a(View(p.a, blockIdx.y), firstRow, p.m), b(View(p.b, blockIdx.y), firstColumn, p.n);
        a.load(), b.load();
        for (int tiles = p.k / kDepth; tiles-- != 0;) {
            a.store(left[tiles % 2]), b.store(right[tiles % 2]);
            __syncthreads();
            if (tiles != 0) a.load(), b.load();
#pragma unroll
            for (int step = 0; step < kDepth; ++step) {
                float rows[8], columns[8];
                readEight(rows, &left[tiles % 2][step][x]), readEight(columns, &right[tiles % 2][step][y]);
#pragma unroll
                for (int i = 0; i < 64; ++i) sums[i / 8][i % 8] += columns[i / 8] * rows[i % 8];
            }
        }
    }
    const View d(p.d, blockIdx.y);
#pragma unroll
    for (int i = 0; i < 16; ++i) {
        const int row = firstRow + x + i % 2 * kFloatTile / 2,
                  column = firstColumn + y + i / 2 % 4 + i / 8 * kFloatTile / 2;
        if (row >= p.m || column >= p.n) continue;
        float4& to = *reinterpret_cast<float4*>(&item<float>(d.matrix.data, d.placeOf(row, column)));
        const float4 old = beta != 0 ? to : float4{};
        const float* const sum = &sums[i / 2][i % 2 * 4];
        to = {alpha * sum[0] + beta * old.x, alpha * sum[1] + beta * old.y, alpha * sum[2] + beta * old.z,
              alpha * sum[3] + beta * old.w};
    }
}

/// The lanes of a warp take neighbouring items: of several rows, or of one.
template <class T>
__device__ void gemv(const Product& p) {
    __shared__ T parts[kThreads];
    const bool isByColumns = p.a.rowStep == 1;
    const int rows = isByColumns ? kGemvLanes : kThreads / kGemvLanes, sharers = kThreads / rows;
    const int own = isByColumns ? threadIdx.x % rows : threadIdx.x / sharers;
    const int part = isByColumns ? threadIdx.x / rows : threadIdx.x % sharers;
    const Index row = Index{blockIdx.x} * rows + own;
    const T alpha = valueOf<T>(p.alpha);
    T sum = {};
    for (Index i = part; i < p.k && row < p.m && !isZero(alpha); i += sharers)
        sum = sum + View(p.a).get<T>(row, i) * View(p.b).get<T>(i);
    parts[own * sharers + part] = sum;
    __syncthreads();
    if (part != 0 || row >= p.m) return;
    for (int i = 1; i < sharers; ++i) sum = sum + parts[own * sharers + i];
    finish<T>(p, 0, int(row), 0, alpha * sum, valueOf<T>(p.beta));
}

template <class T>
__device__ void update(const Update& p) {
    const Index i = Index{blockIdx.x} * kThreads + threadIdx.x;
    const T alpha = valueOf<T>(p.alpha);
    if (i >= p.count || (p.adds && isZero(alpha))) return;
    const T x = View(p.x).get<T>(i);
    View(p.y).set(i, 0, p.adds ? alpha * x + View(p.y).get<T>(i) : p.scales ? alpha * x : x);
}

#define ORO_BLAS_KERNEL(name, Parameters, number, T)                                                                   \
    extern "C" __global__ void __launch_bounds__(kThreads) oro_##name##number(const Parameters p) { name<T>(p); }
#define ORO_BLAS_KERNELS(number, T)                                                                                    \
    ORO_BLAS_KERNEL(gemm, Product, number, T)                                                                          \
    ORO_BLAS_KERNEL(gemv, Product, number, T) ORO_BLAS_KERNEL(update, Update, number, T)
ORO_BLAS_KERNELS(0, float)
ORO_BLAS_KERNELS(1, double)
ORO_BLAS_KERNELS(4, Complex<float>)
ORO_BLAS_KERNELS(5, Complex<double>)
ORO_BLAS_KERNEL(gemm, Product, 10, int)

// Every sum is in double, in a fixed order. A norm adds its tiny, middling and huge squares apart, each at its own
// scale.
extern "C" __global__ void __launch_bounds__(kThreads) oro_total(const Total p) {
    constexpr double kTiny = 0x1p-480, kHuge = 0x1p480, kScale = 0x1p600;
    __shared__ double shared[3][kThreads];
    double sums[3] = {};
    const auto addSquare = [&](double x) {
        if (fabs(x) < kTiny)
            sums[0] += x * kScale * (x * kScale);
        else if (fabs(x) > kHuge)
            sums[2] += x / kScale * (x / kScale);
        else
            sums[1] += x * x;
    };
    for (Index i = blockIdx.x * kThreads + threadIdx.x; i < (p.ends ? p.blocks : p.count); i += gridDim.x * kThreads) {
        if (p.ends) {
            for (int j = 0; j < 3; ++j) sums[j] += p.sums[3 * i + j];
        } else if (const auto x = View(p.x).get<Complex<double>>(i); p.y.data) {
            const bool isReal = p.x.type != kComplexFloat && p.x.type != kComplexDouble;
            const auto y = View(p.y).get<Complex<double>>(i);
            sums[0] += isReal ? x.real * y.real : (x * y).real, sums[1] += (x * y).imaginary;
        } else {
            addSquare(x.real), addSquare(x.imaginary);
        }
    }
    for (unsigned half = kThreads / 2; half != 0; half /= 2) {
        for (int j = 0; j < 3; ++j)
            if (threadIdx.x / half == 1) shared[j][threadIdx.x] = sums[j];
        __syncthreads();
        for (int j = 0; j < 3; ++j)
            if (threadIdx.x < half) sums[j] += shared[j][threadIdx.x + half];
    }
    if (threadIdx.x != 0) return;
    for (int j = 0; j < 3 && !p.ends; ++j) p.sums[3 * blockIdx.x + j] = sums[j];
    if (!p.ends) return;
    const double norm = hypot(hypot(sqrt(sums[0]) / kScale, sqrt(sums[1])), sqrt(sums[2]) * kScale);
    View(p.result).set(0, 0, p.y.data ? Complex<double>{sums[0], sums[1]} : Complex<double>{norm, 0});
}

} // namespace oro_blas

#endif
#endif
