// NVIDIA's own declarations, with every function under its exact symbol.
#pragma once

#define __CUDA_API_VERSION_INTERNAL // NOLINT(bugprone-reserved-identifier)
#include <cuda.h>
#include <cudaGL.h>
#include <cudaProfiler.h>
#include <nvrtc.h>
