#include "captures.h"

#include "../platform/immortal.h"

#include <atomic>

namespace orochi {

std::atomic<int> capturesUnderway{0};
static std::atomic<void (*)()> afterCaptures{nullptr};

void callAfterCaptures(void (*function)()) { afterCaptures = function; }

std::mutex& captureGate() {
    struct Gate : std::mutex {};
    return immortal<Gate>();
}

oroError_t noteBeginCapture(oroError_t result) {
    if (result == oroSuccess) ++capturesUnderway;
    return result;
}

oroError_t noteEndCapture(oroError_t result) {
    const bool hasEnded =
        result == oroSuccess || result == oroErrorStreamCaptureInvalidated || result == oroErrorStreamCaptureUnjoined;
    // Other code may have begun it.
    for (int count = capturesUnderway; hasEnded && count > 0;)
        if (capturesUnderway.compare_exchange_weak(count, count - 1)) break;
    if (const auto function = afterCaptures.load(); function && hasEnded && capturesUnderway == 0) function();
    return result;
}

} // namespace orochi
