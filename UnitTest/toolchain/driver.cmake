# The tests of oroc++. Those that need clang skip without it.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
    orochi_suite(DriverTests toolchain/driver*_test.cc)
    add_dependencies(DriverTests oroc++)
    target_compile_definitions(DriverTests PRIVATE ORO_TEST_CMAKE="${CMAKE_COMMAND}")
    orochi_run(Unit DriverTests *)
endif()
