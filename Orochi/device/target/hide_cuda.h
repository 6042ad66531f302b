// HIP's dialect has none of CUDA's macros.
#undef __CUDACC__
#undef __CUDACC_RTC__
#undef __CUDA_ARCH__
