// The peers of our queries about devices.
#pragma once

namespace orochi::bench {

enum class CudartQuery { Properties, Attribute, DeviceCount };

void queryCudart(CudartQuery query, int ordinal, int repeats);

} // namespace orochi::bench
