// What the files of the fake HIP share.
#pragma once

#include "fake.h"

#define HIPEW_NO_FUNCTION_MACROS
#include <Orochi/abi/hip_versions.h>

inline int fakeHipVersion() { return fakeNumber("FAKE_HIP_VERSION", 60342134); }

/// The process has at most one capture.
inline std::atomic<hipStreamCaptureStatus> fakeCapture{hipStreamCaptureStatusNone};

inline int invalidateCapture() {
    if (fakeCapture == hipStreamCaptureStatusNone) return 0;
    fakeCapture = hipStreamCaptureStatusInvalidated;
    return hipErrorStreamCaptureUnsupported;
}
