// Stream capture, with CUDA's rules on what may happen meanwhile. A call that breaks one invalidates the capture.
#pragma once

#include "operation.h"

#include <vector>

namespace orochi::host {

/// Adds the operation to the stream's capture, or else to its queue.
hipError_t submit(hipStream_t stream, Operation operation);

bool isCapturing(hipStream_t stream);

/// For what cannot be captured. It also refuses the default stream while a stream that waits for it is capturing.
hipError_t refuseInCapture(hipStream_t stream, const char* what);

/// For a call that a launch of the graph would not repeat, such as an allocation. The capture modes decide.
hipError_t refuseIfUnsafe(const char* what);

hipError_t refuseInAnyCapture(const char* what);
hipError_t invalidateCapture(hipStream_t stream, hipError_t error, const std::string& reason);
void leaveCapture(hipStream_t stream);

/// What an event that is recorded in a capture stands for.
struct CapturePoint {
    uint64_t capture;
    std::vector<hipGraphNode_t> nodes;
};

/// Null if the stream is not capturing.
hipError_t getCapturePoint(std::shared_ptr<const CapturePoint>& point, hipStream_t stream);
hipError_t joinCapture(hipStream_t stream, const CapturePoint& point);
hipError_t invalidateCapture(const CapturePoint& point, hipError_t error, const std::string& reason);

} // namespace orochi::host
