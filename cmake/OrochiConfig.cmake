include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/OrochiTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/OrochiBundles.cmake)

# The C++ headers need C++17, which a project of C alone must not be asked for.
if(CMAKE_CXX_COMPILER_LOADED)
    set_property(TARGET Orochi::Orochi APPEND PROPERTY INTERFACE_COMPILE_FEATURES cxx_std_17)
endif()
