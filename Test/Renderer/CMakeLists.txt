# This folder builds by itself against an installed Orochi, so it can be copied as the start of an application.
cmake_minimum_required(VERSION 3.21)
if(NOT TARGET Orochi::ParallelPrimitives)
    project(Renderer CXX)
    find_package(Orochi 0.2 REQUIRED)
endif()
find_package(PNG REQUIRED)

# While you develop, it compiles its kernels at run time and reloads them.
add_executable(Renderer main.cpp)
target_compile_definitions(Renderer PRIVATE RENDERER_KERNELS="${CMAKE_CURRENT_SOURCE_DIR}/kernels/renderer.cu")
target_link_libraries(Renderer PRIVATE Orochi::ParallelPrimitives PNG::PNG)

# What you ship is one file, which needs a driver and no compiler. To write primitives.txt again, run Renderer with
# ORO_PRIMITIVES_LIST=primitives.txt.
set(RENDERER_ARCHS "" CACHE STRING "The GPUs that ShippedRenderer is built for, such as sm_90;gfx1100;host32")
if(RENDERER_ARCHS)
    add_executable(ShippedRenderer main.cpp)
    target_link_libraries(ShippedRenderer PRIVATE Orochi::ParallelPrimitives PNG::PNG)
    orochi_add_bundle(ShippedRenderer NAME kernels SOURCES kernels/renderer.cu PRIMITIVES_LIST primitives.txt
        ARCHS ${RENDERER_ARCHS} EMBED)
endif()
