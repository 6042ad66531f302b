// How programs find the libraries, and what they are told when a part is missing.
#include "compiler_fixture.h"

namespace orochi::test {
namespace {

class Libraries : public CompilerTest {
protected:
    std::string errorIn(const std::string& source) const {
        write("a.cu", source);
        return errorOf("-c a.cu --targets=sm_80");
    }
};

constexpr const char* kBlasCalls = R"(#include <cublas_v2.h>
    #include <stdio.h>
    int main() {
        cublasHandle_t h;
        float one = 1, *a;
        cublasCreate(&h), cudaMallocManaged((void**)&a, 8, cudaMemAttachGlobal), a[0] = 3;
        printf("%d\n", cublasStrsm(h, CUBLAS_SIDE_RIGHT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_T, CUBLAS_DIAG_UNIT, 1, 1, &one, a, 1, a, 1));
        a[1] = 1;
        printf("%d\n", cublasGemmEx(h, CUBLAS_OP_C, CUBLAS_OP_N, 1, 1, 1, &one, a, CUDA_R_32F, 1, a, CUDA_R_32F, 1, &one, a + 1,
                                    CUDA_R_32F, 1, CUBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
        cudaDeviceSynchronize(), printf("%g\n", a[1]);
    })";

TEST_F(Libraries, WhatIsMissingIsNamed) {
    EXPECT_TEXT(errorIn("#include <cub/device/device_memcpy.cuh>"), "device_memcpy.cuh");
    EXPECT_TEXT(errorIn("#include <curand_kernel.h>\n__global__ void k(curandState* s) { curand_poisson(s, 1); }"),
                "curand_poisson");
    platform::setVariable("ORO_CCCL", "nowhere");
    EXPECT_TEXT(errorIn("#include <thrust/sort.h>"), "--install-dependencies");
}

TEST_F(Libraries, AnotherLinkerGetsKernelsThatAreCompiledWhenItRuns) {
    write("a.c", kBlasCalls);
    ASSERT_TRUE(worked(run({"gcc", "-c", "a.c", "-I" + toolkit() + "/include"})));
    ASSERT_TRUE(worked(run({"g++", "a.o", "-L" + toolkit() + "/lib64", "-lcublas", "-lzstd", "-o", "app"})));
    platform::setVariable("ORO_HIP_LIBRARY", builtLibrary("OrochiHost").c_str());
    platform::setVariable("ORO_LOG", "load");
    const std::string output = outputOf("app");
    EXPECT_TEXT(output, "Orochi's own kernels run the BLAS calls");
    EXPECT_TEXT(output, "cublasStrsm: this function needs a GPU with cuBLAS or hipBLAS\n15\n0\n10\n");
}

TEST_F(Libraries, HipblasGetsItsOwnNumbersAndOurKernelsTakeWhatItLacks) {
    if (!platform::isFile(toolkit() + "/bin/orosim")) GTEST_SKIP() << "the simulated AMD GPU is not built";
    write("a.cpp", kBlasCalls);
    ASSERT_TRUE(builds("a.cpp -lcublas --targets=gfx11-generic -o app"));
    platform::setVariable("ORO_HIPBLAS_LIBRARY", builtLibrary("PrintingHipblas").c_str());
    EXPECT_EQ(run({toolkit() + "/bin/orosim", "--arch", "gfx1100", platform::absolutePath("app")}).output,
              "trsm 142 122 112 132\n7\ngemm 113 0 2 160\n0\n10\n");
}

TEST_F(Libraries, AnswerToTheNamesOfHip) {
    write("a.hip", R"(#include <hipblas/hipblas.h>
        #include <hipcub/hipcub.hpp>
        #include <hiprand/hiprand_kernel.h>
        namespace cub = hipcub;
        __global__ void k(float* x) {
            hiprandState state;
            hiprand_init(1234, 0, 0, &state);
            const int sum = cub::BlockReduce<int, 64>().Sum(hiprand(&state) == 0x253d5e15);
            if (threadIdx.x == 0) *x = sum;
        }
        int main() {
            float *x, dot = 0;
            hipblasHandle_t h;
            (void)hipMalloc(&x, 8), k<<<1, 64>>>(x), hipblasCreate(&h);
            const hipError_t error = cub::DeviceTransform::Transform(cub::CountingInputIterator<float>(5), x + 1, 1, cub::CastOp<float>());
            const hipblasStatus_t status = hipblasSdot(h, 2, x, 1, x, 1, &dot);
            printf("%d %d %g %s\n", error, status, dot, hipblasStatusToString(hipblasSdot(nullptr, 2, x, 1, x, 1, &dot)));
        })");
    ASSERT_TRUE(builds("a.hip -lhipblas --targets=host32 -o app"));
    EXPECT_EQ(outputOf("app"), "0 0 4121 HIPBLAS_STATUS_NOT_INITIALIZED\n");
}

} // namespace
} // namespace orochi::test
