// NVTX's ranges.
#include "types.h"

namespace {
ORO_THREAD_LOCAL int threadRangeDepth;
} // namespace

extern "C" int oroRuntimePushRange(const char* message) {
    oroProfilerPushRange(message ? message : "");
    return threadRangeDepth++;
}

extern "C" int oroRuntimePopRange() {
    if (threadRangeDepth == 0) return -1;
    oroProfilerPopRange();
    return --threadRangeDepth;
}
