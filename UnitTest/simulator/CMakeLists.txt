# The simulated AMD GPU. It stands in for the layer under AMD's real runtime, and needs that layer's headers.
find_path(OROCHI_SIMULATOR_HIP include/hsa/amd_hsa_signal.h PATHS $ENV{ORO_DEPS}/hip ENV ROCM_PATH NO_DEFAULT_PATH
    DOC "The HIP that the simulated AMD GPU is built with, and that orosim uses")
if(NOT OROCHI_SIMULATOR_HIP)
    message(STATUS "The simulated AMD GPU and orosim are left out, as ROCM_PATH does not lead to a HIP")
    return()
endif()
if(NOT EXISTS ${OROCHI_SIMULATOR_HIP}/include/amd_comgr/amd_comgr.h)
    message(STATUS "The simulated AMD GPU is left out, as ${OROCHI_SIMULATOR_HIP} lacks the headers of comgr")
    return()
endif()

set(platform ${PROJECT_SOURCE_DIR}/Orochi/platform)
orochi_glob(sources gpu/*.cc instructions/*.cc interpreter/*.cc runtime/*.cc)
add_library(SimulatedGpu SHARED ${sources} ${platform}/bytes.cc ${platform}/elf.cc ${platform}/text.cc)
orochi_configure(SimulatedGpu)
orochi_unite(SimulatedGpu)
set_target_properties(SimulatedGpu PROPERTIES NO_SONAME ON CXX_VISIBILITY_PRESET default
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_include_directories(SimulatedGpu PRIVATE ${PROJECT_SOURCE_DIR})

# An instruction rounds where its definition says, and in the wave's mode. The rest of HIP's headers must not hide ours.
target_compile_options(SimulatedGpu PRIVATE -O2 -ffp-contract=off -frounding-math -fno-math-errno
    -fno-trapping-math -mavx2 -mfma -mbmi -mbmi2 -mpopcnt -fno-semantic-interposition -fno-sanitize=all
    "SHELL:-idirafter \"${OROCHI_SIMULATOR_HIP}/include\"")
target_link_libraries(SimulatedGpu PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(SimulatedGpu PRIVATE LINKER:-soname,libhsa-runtime64.so.1
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

add_executable(orosim orosim.cpp gpu/settings.cc $<TARGET_OBJECTS:OrochiPlatform>)
orochi_configure(orosim)
file(RELATIVE_PATH installed ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/orochi)
target_compile_definitions(orosim PRIVATE
    ORO_SIMULATOR_HIP="${OROCHI_SIMULATOR_HIP}" ORO_SIMULATOR_INSTALLED_FOLDER="${installed}")
target_include_directories(orosim PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(orosim PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(orosim SimulatedGpu)
