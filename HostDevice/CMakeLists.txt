orochi_glob(sources *.cc compiler/*.cc core/*.cc execution/*.cc graphs/*.cc memory/*.cc runtime/*.cc textures/*.cc)
orochi_glob(language language/*.h)
add_library(OrochiHost MODULE ${sources} $<TARGET_OBJECTS:OrochiPlatform> $<TARGET_OBJECTS:OrochiSupport>)
orochi_configure(OrochiHost)
orochi_unite(OrochiHost)
set_target_properties(OrochiHost PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_link_libraries(OrochiHost PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

# Its threads outlive any dlclose.
target_link_options(OrochiHost PRIVATE LINKER:-z,nodelete,-Bsymbolic,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# The sanitizers do not follow a fiber switch, and neither does a shadow stack.
orochi_glob(on_fibers core/faults.cc execution/*.cc textures/sampler.cc)
list(FILTER on_fibers EXCLUDE REGEX workers)
set(unprotected -fcf-protection=none)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    set(unprotected -mbranch-protection=none)
endif()
set_property(SOURCE ${on_fibers} PROPERTY COMPILE_OPTIONS -fno-sanitize=all ${unprotected})

# The assembler embeds the kernel language.
set_source_files_properties(compiler/language_headers.cc PROPERTIES
    OBJECT_DEPENDS "${language}" COMPILE_OPTIONS "-Wa,-I${CMAKE_CURRENT_SOURCE_DIR}")
