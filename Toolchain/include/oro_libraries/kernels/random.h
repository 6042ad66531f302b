// Fills memory with random numbers, in the order in which cuRAND's generators give them. A host generator runs the
// same functions.
#ifndef ORO_RANDOM_KERNELS_H
#define ORO_RANDOM_KERNELS_H

#ifdef __CUDACC__
#include <oro_libraries/distributions.h>
#endif

namespace __oro::random {

enum class Kind { Bits, Uniform, Normal, LogNormal };

struct Request {
    void* out;
    Wide count, seed;
    Wide position; ///< how many draws have gone before: numbers, or with XORWOW pairs of normal ones
    Kind kind;
    bool isDouble;
    double mean, deviation;
    void* states; ///< for each stream, an Xorwow or the number of its next block
    bool starts;  ///< the states are not set yet

    __ORO_ANYWHERE bool isInPairs() const { return kind == Kind::Normal || kind == Kind::LogNormal; }

    /// Takes a standard normal number if the kind is in pairs.
    __ORO_ANYWHERE void put(Wide index, float x) const {
        if (isInPairs()) x = fmaf(float(deviation), x, float(mean));
        if (index < count) static_cast<float*>(out)[index] = kind == Kind::LogNormal ? expf(x) : x;
    }
    __ORO_ANYWHERE void put(Wide index, double x) const {
        if (isInPairs()) x = fma(deviation, x, mean);
        if (index < count) static_cast<double*>(out)[index] = kind == Kind::LogNormal ? exp(x) : x;
    }
    __ORO_ANYWHERE void put(Wide index, unsigned word) const {
        if (kind == Kind::Uniform) return put(index, uniformOf(word));
        if (index < count) static_cast<unsigned*>(out)[index] = word;
    }
    template <class Pair>
    __ORO_ANYWHERE void putTwo(Wide index, Pair pair) const {
        put(index, +pair.x), put(index + 1, +pair.y);
    }
};

constexpr unsigned kXorwowStreams = 4096, kPhiloxStreams = 65536;

/// The streams take turns.
__ORO_ANYWHERE void fillFromXorwow(const Request& r, unsigned stream) {
    const unsigned first = unsigned((stream - r.position) % kXorwowStreams);
    Xorwow state = {};
    if (r.starts)
        start(state, r.seed, stream, r.position / kXorwowStreams + (stream < r.position % kXorwowStreams));
    else
        state = static_cast<Xorwow*>(r.states)[stream];
    // So few threads cannot hide the choices, which therefore stand outside the loops.
    const auto drawAll = [&](auto* out, auto draw) {
#pragma unroll 5
        for (Wide i = first; i < r.count; i += kXorwowStreams) out[i] = draw();
    };
    if (r.isInPairs()) {
        for (Wide i = first; i < r.count / 2; i += kXorwowStreams)
            r.isDouble ? r.putTwo(2 * i, normalsOf(nextFour(state))) : r.putTwo(2 * i, twoNormals(state));
    } else if (r.isDouble) {
        drawAll(static_cast<double*>(r.out), [&] { return uniformDouble(state); });
    } else if (r.kind == Kind::Uniform) {
        drawAll(static_cast<float*>(r.out), [&] { return uniformOf(next(state)); });
    } else {
        drawAll(static_cast<unsigned*>(r.out), [&] { return next(state); });
    }
    static_cast<Xorwow*>(r.states)[stream] = state;
}

/// A turn has four numbers, and one that a request leaves unfinished is drawn again. Those before the position wrap
/// around, and so are left out.
__ORO_ANYWHERE void fillFromPhilox(const Request& r, unsigned stream) {
    Wide* const kept = static_cast<Wide*>(r.states) + stream;
    const Wide turns = r.position / 4, skipped = r.position % 4;
    Wide block = r.starts ? turns / kPhiloxStreams + (stream < turns % kPhiloxStreams) : *kept;
    for (Wide end = (stream - turns) % kPhiloxStreams * 4 + 4; end - 4 < skipped + r.count;
         end += Wide{4} * kPhiloxStreams) {
        const Wide first = end - 4 - skipped;
        Philox state;
        start(state, r.seed, stream, 0);
        advance(state, block, 0);
        const uint4 w = state.output;
        if (r.isDouble) {
            for (Wide i = first; i != first + 4; i += 2)
                r.putTwo(i, r.isInPairs() ? normalsOf(nextFour(state)) : twoUniforms(nextFour(state)));
        } else if (r.isInPairs()) {
            r.putTwo(first, normalsOf(w.x, w.y)), r.putTwo(first + 2, normalsOf(w.z, w.w));
        } else {
            r.putTwo(first, uint2{w.x, w.y}), r.putTwo(first + 2, uint2{w.z, w.w});
        }
        if (end <= skipped + r.count) block += r.isDouble ? 2 : 1;
    }
    *kept = block;
}

#ifdef __CUDACC__
extern "C" __global__ void oro_xorwow(const Request r) { fillFromXorwow(r, blockIdx.x * blockDim.x + threadIdx.x); }
extern "C" __global__ void oro_philox(const Request r) { fillFromPhilox(r, blockIdx.x * blockDim.x + threadIdx.x); }
#endif

} // namespace __oro::random

#endif
