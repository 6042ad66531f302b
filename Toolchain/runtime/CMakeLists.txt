orochi_glob(sources *.cc)
add_library(OrochiRuntime STATIC ${sources})
orochi_configure(OrochiRuntime)
orochi_unite(OrochiRuntime)
target_link_libraries(OrochiRuntime PUBLIC OrochiInternal Threads::Threads)
target_include_directories(OrochiRuntime INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/../include>)

# A program links only the APIs that it uses, and the macros of windows.h reach nothing else.
set_source_files_properties(cuda_entry.gen.cc driver_entry.gen.cc hip_entry.gen.cc
    process_memory.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
    target_compile_options(OrochiRuntime PRIVATE -ffunction-sections -fdata-sections)
endif()

# g++ gives some of the standard library's constants a binding that would keep a user's library from ever being closed.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    foreach(part OrochiRuntime OrochiPlatform OrochiSupport OrochiInternal OrochiPrimitivesInternal)
        get_target_property(aliased ${part} ALIASED_TARGET)
        if(aliased)
            set(part ${aliased})
        endif()
        target_compile_options(${part} PRIVATE -fno-gnu-unique)
    endforeach()
endif()
