// What a capture has used, which its graph keeps alive.
#pragma once

#include "resource.h"

#include <set>

namespace orochi::ownership {

struct Recording {
    unsigned long long graphNumber = 0;
    std::mutex mutex;
    std::set<SharedResource> used;
};

/// That of the stream's capture, or null if there is none. A capture that Oro::Graph did not begin gets one here, which
/// ends with the vendor's graph and its instances.
oroError_t findRecording(std::shared_ptr<Recording>& recording, oroStream_t stream);

/// Makes this the recording of a capture that has just begun.
oroError_t attachRecording(const std::shared_ptr<Recording>& recording, oroStream_t stream);

} // namespace orochi::ownership
