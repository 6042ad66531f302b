// The toolkit's headers need CUDA's macros in any dialect.
#define __CUDACC__ 1
#define __CUDACC_RTC__ 1
#define __CUDA_ARCH__ __CUDA_ARCH_LIST__
