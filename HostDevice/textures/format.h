// What a texel holds, under each of HIP's three ways to say so.
#pragma once

#include "../core/status.h"

namespace orochi::host {

struct Format {
    hipChannelFormatKind kind = hipChannelFormatKindNone;
    unsigned channelBytes = 0, channels = 0;

    size_t size() const { return size_t{channelBytes} * channels; }
    hipChannelFormatDesc channelDescription() const;
    hipArray_Format arrayFormat() const;
};

hipError_t getFormat(Format& format, const hipChannelFormatDesc& description);
hipError_t getFormat(Format& format, hipArray_Format element, unsigned channels);
hipError_t getFormat(Format& format, hipResourceViewFormat view);

} // namespace orochi::host
