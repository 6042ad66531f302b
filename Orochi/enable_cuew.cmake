# Projects written for AMD's Orochi include this. It puts a CUDA SDK's headers on the path if there is one, for programs
# that call CUDA through cuew.h. The CUDA backend needs neither the macro nor the SDK.
add_compile_definitions(OROCHI_ENABLE_CUEW)
find_program(OROCHI_NVCC nvcc)
get_filename_component(orochi_nvcc_folder "${OROCHI_NVCC}" REALPATH)
get_filename_component(orochi_nvcc_folder "${orochi_nvcc_folder}" DIRECTORY)
find_path(OROCHI_CUDA_INCLUDE cuda_runtime_api.h PATH_SUFFIXES include NO_DEFAULT_PATH
    PATHS ${CUDAToolkit_ROOT} ENV CUDA_PATH ENV CUDA_HOME "${orochi_nvcc_folder}/.." /usr/local/cuda /opt/cuda)
mark_as_advanced(OROCHI_NVCC OROCHI_CUDA_INCLUDE)
if(OROCHI_CUDA_INCLUDE)
    include_directories(SYSTEM ${OROCHI_CUDA_INCLUDE})
endif()

# Each of Orochi's .cpp files holds many modules, and can have more sections than MSVC allows by default. Unlike
# add_compile_options, this also reaches the targets that the folder has already made.
if(MSVC AND NOT CMAKE_CXX_FLAGS MATCHES "[-/]bigobj")
    string(APPEND CMAKE_CXX_FLAGS " /bigobj")
endif()
