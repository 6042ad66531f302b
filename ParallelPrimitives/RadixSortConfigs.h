// Programs written for AMD's Orochi include this. Tile shapes are not public here; they depend on the device.
#pragma once

namespace Oro {

/// Bits in a digit.
constexpr int N_RADIX = 8;

/// Values of a digit.
constexpr int BIN_SIZE = 1 << N_RADIX;

} // namespace Oro
