#include "status.h"

namespace {
thread_local hipError_t lastError;
thread_local char lastReason[1024];
} // namespace

hipError_t orochi::host::failWith(hipError_t error, const std::string& reason) {
    copyText(reason, lastReason, sizeof lastReason);
    return lastError = error;
}

const char* hipGetErrorString(hipError_t error) { return error == lastError ? lastReason : ""; }
