// Counts the stream captures that are under way, for the work that must stay out of their way.
#pragma once

#include "../Orochi.h"

#include <atomic>
#include <mutex>

namespace orochi {

extern std::atomic<int> capturesUnderway;

inline bool isAnyCaptureUnderway() { return capturesUnderway.load(std::memory_order_relaxed) != 0; }

/// While this is held, no capture begins.
std::mutex& captureGate();

/// Has this called whenever the last capture that is under way ends.
void callAfterCaptures(void (*function)());

/// These take the vendor's result and return it.
oroError_t noteBeginCapture(oroError_t result);
oroError_t noteEndCapture(oroError_t result);

template <class Begin>
oroError_t beginCapture(Begin begin) {
    const std::lock_guard<std::mutex> lock(captureGate());
    return noteBeginCapture(begin());
}

} // namespace orochi
