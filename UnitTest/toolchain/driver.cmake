# The tests of oroc++. Those that need clang skip without it.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
    orochi_suite(DriverTests toolchain/driver*_test.cc toolchain/language_test.cc)
    orochi_fake(PrintingHipblas ../toolchain/driver_fake_hipblas.cc)
    add_dependencies(DriverTests oroc++ PrintingHipblas)
    add_dependencies(MeaningTests oroc++)
    target_compile_definitions(DriverTests PRIVATE ORO_TEST_CMAKE="${CMAKE_COMMAND}")
    orochi_run(Unit DriverTests *)
    orochi_mark(Unit DriverTests "Language|Libraries|On/Programs" LABELS Slow)
    orochi_mark(Unit DriverTests "(Capture|MayStart|MayHave).*/(Checked|Gfx942)|(Capture|MayStart).*/Nvidia|(AlgorithmsOfCub|Thrust).*/(Checked|Gfx.*|Nvidia)|Blas.*/(Checked|Gfx942)" LABELS OtherAmd) # CI has an hour
endif()

# A program for Windows, which Linux's oroc++ builds and links with this build's runtime.
set(OROCHI_NATIVE_COMPILER "" CACHE FILEPATH "When cross-compiling with MinGW, an oroc++ that runs on this machine")
if(MINGW AND OROCHI_NATIVE_COMPILER)
    orochi_fake(PrintingCuda ../toolchain/driver_fake_cuda.cc)
    set(source ${CMAKE_CURRENT_LIST_DIR}/driver_windows.hip)
    set(program ${PROJECT_BINARY_DIR}/bin/WholeProgram.exe)
    separate_arguments(link_options UNIX_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")
    add_custom_command(OUTPUT ${program} DEPENDS ${source} ${OROCHI_NATIVE_COMPILER} OrochiToolkit VERBATIM
        COMMAND ${OROCHI_NATIVE_COMPILER} --host-target=x86_64-w64-mingw32 --targets=sm_80,compute_80,gfx11-generic
            ${source} -o ${program} -L${PROJECT_BINARY_DIR}/lib64 -forward-unknown-opts ${link_options})
    add_custom_target(WholeProgram ALL DEPENDS ${program})

    function(orochi_run_whole_program name capability code)
        add_test(NAME Unit.WholeProgram.${name} COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${program})
        set_tests_properties(Unit.WholeProgram.${name} PROPERTIES LABELS Unit
            ENVIRONMENT "ORO_CUDA_LIBRARY=Z:${PROJECT_BINARY_DIR}/lib/libPrintingCuda.dll;FAKE_CUDA_CAPABILITY=${capability}"
            PASS_REGULAR_EXPRESSION
            "${code}, kernel _Z4fillPlly4Pair, 2 blocks of 64, arguments -5 1099511627776 p 47, result 42")
    endfunction()
    orochi_run_whole_program(LoadsItsCubin 86 "cubin for sm_80")
    orochi_run_whole_program(LoadsItsPtxOnALaterGpu 130 "PTX for sm_80 with sizes 64 32 64 64")

    # MinGW's standard headers stand in for MSVC's.
    set(headers ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
    list(FILTER headers INCLUDE REGEX "c\\+\\+|mingw32/include$")
    list(TRANSFORM headers PREPEND -idirafter)
    add_test(NAME Unit.WholeProgram.CompilesForMsvc COMMAND ${OROCHI_NATIVE_COMPILER} -c --targets=compute_80
        --host-target=x86_64-pc-windows-msvc ${CMAKE_CURRENT_LIST_DIR}/driver_msvc.hip ${headers} -w -U_MSC_VER
        -fgnuc-version=12 -fno-ms-compatibility -D__MINGW32__ -D__MINGW64__ -D__declspec=__declspec)
    set_tests_properties(Unit.WholeProgram.CompilesForMsvc PROPERTIES LABELS Unit)
endif()
