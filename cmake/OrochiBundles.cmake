# orochi_add_bundle(<target> NAME <name> ARCHS <architecture>... [SOURCES <file>...] [EMBED]
#                   [OPTIONS <option of orocc>...] [NAME_EXPRESSIONS <expression>...]
#                   [PRIMITIVES <part of a name>...] [PRIMITIVES_LIST <file>])
#
# Compiles kernels into a bundle when the target is built. With EMBED the target can include <name>.h, which has the
# array <name>. Otherwise <name>.orob is put beside the target's file. To cross-compile, set OROCHI_OROCC to an orocc
# that runs on the build machine.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(orochi_add_bundle target)
    cmake_parse_arguments(PARSE_ARGV 1 bundle EMBED "NAME;PRIMITIVES_LIST" "SOURCES;ARCHS;OPTIONS;NAME_EXPRESSIONS;PRIMITIVES")
    if(bundle_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "orochi_add_bundle does not know ${bundle_UNPARSED_ARGUMENTS}")
    elseif(NOT TARGET "${target}")
        message(FATAL_ERROR "orochi_add_bundle: ${target} is not a target")
    elseif(NOT bundle_NAME MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
        message(FATAL_ERROR "orochi_add_bundle needs a NAME that is an identifier")
    elseif(NOT bundle_ARCHS OR NOT (bundle_SOURCES OR bundle_PRIMITIVES OR bundle_PRIMITIVES_LIST))
        message(FATAL_ERROR "orochi_add_bundle needs ARCHS, and SOURCES or primitives")
    elseif(NOT OROCHI_OROCC AND NOT TARGET Orochi::orocc)
        message(FATAL_ERROR "orochi_add_bundle needs orocc: install Orochi with OROCHI_BUILD_TOOLS, or set OROCHI_OROCC")
    endif()

    set(orocc Orochi::orocc)
    if(OROCHI_OROCC)
        set(orocc "${OROCHI_OROCC}")
    endif()
    set(depends "${orocc}" ${bundle_SOURCES} ${bundle_PRIMITIVES_LIST})
    if(bundle_ARCHS MATCHES host AND TARGET OrochiHost)
        list(APPEND depends OrochiHost)
    endif()
    list(TRANSFORM bundle_ARCHS PREPEND --arch=)
    list(TRANSFORM bundle_NAME_EXPRESSIONS PREPEND --name=)
    list(TRANSFORM bundle_PRIMITIVES PREPEND --primitives=)
    list(TRANSFORM bundle_PRIMITIVES_LIST PREPEND --primitives-list=)

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_bundles")
    set(output "${folder}/${bundle_NAME}.orob")
    set(copy COMMAND ${CMAKE_COMMAND} -E make_directory $<TARGET_FILE_DIR:${target}>
        COMMAND ${CMAKE_COMMAND} -E copy_if_different "${output}" $<TARGET_FILE_DIR:${target}>)
    if(bundle_EMBED)
        set(output "${folder}/${bundle_NAME}.h")
        set(copy "")
        target_include_directories(${target} PRIVATE "${folder}")
    endif()
    file(MAKE_DIRECTORY "${folder}")
    add_custom_command(OUTPUT "${output}" DEPENDS ${depends} DEPFILE "${output}.d"
        COMMAND "${orocc}" ${bundle_SOURCES} ${bundle_ARCHS} ${bundle_OPTIONS} ${bundle_NAME_EXPRESSIONS} ${bundle_PRIMITIVES}
            ${bundle_PRIMITIVES_LIST} -o "${output}" --depfile "${output}.d"
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMENT "Building the bundle ${bundle_NAME}" VERBATIM COMMAND_EXPAND_LISTS)
    add_custom_target(${target}_${bundle_NAME}_bundle ${copy} DEPENDS "${output}" VERBATIM)
    add_dependencies(${target} ${target}_${bundle_NAME}_bundle)
endfunction()

cmake_policy(POP)
