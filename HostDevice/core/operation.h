// One command, which a stream runs or a graph keeps as a node.
#pragma once

#include "status.h"

#include <functional>
#include <memory>
#include <variant>

namespace orochi::host {

/// HIP's type for a wait for a value or its write, which our declarations do not name.
constexpr auto kNodeTypeBatchMemOp = static_cast<hipGraphNodeType>(14);

struct Operation {
    hipGraphNodeType type = hipGraphNodeTypeEmpty;
    /// What a node's getter tells. A free node has its pointer here.
    std::variant<std::monostate, hipKernelNodeParams, hipMemcpy3DParms, hipMemsetParams, hipHostNodeParams, hipEvent_t,
                 hipMemAllocNodeParams, void*>
        parameters;
    /// Puts it in a stream that is not capturing, and owns what the parameters point to. Empty for an empty node.
    std::function<hipError_t(hipStream_t)> enqueue;
    bool isCooperative = false;
};

// These check their parameters.
hipError_t makeLaunch(Operation& operation, const hipKernelNodeParams& parameters, bool isCooperative = false);
hipError_t makeCopy(Operation& operation, const hipMemcpy3DParms& parameters);
hipError_t makeFill(Operation& operation, const hipMemsetParams& parameters);
hipError_t makeHostCall(Operation& operation, const hipHostNodeParams& parameters);
hipError_t makeEventRecord(Operation& operation, hipEvent_t event);
hipError_t makeEventWait(Operation& operation, hipEvent_t event);
hipError_t makeAllocation(Operation& operation, hipMemAllocNodeParams& parameters);
hipError_t makeFree(Operation& operation, void* address);

} // namespace orochi::host
