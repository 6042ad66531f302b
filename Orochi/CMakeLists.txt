orochi_glob(platform_sources platform/*.cc)
add_library(OrochiPlatform OBJECT ${platform_sources})
orochi_configure(OrochiPlatform)

orochi_glob(support_sources support/*.cc)
add_library(OrochiSupport OBJECT ${support_sources})
orochi_configure(OrochiSupport)
orochi_unite(OrochiSupport)

orochi_glob(sources abi/*.cc compile/*.cc compile/*/*.cc core/*.cc cuda/*.cc diagnose/*.cc entry/*.cc
    hip/*.cc loader/*.cc ownership/*.cc profile/*.cc utils/*.cc)
list(APPEND sources $<TARGET_OBJECTS:OrochiPlatform> $<TARGET_OBJECTS:OrochiSupport>)
orochi_library(Orochi Orochi ORO_BUILDING ${sources})
# A program that does not use OrochiUtils must not need its zstd.
set_property(SOURCE utils/entry.gen.cc PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
set(variants Orochi)
if(BUILD_SHARED_LIBS)
    target_compile_definitions(Orochi PUBLIC ORO_SHARED)
    add_library(OrochiInternal STATIC EXCLUDE_FROM_ALL ${sources})
    orochi_configure(OrochiInternal)
    list(APPEND variants OrochiInternal)
else()
    add_library(OrochiInternal ALIAS Orochi)
endif()

foreach(target IN LISTS variants)
    orochi_unite(${target})
    target_include_directories(${target} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_compile_definitions(${target} PRIVATE ORO_DEVICE_LIBRARIES)
    target_compile_features(${target} INTERFACE $<BUILD_INTERFACE:cxx_std_17>)
    target_link_libraries(${target} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
    if(OROCHI_LINK_ZSTD)
        find_library(OROCHI_ZSTD_LIBRARY NAMES zstd zstd_static REQUIRED)
        find_path(OROCHI_ZSTD_INCLUDE zstd.h REQUIRED)
        target_link_libraries(${target} PRIVATE ${OROCHI_ZSTD_LIBRARY})
        target_include_directories(${target} PRIVATE ${OROCHI_ZSTD_INCLUDE})
        target_compile_definitions(${target} PUBLIC ORO_LINK_ZSTD)
    endif()
endforeach()

# For ORO_BACKEND=host. CMake puts a link folder into the run path of a program, and takes it out when it installs that.
if(OROCHI_BUILD_HOST_DEVICE)
    target_link_directories(Orochi INTERFACE
        $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/lib> $<INSTALL_INTERFACE:${CMAKE_INSTALL_LIBDIR}>)
    set_property(SOURCE loader/search.cc PROPERTY COMPILE_DEFINITIONS "ORO_INSTALL_FOLDER=\"${CMAKE_INSTALL_FULL_LIBDIR}\"")
endif()
