// cuBLAS on small whole numbers, whose sums are exact in any order, and cuRAND's generators.
#include "checking.h"

#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <curand.h>

#include <cmath>

#define WORKS(...) CHECK((__VA_ARGS__) == 0)

cublasHandle_t handle;

float small(int i) { return float(scrambled(i) % 7 - 3); }

/// Each matrix has `small` of its places.
float productAt(int row, int column, int k, bool isAByRows, int lda, bool isBByRows, int ldb, int start = 0) {
    float sum = 0;
    for (int i = 0; i < k; ++i)
        sum += small(start + (isAByRows ? row * lda + i : i * lda + row)) *
               small(isBByRows ? i * ldb + column : column * ldb + i);
    return sum;
}

// The second shape suits the kernel for aligned floats.
void multiplyFloats(int m, int n, int k, int ld) {
    const float two = 2, three = 3;
    float* const a = upload(made<float>(ld * ld, small));
    for (int form = 0; form < 4; ++form) {
        float* const c = upload(std::vector<float>(ld * ld, 1));
        WORKS(cublasSgemm(handle, cublasOperation_t(form % 2), cublasOperation_t(form / 2), m, n, k, &two, a, ld, a, ld,
                          &three, c, ld));
        CHECK(download(c, ld * ld) == made<float>(ld * ld, [=](int i) {
                  return i % ld < m && i / ld < n ? 2 * productAt(i % ld, i / ld, k, form % 2, ld, form / 2, ld) + 3
                                                  : 1;
              }));
    }
}

void multiplyOthers() {
    const float one = 1, zero = 0;
    __nv_bfloat16* const a = upload(made<__nv_bfloat16>(200, small));
    float* const c = upload(std::vector<float>(128, NAN));
    WORKS(cublasGemmStridedBatchedEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &one, a, CUDA_R_16BF, 8, 64, a,
                                     CUDA_R_16BF, 8, 0, &zero, c, CUDA_R_32F, 8, 64, 2, CUBLAS_COMPUTE_32F,
                                     CUBLAS_GEMM_DEFAULT));
    CHECK(download(c, 128) ==
          made<float>(128, [](int i) { return productAt(i % 8, i / 8 % 8, 8, false, 8, false, 8, i / 64 * 64); }));

    const cuDoubleComplex unit = {0, 1}, none = {0, 0};
    cuDoubleComplex *const z = upload<cuDoubleComplex>({{1, 2}, {3, -1}}), *const out = room<cuDoubleComplex>(1),
                           dot = {};
    WORKS(cublasZgemmBatched(handle, CUBLAS_OP_C, CUBLAS_OP_N, 1, 1, 2, &unit, upload<const cuDoubleComplex*>({z}), 2,
                             upload<const cuDoubleComplex*>({z}), 2, &none, upload<cuDoubleComplex*>({out}), 1, 1));
    CHECK(download(out, 1)[0].x == 0 && download(out, 1)[0].y == 15);
    WORKS(cublasZdotu(handle, 2, z, 1, z, -1, &dot));
    CHECK(dot.x == 10 && dot.y == 10);
}

void useVectors() {
    const double two = 2, zero = 0;
    double *const a = upload(made<double>(70 * 70, small)), *const y = room<double>(70), norm = 0;
    for (const bool transposes : {false, true}) {
        WORKS(cublasDgemv(handle, cublasOperation_t(transposes), 45, 45, &two, a, 70, a, 1, &zero, y, 1));
        CHECK(download(y, 45) ==
              made<double>(45, [=](int i) { return 2 * productAt(i, 0, 45, transposes, 70, false, 0); }));
    }
    for (const double scale : {1e-200, 1.0, 1e200}) {
        WORKS(cublasDnrm2(handle, 2, upload<double>({3 * scale, 9, 4 * scale}), 2, &norm));
        CHECK(std::abs(norm / scale - 5) < 1e-14);
    }
    double *const x = upload<double>({1, 2, 3}), *const scalar = upload<double>({10});
    WORKS(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    WORKS(cublasDaxpy(handle, 3, scalar, upload<double>({1, 2, 3}), -1, x, 1));
    WORKS(cublasDscal(handle, 2, scalar, x, 2));
    CHECK(holds(x, {310.0, 22.0, 130.0}));
    WORKS(cublasDdot(handle, 4900, a, 1, a, 1, scalar));
    CHECK(holds(scalar, {double(productAt(0, 0, 4900, true, 0, false, 0))}));
    WORKS(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
}

void addBias() {
    cublasLtHandle_t lt;
    cublasLtMatmulDesc_t desc;
    cublasLtMatrixLayout_t layout;
    float *const a = upload(made<float>(256, small)), *const d = room<float>(256);
    const float one = 1, zero = 0;
    const cublasOperation_t transposed = CUBLAS_OP_T;
    WORKS(cublasLtCreate(&lt) || cublasLtMatmulDescCreate(&desc, CUBLAS_COMPUTE_32F, CUDA_R_32F) ||
          cublasLtMatrixLayoutCreate(&layout, CUDA_R_32F, 16, 16, 16));
    WORKS(cublasLtMatmulDescSetAttribute(desc, CUBLASLT_MATMUL_DESC_TRANSB, &transposed, sizeof transposed));
    WORKS(cublasLtMatmulDescSetAttribute(desc, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &a, sizeof a));
    for (const cublasLtEpilogue_t epilogue : {CUBLASLT_EPILOGUE_RELU_BIAS, CUBLASLT_EPILOGUE_GELU_BIAS}) {
        WORKS(cublasLtMatmulDescSetAttribute(desc, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue));
        WORKS(cublasLtMatmul(lt, desc, &one, a, layout, a, layout, &zero, d, layout, d, layout, nullptr, nullptr, 0,
                             nullptr));
        const std::vector<float> results = download(d, 256);
        for (int i = 0; i < 256; ++i) {
            const float x = productAt(i % 16, i / 16, 16, false, 16, true, 16) + small(i % 16);
            const float expected =
                epilogue == CUBLASLT_EPILOGUE_RELU_BIAS ? std::max(x, 0.0F) : x * std::erfc(-x / std::sqrt(2.0F)) / 2;
            CHECK(std::abs(results[i] - expected) < 2e-3F);
        }
    }
    WORKS(cublasLtMatrixLayoutDestroy(layout) || cublasLtMatmulDescDestroy(desc) || cublasLtDestroy(lt));
}

/// The device must give what the host's generator gives, and the last word is that of cuRAND 10.4.
void generate(curandRngType_t type, unsigned last) {
    curandGenerator_t onDevice, onHost;
    WORKS(curandCreateGenerator(&onDevice, type) || curandCreateGeneratorHost(&onHost, type));
    for (const curandGenerator_t generator : {onDevice, onHost})
        WORKS(curandSetPseudoRandomGeneratorSeed(generator, 1ULL << 40 | 5) ||
              curandSetGeneratorOffset(generator, 4099));
    std::vector<double> normals(10);
    std::vector<unsigned> words(5003);
    double* const deviceNormals = room<double>(10);
    unsigned* const deviceWords = room<unsigned>(5003);
    WORKS(curandGenerateLogNormalDouble(onDevice, deviceNormals, 10, 1, 0.5) ||
          curandGenerateLogNormalDouble(onHost, normals.data(), 10, 1, 0.5));
    WORKS(curandGenerate(onDevice, deviceWords, 5003) || curandGenerate(onHost, words.data(), 5003));
    CHECK(std::abs(download(deviceNormals, 10)[9] - normals[9]) < 1e-12);
    CHECK(holds(deviceWords, words) && words.back() == last);
    WORKS(curandDestroyGenerator(onDevice) || curandDestroyGenerator(onHost));
}

int main() {
    WORKS(cublasCreate(&handle));
    multiplyFloats(67, 5, 19, 69);
    multiplyFloats(132, 68, 32, 136);
    multiplyOthers();
    useVectors();
    addBias();
    generate(CURAND_RNG_PSEUDO_XORWOW, 0x48d51e94);
    generate(CURAND_RNG_PSEUDO_PHILOX4_32_10, 0xcf3af733);
    WORKS(cublasDestroy(handle));
    return finish();
}
