// What the device-wide calls of CUB share.
#pragma once

#include "../algorithms/streaming.h"

#include <Orochi/device/libraries/cub/layers.h>

namespace __oro {
inline namespace __ORO_DIALECT {

/// With no storage, this only sets its size.
template <class Algorithm>
Status runTwoPhase(void* storage, size_t& bytes, Stream stream, Algorithm algorithm) {
    Work work(storage, bytes, stream);
    const Status status = work.run(algorithm);
    if (!storage) bytes = work.needed();
    return status;
}

/// The same for an algorithm that gives a count on the device.
template <class CountOut, class Algorithm>
Status runCounting(void* storage, size_t& bytes, Stream stream, CountOut countOut, Algorithm algorithm) {
    return runTwoPhase(storage, bytes, stream, [&](Work& work) { work.copy(algorithm(work), countOut, 1); });
}

/// The type of an output's items, or of the input's if it has none.
template <class Out, class In>
using OutputOr = oro::primitives::ResultOf<Out, In>;

/// Tells a call that has an output from the one that works in place.
template <class Out>
using IfIterator = If<!std::is_arithmetic_v<Out>>;
} // namespace __ORO_DIALECT
} // namespace __oro

/// The first parameters of a call, and the last.
#define __ORO_STORAGE void *storage, size_t &bytes
#define __ORO_STREAM Stream stream = nullptr
