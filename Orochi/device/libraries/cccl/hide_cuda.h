// Undoes show_cuda.h.
#if defined(__ORO_NVRTC) && defined(__ORO_HIP)
#include "../../target/hide_cuda.h"
#elif !defined(__ORO_NVRTC)
#pragma pop_macro("__CUDACC__")
#pragma pop_macro("__CUDACC_RTC__")
#pragma pop_macro("__NVCC__")
#pragma pop_macro("__CUDA_ARCH__")
#endif
