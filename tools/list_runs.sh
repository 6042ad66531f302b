#!/usr/bin/env bash
# Prints the functions that succeed in the conformance suite and the samples of a build's bin folder, for
# tools/spec/ran_on_*.txt. Set ORO_BACKEND=host for the host device.
echo "# Written by tools/list_runs.sh."
export ORO_LOG=api
{
    "$1/Conformance" --gtest_filter='-*Sort*:*Streaming*'
    for sample in Graph Texture VulkanInterop OpenGLInterop; do "$1/$sample"; done
    "$1/DeviceEnum"
} 2>&1 | grep -avE '\) = (oroError[A-Za-z]*|ORORTC_ERROR_[A-Z_]*)(:|$)' | sed -nE 's/^orochi: \[api\] (oro\w+)\(.*/\1/p' | LC_ALL=C sort -u
