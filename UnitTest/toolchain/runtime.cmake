# The runtime of oroc++, with no clang: the tests register their code by hand.
set(folder ${CMAKE_CURRENT_LIST_DIR})

# A library with a copy of the runtime of its own.
add_library(RuntimePlugin SHARED ${folder}/runtime_plugin.cc)
orochi_configure(RuntimePlugin)
set_target_properties(RuntimePlugin PROPERTIES PREFIX lib RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>)
target_link_libraries(RuntimePlugin PRIVATE OrochiRuntime)
target_link_options(RuntimePlugin PRIVATE $<$<BOOL:${MINGW}>:-static>)
target_compile_options(RuntimePlugin PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<PLATFORM_ID:Linux>>:-fno-gnu-unique>)

# These only have to compile: the oldest languages, as MSVC sees the headers, and each order beside Orochi's.
add_library(RuntimeHeaders OBJECT ${folder}/runtime_headers.c ${folder}/runtime_headers_cxx11.cc)
orochi_configure(RuntimeHeaders)
set_target_properties(RuntimeHeaders PROPERTIES C_STANDARD 99 CXX_STANDARD 11)
target_include_directories(RuntimeHeaders PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/Toolchain/include)

orochi_suite(ToolchainRuntimeTests ${folder}/runtime_*_test.cc ${folder}/runtime_per_thread.cc)
set_property(SOURCE ${folder}/runtime_per_thread.cc PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(ToolchainRuntimeTests PRIVATE $<TARGET_OBJECTS:RuntimeHeaders>)
target_link_libraries(ToolchainRuntimeTests PRIVATE OrochiRuntime)
add_dependencies(ToolchainRuntimeTests RuntimePlugin)
orochi_run(Unit ToolchainRuntimeTests Runtime*-RuntimeOnDevice.*)

# One process runs all of these, so that it compiles their kernels once.
function(orochi_run_runtime configuration label)
    orochi_environment(environment ${configuration} ${ARGN})
    add_test(NAME ${configuration}.RuntimeOnDevice COMMAND ToolchainRuntimeTests --gtest_filter=RuntimeOnDevice.*)
    set_tests_properties(${configuration}.RuntimeOnDevice PROPERTIES LABELS ${label} TIMEOUT 900
        ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "there is no GPU")
endfunction()

orochi_run_runtime(Gpu Gpu)
if(OROCHI_BUILD_HOST_DEVICE)
    orochi_run_runtime(Host32 Host32 ORO_BACKEND=host ORO_HOST_DEVICES=2)
endif()
if(TARGET SimulatedGpu)
    orochi_run_runtime(Gfx942 Slow ${simulated} SIMULATED_GPU_ARCH=gfx942)
    orochi_run_runtime(Gfx1100 Slow ${simulated} SIMULATED_GPU_ARCH=gfx1100)
endif()

find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(CUDAToolkit_FOUND AND Python3_FOUND AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME Unit.RuntimeAbi.IsCudas
        COMMAND Python3::Interpreter -B ${folder}/runtime_abi.py ${CMAKE_CXX_COMPILER} ${CUDAToolkit_INCLUDE_DIRS})
    add_test(NAME Unit.RuntimeAbi.IsThatOfCublas
        COMMAND Python3::Interpreter -B ${folder}/blas_abi.py ${CMAKE_CXX_COMPILER} ${CUDAToolkit_INCLUDE_DIRS})
    set_tests_properties(Unit.RuntimeAbi.IsThatOfCublas PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
    set_tests_properties(Unit.RuntimeAbi.IsCudas Unit.RuntimeAbi.IsThatOfCublas PROPERTIES LABELS Unit)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
    orochi_skip(Unit.RuntimeAbi.IsCudas "it needs Python and a CUDA toolkit")
endif()
