# An ordinary CUDA project, which knows nothing of Orochi.
cmake_minimum_required(VERSION 3.21)
project(CudaProject LANGUAGES CXX CUDA)

find_package(CUDAToolkit REQUIRED)
get_target_property(runtime CUDA::cudart_static IMPORTED_LOCATION)
message(STATUS "The runtime is ${runtime}")

add_library(kernels STATIC launch.cu twice.cu)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS ON)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE kernels CUDA::cudart CUDA::cudart_static CUDA::cuda_driver)
