// Reduce, scan and sort within a wave or a block, the same on every target. It is built in, like OrochiDevice.h.
//
// All threads of the wave or block call a function together. Items are plain types. An operator must be associative,
// and need not commute.
#ifndef OROCHI_COLLECTIVES_H
#define OROCHI_COLLECTIVES_H

#include "OrochiDevice.h"

namespace oro {

/// The usual operators, and the usual order.
struct Sum {
    template <class T>
    ORO_DEVICE T operator()(T a, T b) const {
        return a + b;
    }
};

struct Min {
    template <class T>
    ORO_DEVICE T operator()(T a, T b) const {
        return b < a ? b : a;
    }
};

struct Max {
    template <class T>
    ORO_DEVICE T operator()(T a, T b) const {
        return a < b ? b : a;
    }
};

struct Less {
    template <class T>
    ORO_DEVICE bool operator()(const T& a, const T& b) const {
        return a < b;
    }
};

/// As Less, with NaNs last. Under Less they have no order, and a sort could lose items.
struct Ascending {
    template <class T>
    ORO_DEVICE bool operator()(const T& a, const T& b) const {
        // The classes of two bytes are the halves. A record's `==` may look at more than its key.
        const IsNumber<!__is_class(T) || sizeof(T) == 2> kind = {};
        return a < b || (isNan(b, kind) && !isNan(a, kind));
    }

    // The same in two comparisons.
    ORO_DEVICE bool operator()(float a, float b) const { return !(a >= b) & (a == a); }
    ORO_DEVICE bool operator()(double a, double b) const { return !(a >= b) & (a == a); }

private:
    template <bool>
    struct IsNumber {};

    template <class T> // NOLINTNEXTLINE(misc-redundant-expression)
    static ORO_DEVICE auto isNan(const T& x, IsNumber<true> /*kind*/) -> decltype(!(x == x)) {
        return !(x == x); // NOLINT(misc-redundant-expression)
    }

    template <class T, class Other>
    static ORO_DEVICE bool isNan(const T& /*x*/, Other /*kind*/) {
        return false;
    }
};

/// Lane i gets the values of lanes 0 to i, combined. Only the first `Lanes` lanes get a result.
template <unsigned Lanes = kWaveSize, class T, class Operator = Sum>
ORO_DEVICE T waveInclusiveScan(T value, Operator combine = Operator()) {
#pragma unroll
    for (unsigned distance = 1; distance < Lanes; distance *= 2) {
        const T before = shuffleUp(value, distance);
        if (laneIndex() >= distance) value = combine(before, value);
    }
    return value;
}

/// Lane i gets `initial` and the values of the lanes before it, combined.
template <class T, class Operator = Sum>
ORO_DEVICE T waveExclusiveScan(T value, T initial, Operator combine = Operator()) {
    const T before = shuffleUp(waveInclusiveScan(value, combine), 1);
    return laneIndex() == 0 ? initial : combine(initial, before);
}

/// Every lane gets the values of the first `lanes` lanes, combined. There must be at least one.
template <class T, class Operator = Sum>
ORO_DEVICE T waveReduce(T value, Operator combine = Operator(), unsigned lanes = kWaveSize) {
#pragma unroll
    for (unsigned distance = 1; distance < kWaveSize; distance *= 2) {
        const T after = shuffleDown(value, distance);
        if (laneIndex() + distance < lanes) value = combine(value, after);
    }
    return shuffle(value, 0);
}

/// Lane i gets the value that is i-th in order. Equal values keep their order. The wave must be full.
template <class T, class Order = Ascending>
ORO_DEVICE T waveSort(T value, Order isBefore = Order()) {
    unsigned origin = laneIndex();
#pragma unroll
    for (unsigned size = 2; size <= kWaveSize; size *= 2) {
#pragma unroll
        for (unsigned distance = size / 2; distance != 0; distance /= 2) {
            const T other = shuffleXor(value, distance);
            const unsigned otherOrigin = shuffleXor(origin, distance);
            const bool otherIsFirst = otherOrigin < origin ? !isBefore(value, other) : isBefore(other, value);
            const bool keepsFirst = ((laneIndex() & distance) == 0) == ((laneIndex() & size) == 0);
            if (otherIsFirst == keepsFirst) value = other, origin = otherOrigin;
        }
    }
    return value;
}

namespace detail {

ORO_DEVICE unsigned threadInBlock() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

/// Room in shared memory, where no constructor may run.
template <class T, unsigned Count>
struct Slots {
    alignas(T) unsigned char bytes[Count * sizeof(T)];

    ORO_DEVICE T& operator[](unsigned index) { return reinterpret_cast<T*>(bytes)[index]; }
};

/// Gives each wave `start` and the totals of the waves before it, combined; without `hasStart`, only those totals.
template <unsigned Threads, class T, class Operator>
ORO_DEVICE T combineEarlierWaves(T inclusive, T start, bool hasStart, Operator combine, T* total) {
    constexpr unsigned kWaves = (Threads + kWaveSize - 1) / kWaveSize;
    __shared__ Slots<T, kWaves> totals;
    const unsigned wave = threadInBlock() / kWaveSize;
    if (laneIndex() == kWaveSize - 1 || threadInBlock() == Threads - 1) totals[wave] = inclusive;
    __syncthreads();
    T before = start;
    T running = hasStart ? combine(start, totals[0]) : totals[0];
#pragma unroll
    for (unsigned i = 1; i < kWaves; ++i) {
        if (i == wave) before = running;
        running = combine(running, totals[i]);
    }
    if (total) *total = running;
    __syncthreads();
    return before;
}

} // namespace detail

// `Threads` is the block's size. These bring the shared memory that they need, and end with a barrier.

/// Every thread gets the values of the first `threads` threads, combined. There must be at least one.
template <unsigned Threads, class T, class Operator = Sum>
ORO_DEVICE T blockReduce(T value, Operator combine = Operator(), unsigned threads = Threads) {
    __shared__ detail::Slots<T, (Threads + kWaveSize - 1) / kWaveSize> totals;
    const unsigned first = detail::threadInBlock() - laneIndex(), waves = (threads + kWaveSize - 1) / kWaveSize;
    value = waveReduce(value, combine, first < threads ? Min()(threads - first, kWaveSize) : 1);
    if (laneIndex() == 0) totals[first / kWaveSize] = value;
    __syncthreads();
    if (first == 0) {
        value = waveReduce(totals[Min()(laneIndex(), waves - 1)], combine, waves);
        syncWave();
        if (laneIndex() == 0) totals[0] = value;
    }
    __syncthreads();
    value = totals[0];
    __syncthreads();
    return value;
}

/// Thread i gets the values of threads 0 to i, combined. `total`, if given, gets those of all threads.
template <unsigned Threads, class T, class Operator = Sum>
ORO_DEVICE T blockInclusiveScan(T value, Operator combine = Operator(), T* total = nullptr) {
    value = waveInclusiveScan(value, combine);
    const T before = detail::combineEarlierWaves<Threads>(value, value, false, combine, total);
    return detail::threadInBlock() < kWaveSize ? value : combine(before, value);
}

/// Thread i gets `initial` and the values of the threads before it, combined. `total` includes `initial`.
template <unsigned Threads, class T, class Operator = Sum>
ORO_DEVICE T blockExclusiveScan(T value, T initial, Operator combine = Operator(), T* total = nullptr) {
    value = waveInclusiveScan(value, combine);
    const T inWave = shuffleUp(value, 1);
    const T before = detail::combineEarlierWaves<Threads>(value, initial, true, combine, total);
    return laneIndex() == 0 ? before : combine(before, inWave);
}

/// The number of leading items for which `holds` is true. It must be false for all after them.
template <class Iterator, class Index, class Predicate>
ORO_DEVICE Index partitionPoint(Iterator items, Index count, Predicate holds) {
    Index first = 0;
    while (count != 0) {
        const Index half = count / 2;
        const bool isBefore = holds(items[first + half]);
        first += isBefore ? half + 1 : 0;
        count = isBefore ? count - half - 1 : half;
    }
    return first;
}

namespace detail {

/// Two sorted runs meet at `middle`, and are not both empty. Gives the items of their stable merge from the `first` on.
template <class T, unsigned Items, class Order>
ORO_DEVICE void mergeStretch(T (&merged)[Items], const T* items, unsigned middle, unsigned end, unsigned first,
                             Order isBefore) {
    unsigned a = first - Min()(first, end - middle);
    for (unsigned most = Min()(first, middle); a < most;) {
        const unsigned probe = (a + most) / 2;
        if (isBefore(items[middle + first - 1 - probe], items[probe]))
            most = probe;
        else
            a = probe + 1;
    }
    // In bytes, an address takes one instruction less.
    const char* const bytes = reinterpret_cast<const char*>(items);
    const auto at = [&](unsigned offset) { return *reinterpret_cast<const T*>(bytes + offset); };
    unsigned b = (middle + first - a) * sizeof(T);
    a *= sizeof(T), middle *= sizeof(T), end *= sizeof(T);
    const unsigned last = end - sizeof(T);
    T left = at(Min()(a, last)), right = at(Min()(b, last));
#pragma unroll
    for (unsigned i = 0; i < Items; ++i) {
        const bool takesRight = (b < end) & ((a >= middle) | static_cast<bool>(isBefore(right, left)));
        const unsigned offset = (takesRight ? +b : +a) + sizeof(T);
        const T next = at(Min()(offset, last));
        merged[i] = left;
        if (takesRight)
            merged[i] = right, right = next, b = offset;
        else
            left = next, a = offset;
    }
}

/// Sorts the first `count` stably.
template <class T, unsigned Items, class Order>
ORO_DEVICE void sortStretch(T (&stretch)[Items], unsigned count, Order isBefore) {
#pragma unroll 1
    for (unsigned round = 0; round < count; round += 2) {
#pragma unroll
        for (unsigned step = 0; step + 1 < Items; ++step) {
            const unsigned i = step < Items / 2 ? 2 * step : 2 * (step - Items / 2) + 1;
            const T earlier = stretch[i], later = stretch[i + 1];
            if ((i + 1 < count) & static_cast<bool>(isBefore(later, earlier)))
                stretch[i] = later, stretch[i + 1] = earlier;
        }
    }
}

/// Writes the first `count`.
template <class T, unsigned Items>
ORO_DEVICE void storeStretch(T* to, const T (&stretch)[Items], unsigned count) {
    if (count >= Items) {
#pragma unroll
        for (unsigned i = 0; i < Items; ++i) to[i] = stretch[i];
        return;
    }
#pragma unroll
    for (unsigned i = 0; i + 1 < Items; ++i)
        if (i < count) to[i] = stretch[i];
}

} // namespace detail

/// Sorts up to `Threads * Items` items that are in shared memory. Equal items keep their order.
template <unsigned Threads, unsigned Items, class T, class Order = Ascending>
ORO_DEVICE void blockSort(T* items, unsigned count, Order isBefore = Order()) {
    __syncthreads();
    if (count == 0) return;
    // Each thread sorts a stretch in its registers. Then runs are merged in pairs, and each thread makes its stretch.
    const unsigned thread = detail::threadInBlock(), first = thread * Items, owned = count - Min()(first, count);
    T own[Items];
#pragma unroll
    for (unsigned i = 0; i < Items; ++i) own[i] = items[Min()(first + i, count - 1)];
    if (owned >= Items) // this case needs no checks
        detail::sortStretch(own, Items, isBefore);
    else if (owned > 1)
        detail::sortStretch(own, owned, isBefore);
    bool hasChanged = true;
#pragma unroll 1
    for (unsigned threads = 1;; threads *= 2) {
        __syncthreads();
        if (hasChanged) detail::storeStretch(items + first, own, owned);
        __syncthreads();
        if (threads * Items >= count) return;
        const unsigned begin = (thread & (0 - 2 * threads)) * Items, middle = begin + threads * Items;
        // A stretch that the other run does not reach stays, which makes items that are nearly in order cheap.
        hasChanged = middle < count && owned != 0 &&
                     (first < middle ? isBefore(items[middle], own[Items - 1]) : isBefore(own[0], items[middle - 1]));
        if (hasChanged)
            detail::mergeStretch(own, items + begin, middle - begin, Min()(2 * threads * Items, count - begin),
                                 first - begin, isBefore);
    }
}

} // namespace oro

#endif
