# Settings for the project's own targets. Nothing here is global, so a parent project is left as it was.

function(orochi_configure target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON C_EXTENSIONS OFF CXX_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
        POSITION_INDEPENDENT_CODE ON)
    if(MSVC)
        set(options /W4 /utf-8 /permissive- /bigobj /wd4251 /wd4324)
        set(strict /WX)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    else()
        set(options -Wall -Wextra -Wpedantic -Wshadow)
        set(strict -Werror)
    endif()
    if(OROCHI_WARNINGS_AS_ERRORS)
        list(APPEND options ${strict})
    endif()
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:${options}>")
endfunction()

# A library that users link as Orochi::<name>.
function(orochi_library target name building_macro)
    add_library(${target} ${ARGN})
    add_library(Orochi::${name} ALIAS ${target})
    orochi_configure(${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}) # we promise source compatibility alone
    target_compile_definitions(${target} PRIVATE ${building_macro})
    if(BUILD_SHARED_LIBS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
        # Hidden visibility does not cover the standard library's templates.
        target_link_options(${target} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
        set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN)
    endif()
endfunction()

# A program that may use the library's internals, which a shared Orochi does not export.
function(orochi_program target)
    add_executable(${target} ${ARGN})
    orochi_configure(${target})
    target_link_libraries(${target} PRIVATE OrochiPrimitivesInternal)
    if(MINGW)
        target_link_options(${target} PRIVATE -static)
    endif()
endfunction()

# Most of a source's time goes into the standard headers, so the sources of a folder can share that.
function(orochi_unite target)
    if(NOT OROCHI_UNITY_BUILD)
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.c(c|pp)$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${folder})
    endforeach()
endfunction()

# A glob that is checked again at each build.
macro(orochi_glob variable)
    file(GLOB ${variable} CONFIGURE_DEPENDS ${ARGN})
endmacro()
