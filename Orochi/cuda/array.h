// The runtime API describes an element by bits in each channel, the driver by a format and a channel count.
#pragma once

#include "backend.h"

namespace orochi::cuda {

oroError_t toArrayFormat(oroArray_Format& format, unsigned& channelCount, const oroChannelFormatDesc& channels);
oroError_t toChannelFormat(oroChannelFormatDesc& channels, oroArray_Format format, unsigned channelCount);

oroError_t getArrayLayout(ORO_ARRAY3D_DESCRIPTOR& layout, oroArray_const_t array);
oroError_t getElementSize(size_t& bytes, const ORO_ARRAY3D_DESCRIPTOR& layout);

} // namespace orochi::cuda
