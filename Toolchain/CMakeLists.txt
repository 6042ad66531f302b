# The build folder is a toolkit, with bin/oroc++, include and lib64.
add_subdirectory(runtime)
add_subdirectory(libraries)

# What -l may call the runtime. CUDA's names stay out of lib, where the project's own programs look for the real ones.
set(runtime_names cudart cudart_static cuda cudadevrt culibos nvToolsExt amdhip64 roctx64
    cublas cublas_static cublasLt cublasLt_static curand curand_static hipblas hipblaslt hiprand rocblas rocrand)

# One archive has all that a program needs, since a Makefile or CMake may name only one.
set(parts OrochiRuntime OrochiLibraries OrochiPlatform OrochiSupport)
if(BUILD_SHARED_LIBS)
    list(APPEND parts OrochiInternal OrochiPrimitivesInternal)
else()
    list(APPEND parts Orochi OrochiPrimitives)
endif()
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_library(OrochiToolkit STATIC ${objects})
add_dependencies(OrochiToolkit ${parts})
set(runtime_folder ${PROJECT_BINARY_DIR}/lib64)
set_target_properties(OrochiToolkit PROPERTIES LINKER_LANGUAGE CXX ARCHIVE_OUTPUT_DIRECTORY $<1:${runtime_folder}>)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    foreach(part IN LISTS parts)
        target_compile_options(${part} PRIVATE -ffunction-sections -fdata-sections) # for the linker to drop
    endforeach()
endif()
set(link create_symlink)
if(CMAKE_HOST_WIN32)
    set(link copy)
endif()
list(TRANSFORM runtime_names REPLACE ".+" "lib64/${CMAKE_STATIC_LIBRARY_PREFIX}\\0" OUTPUT_VARIABLE aliases)
foreach(alias IN LISTS aliases ITEMS lib/${CMAKE_STATIC_LIBRARY_PREFIX}amdhip64)
    add_custom_command(TARGET OrochiToolkit POST_BUILD VERBATIM WORKING_DIRECTORY ${runtime_folder} COMMAND
        ${CMAKE_COMMAND} -E ${link} ../lib64/$<TARGET_FILE_NAME:OrochiToolkit> ../${alias}${CMAKE_STATIC_LIBRARY_SUFFIX})
endforeach()

add_custom_target(OrochiToolkitHeaders ALL VERBATIM COMMAND ${CMAKE_COMMAND}
    -DSOURCE=${PROJECT_SOURCE_DIR} -DTOOLKIT=${PROJECT_BINARY_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/CopyHeaders.cmake)

# CMake knows a CUDA toolkit by the second.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib ${PROJECT_BINARY_DIR}/nvvm/libdevice)

add_subdirectory(driver)
