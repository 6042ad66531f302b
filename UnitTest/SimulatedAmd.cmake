# AMD's real runtime on the simulated GPU. Each target is a configuration. The suites have the label Slow on one target
# of each family, where CI runs them, and the label OtherAmd on the rest.

# The test passes only while it fails with this message, so a fix must take its line away.
function(orochi_expect_failure configuration test message)
    orochi_mark(${configuration} Conformance "${test}(/0)?$" PASS_REGULAR_EXPRESSION "${message}")
endfunction()

function(orochi_run_simulated configuration label suite filter)
    string(TOLOWER ${configuration} arch)
    orochi_run(${configuration} ${suite} ${filter} ${simulated} SIMULATED_GPU_ARCH=${arch} ${ARGN})
    orochi_mark(${configuration} ${suite} . LABELS ${label})
endfunction()

function(orochi_run_tool_simulated configuration tool expected)
    string(TOLOWER ${configuration} arch)
    orochi_environment(environment ${configuration})
    add_test(NAME ${configuration}.${tool} # CTest ignores the exit status where it looks for a text
        COMMAND orosim --arch ${arch} sh -c "\"$0\" || echo It failed." $<TARGET_FILE:${tool}>)
    set_tests_properties(${configuration}.${tool} PROPERTIES LABELS ${configuration} TIMEOUT 900
        ENVIRONMENT "${environment}" PASS_REGULAR_EXPRESSION "${expected}" FAIL_REGULAR_EXPRESSION "It failed")
endfunction()

set(simulated ORO_BACKEND=hip ROCM_PATH=${OROCHI_SIMULATOR_HIP} LD_PRELOAD=libSimulatedGpu.so
    LD_LIBRARY_PATH=${OROCHI_SIMULATOR_HIP}/lib:${PROJECT_BINARY_DIR}/lib SIMULATED_GPU_SEED=1)

orochi_run(Unit SimulatorTests Orosim.*)
foreach(target Gfx90a Gfx942 Gfx1030 Gfx1100 Gfx1201)
    set(label OtherAmd)
    if(target MATCHES "942|1100")
        set(label Slow)
    endif()
    string(TOLOWER ${target} arch)
    orochi_run_tool_simulated(${target} DeviceEnum "Device 0: Simulated GPU.  ${arch}")
    orochi_run_tool_simulated(${target} test64 "thread 31 running.Every step held")

    orochi_run_simulated(${target} ${label} SimulatorTests *-Orosim.*)
    orochi_run_simulated(${target} ${label} Conformance *-${other_devices} SIMULATED_GPU_COUNT=2)
    orochi_run_simulated(${target} ${label} RuntimeTests *)
    orochi_run_simulated(${target} ${label} MeaningTests *)
    orochi_run_cells(${target} ${label} 2^10,2^16 ${simulated} SIMULATED_GPU_ARCH=${arch})
    if(TARGET RendererTests AND OROCHI_BUILD_HOST_DEVICE)
        orochi_run_simulated(${target} ${label} RendererTests *HostDevicesPicture)
    endif()

    # What AMD's GPUs cannot do, which the host device's checking mode reports, and faults of hiprtc 6.3.3.
    orochi_expect_failure(${target} Divergence.LanesMeetInTheShufflesOfTwoBranches "Which is: { 0, 0, 0, 0 }")
    orochi_expect_failure(${target} Divergence.TheHolderOfALockGetsAMaskWhileItsNeighboursSpin "a wait can never end")
    orochi_expect_failure(${target} Language.TheComplementOfAWidenedWordHasItsHighBits "Which is: 0\n")
    orochi_expect_failure(${target} Language.AWidenedByteIsDividedAsUnsigned "Which is: { 0, 0 }")
    orochi_mark(${target} SimulatorTests AProductKeepsTheMasks PASS_REGULAR_EXPRESSION "0xffffff.* in place of")
endforeach()

# CI has an hour. So the longest tests run there on one family, or on the host device alone if they are about host code.
set(of_host_code "RadixSortNeverWaits|FromTheBackground|APreparedCall|EqualCallsTake|ThatLackALocalSort")
orochi_mark(Gfx942 Conformance "${of_host_code}|Sort.Keys64|WithWideValues" LABELS OtherAmd)
orochi_mark(Gfx1100 Conformance
    "${of_host_code}|SortRoutes|Items.(OfAnySize|ThatAre(Wide|Narrow|Numbers))|Runs.Follow|HarmlessEdits" LABELS OtherAmd)
if(TARGET RendererTests AND OROCHI_BUILD_HOST_DEVICE)
    orochi_mark(Gfx942 RendererTests Picture LABELS OtherAmd)
endif()
