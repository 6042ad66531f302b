// cuewInit, through which some clients of AMD's Orochi load CUDA.
#pragma once

#include "export.h"

enum { CUEW_INIT_CUDA = 1, CUEW_INIT_NVRTC = 2 };
enum {
    CUEW_SUCCESS = 0,
    CUEW_ERROR_OPEN_FAILED = -1,
    CUEW_ERROR_ATEXIT_FAILED = -2,
    CUEW_NOT_INITIALIZED = -3,
    CUEW_ERROR_OLD_DRIVER = -4
};

/// As oroInitialize for CUDA's driver, its compiler or both, with a result for each.
extern "C" ORO_EXPORT void cuewInit(int* resultDriver, int* resultRtc, unsigned int flags,
                                    const char** cudaPaths = nullptr, const char** cudartPaths = nullptr,
                                    const char** nvrtcPaths = nullptr);
