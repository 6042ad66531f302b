# The settings in which the suites and samples run. Each is a label, and the start of its tests' names.
include(GoogleTest)

function(orochi_environment variable configuration)
    if(WIN32)
        set(configuration Windows${configuration})
    endif()
    set(environment ORO_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache ORO_TEST_CONFIGURATION=${configuration} ${ARGN})
    if(CMAKE_CROSSCOMPILING AND CMAKE_SYSTEM_NAME STREQUAL Linux)
        list(APPEND environment ORO_HOST_CXX=${CMAKE_CXX_COMPILER} ORO_TEST_EMULATOR=qemu-${CMAKE_SYSTEM_PROCESSOR}
            QEMU_LD_PREFIX=${CMAKE_FIND_ROOT_PATH})
    endif()
    if(OROCHI_STRICT_SKIPS)
        list(APPEND environment ORO_TEST_EXPECTED_SKIPS=${CMAKE_CURRENT_SOURCE_DIR}/expected_skips.txt)
    endif()
    set(${variable} "${environment}" PARENT_SCOPE)
endfunction()

# Adds a suite's tests that match a GoogleTest filter. The other arguments are NAME=VALUE.
function(orochi_run configuration suite filter)
    orochi_environment(environment ${configuration} ${ARGN})
    set(tests ${configuration}_${suite})
    gtest_discover_tests(${suite} TEST_PREFIX ${configuration}. TEST_FILTER ${filter} TEST_LIST ${tests}
        NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120)
    # Its own PROPERTIES cannot hold a list.
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${tests}.cmake)
    file(GENERATE OUTPUT ${script} CONTENT "set_tests_properties(\${${tests}} PROPERTIES
        LABELS ${configuration} TIMEOUT 900 ENVIRONMENT [==[${environment}]==])\n")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script})
endfunction()

# Sets a property on those of a run's tests that match a regular expression.
function(orochi_mark configuration suite pattern property value)
    string(MD5 name "${pattern}")
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${configuration}_${suite}_${property}_${name}.cmake)
    file(GENERATE OUTPUT ${script} CONTENT "set(marked \${${configuration}_${suite}})
        list(FILTER marked INCLUDE REGEX [==[${pattern}]==])
        set_tests_properties(\${marked} PROPERTIES ${property} [==[${value}]==])\n")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script})
endfunction()

# Only on a GPU may a sample skip, which it does with the status 77.
function(orochi_run_sample configuration sample)
    if(NOT TARGET ${sample})
        return()
    endif()
    orochi_environment(environment ${configuration} ${ARGN})
    add_test(NAME ${configuration}.Sample.${sample} COMMAND ${sample})
    set_tests_properties(${configuration}.Sample.${sample} PROPERTIES LABELS ${configuration} TIMEOUT 900
        ENVIRONMENT "${environment}")
    if(configuration STREQUAL Gpu)
        set_tests_properties(Gpu.Sample.${sample} PROPERTIES SKIP_RETURN_CODE 77)
    endif()
endfunction()

# Seeded cells of every primitive, against the standard library.
function(orochi_run_cells configuration label counts)
    if(NOT TARGET OroBench)
        return()
    endif()
    orochi_environment(environment ${configuration} ${ARGN})
    add_test(NAME ${configuration}.Cells COMMAND OroBench cliffs --check --cells 20 --counts ${counts})
    set_tests_properties(${configuration}.Cells PROPERTIES LABELS ${label} TIMEOUT 900 ENVIRONMENT "${environment}"
        SKIP_REGULAR_EXPRESSION "no GPU;")
endfunction()

# What cannot even be built here shows as one skipped test.
function(orochi_skip name reason)
    if(OROCHI_STRICT_SKIPS AND NOT CMAKE_CROSSCOMPILING)
        message(FATAL_ERROR "${name} cannot be tested: ${reason}")
    endif()
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
endfunction()

orochi_run(Unit UnitTests *)
orochi_mark(Unit UnitTests "RealCuda.TheCorpusCompiles|NeitherSpill|RandomEditsToRandomTrees" LABELS Slow)
orochi_mark(Unit UnitTests TheCorpusCompilesForWaves LABELS OtherAmd) # CI runs those kernels on the simulated GPU
orochi_run(Unit AllocationTests *)
orochi_run(Gpu Conformance *)
# These need all of a GPU's memory, so no other test may take or free any meanwhile.
orochi_mark(Gpu Conformance "WhenMemoryIsShort|CountsAroundTheLimits" RUN_SERIAL ON)
orochi_run(Gpu RuntimeTests *)
orochi_run(Gpu MeaningTests *)
orochi_run_cells(Gpu Gpu 2^12,2^24)
orochi_run(GpuAsSm75 Conformance *Sort.*32/*:*Sort.Keys64/*:*SortRoutes*:*Streaming.Scans/*:*Streaming.Selections* ORO_PRIMITIVES_LIMITS=sm_75)
foreach(sample IN LISTS OROCHI_SAMPLES)
    orochi_run_sample(Gpu ${sample})
endforeach()
if(TARGET RendererTests)
    orochi_run(Gpu RendererTests *)
else()
    orochi_skip(Gpu.Renderer "it needs libpng")
endif()

# The tests are listed for the machine's own GPUs, and a device in software is the first.
set(other_devices */1:*/2:*/3:*/4:*/5:*/6:*/7)

if(OROCHI_BUILD_HOST_DEVICE)
    set(host ORO_BACKEND=host)
    set(kernels *Corpus*:*Language*:*Divergence*:*Launches*:*Collectives*:*/Sort.*:*Streaming*:*Segments*:*Runs*:*Statistics*:*/MergeSort.*:*/TopK.*)
    foreach(wave 32 64)
        set(filter *)
        if(wave EQUAL 64)
            set(filter ${kernels}:*Basics*:*Dialects*:*Bundles*:*StoredKernels*:*/Frame.*)
        endif()
        orochi_run(Host${wave} Conformance ${filter}-${other_devices} ${host} ORO_HOST_WAVE_SIZE=${wave})
        orochi_run(Hostile${wave} Conformance ${kernels}-${other_devices} ${host} ORO_HOST_WAVE_SIZE=${wave} ORO_HOST_HOSTILE=${wave})
    endforeach()
    # Most of these tests' time is compiling. The primitives keep their main tests at one wave size in the quick run.
    orochi_mark(Host32 Conformance "OwnScratch|/Items\\.|PrimitiveBundles|WhateverTheSample|SortRoutes" LABELS Slow)
    orochi_mark(Hostile32 Conformance "WhateverTheSample|SortRoutes" LABELS Slow)
    foreach(configuration Host64 Hostile64)
        orochi_mark(${configuration} Conformance "Sort|Streaming|Segments|Runs\\.|Statistics|TopK|PrimitiveBundles|Corpus|Divergence" LABELS Slow)
    endforeach()
    orochi_run(Checked Conformance *Corpus*:*/Frame.*:*/Sort.Pairs*:*SortRoutes.Clusters*:*/MergeSort.Moves*:*/Graphs.*:*Ownership*:*Stress.Results*-*HarmlessEdits*:${other_devices} ${host} ORO_HOST_CHECK=1)
    orochi_mark(Checked Conformance "Sort|Corpus" LABELS Slow)
    orochi_run(HostAsGfx90a Conformance *Sort.Pairs32/0:*Sort.*Budget/0:*SortRoutes.KeysOfAny*/0:*Streaming.Select*/0
        ${host} ORO_HOST_WAVE_SIZE=64 ORO_HOST_HOSTILE=9 ORO_PRIMITIVES_LIMITS=gfx90a)
    orochi_mark(HostAsGfx90a Conformance . LABELS Slow)
    # The host device has a unit for each core, and the number of units decides a sort's route.
    orochi_run(HostWithManyUnits Conformance *Sort.TilesAreRanked*/0:*Sort.EveryBitRange/0:*SortRoutes.FewKeys*/0
        ${host} ORO_HOST_HOSTILE=32 ORO_HOST_THREADS=32)
    orochi_environment(environment Host32 ${host})
    if(TARGET OroBench)
        add_test(NAME Host32.OroBench.ChecksItsResults COMMAND OroBench pairs64/splats-45 pairs32/floats --counts 1500)
        add_test(NAME Host32.OroBench.PrintsATuning COMMAND OroBench --tune scan --counts 20000)
        add_test(NAME Host32.OroBench.MeasuresMemoryAlone COMMAND OroBench host/memory)
        set_tests_properties(Host32.OroBench.ChecksItsResults Host32.OroBench.PrintsATuning Host32.OroBench.MeasuresMemoryAlone
            PROPERTIES LABELS Host32 TIMEOUT 900 ENVIRONMENT "${environment}")
        set_tests_properties(Host32.OroBench.PrintsATuning PROPERTIES PASS_REGULAR_EXPRESSION "constexpr Tuning newTuning")
    endif()
    foreach(version 5 6 7)
        orochi_run(HostAsHip${version} Conformance *Basics*/0:*/Memory.*/0:*Contexts*/0:*TwoDevices*:*Stress.Results*/0
            ${host} ORO_HOST_HIP_VERSION=${version} ORO_HOST_DEVICES=2)
    endforeach()
    orochi_run_cells(Hostile32 Slow 2^10,2^17 ${host} ORO_HOST_HOSTILE=32)
    orochi_run(Host32 RuntimeTests * ${host})
    orochi_run(Host32 MeaningTests * ${host})
    orochi_mark(Host32 MeaningTests InAWholeProgram LABELS Slow)
    if(TARGET RendererTests)
        orochi_run(Host32 RendererTests * ${host})
    endif()
    foreach(sample VectorAdd Graph Texture WMMA)
        orochi_run_sample(Host32 ${sample} ${host})
    endforeach()
    set_tests_properties(Host32.Sample.VectorAdd PROPERTIES PASS_REGULAR_EXPRESSION "1 \\+ 2 = 3")
endif()

if(TARGET SimulatedGpu)
    include(SimulatedAmd.cmake)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
    orochi_skip(SimulatedAmd "it needs HIP 6.3.3, which .ci/install puts under ORO_DEPS")
endif()
