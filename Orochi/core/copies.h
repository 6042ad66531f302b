// What copies share on both vendors.
#pragma once

#include "../Orochi.h"

namespace orochi {

oroError_t rejectCopyKind(oroMemcpyKind kind);
oroError_t rejectChannels(const oroChannelFormatDesc& channels);

inline size_t elementSizeOf(const oroChannelFormatDesc& channels) {
    return static_cast<size_t>(channels.x + channels.y + channels.z + channels.w) / 8;
}

} // namespace orochi
