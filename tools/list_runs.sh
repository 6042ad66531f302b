#!/usr/bin/env bash
# Prints the functions that succeed in the conformance suite and the samples of a build's bin folder, for
# tools/spec/ran_on_*.txt. Set ORO_BACKEND=host and ORO_HOST_DEVICES=2 for the host device,
# and run it under `orosim --gpus 2` for the simulated AMD GPU. It leaves out those of spec/stubs.txt.
case $("$1/DeviceEnum") in
*"Orochi host device"*) device=host ;;
*"Simulated GPU"*) device=simulated_amd ;;
*"Device 0"*) device=real ;;
*) echo "$1/DeviceEnum finds no device" >&2 && exit 1 ;;
esac
stubs=$(awk -v device="$device" '/^oro/ { for (i = 2; i <= NF; ++i) if ($i == device) print $1 }' "$(dirname "$0")/spec/stubs.txt") || exit

echo "# Written by tools/list_runs.sh."
export ORO_LOG=api
{
    "$1/Conformance" --gtest_list_tests --gtest_filter='*/0-*Sort*:*Streaming*:*Items*:*Segments*:*Scratch*:*Runs.*:*Statistics*' 2>/dev/null |
        awk '/^[^ ]/ { suite = $1 } /^  / { print "--gtest_filter=" suite $1 }' |
        while read -r suite_filter; do "$1/Conformance" "$suite_filter"; done
    for program in RuntimeTests Graph Texture Renderer VulkanInterop OpenGLInterop DeviceEnum; do "$1/$program"; done
} 2>&1 | grep -avE '\) = (oroError[A-Za-z]*|ORORTC_ERROR_[A-Z_]*)(:|$)' | LC_ALL=C sed -nE 's/^orochi: \[api\] (oro\w+)\(.*/\1/p' |
    grep -vxF "$stubs" | LC_ALL=C sort -u
