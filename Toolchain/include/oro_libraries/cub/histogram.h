// cub::DeviceHistogram.
#pragma once

#include "call.h"

namespace __oro {
inline namespace __ORO_DIALECT {

/// Some rows of pixels, each with `channels` samples.
template <class In>
struct Samples {
    In in;
    Index width, rows = 1;
    size_t rowBytes = 0;
    int channels = 1;

    /// Counts the samples of a channel, where `binOf` gives -1 for those that have no bin.
    template <class Counter, class BinOf>
    void count(Work& work, int channel, Counter* counters, int levels, BinOf binOf) const {
        const auto bins = computed<int>([*this, channel, binOf] __device__(Index i) mutable {
            const Index row = rows == 1 ? 0 : i / width;
            return binOf(
                ItemOf<In>(in[row * Index(rowBytes / sizeof(ItemOf<In>)) + (i - row * width) * channels + channel]));
        });
        work.primitive(
            [&](auto& p, auto on) { p.histogram(bins, width * rows, counters, levels - 1, 0, levels - 1, on); });
    }

    // Floats are binned in their own precision, as CUB does it.
    template <class Counter, class Level>
    void countEven(Work& work, int channel, Counter* counters, int levels, Level lower, Level upper) const {
        using Number = oro::primitives::Widened<std::common_type_t<ItemOf<In>, Level>>;
        const Number low = Number(lower), high = Number(upper);
        const int bins = levels - 1;
        if constexpr (std::is_integral_v<Number>) {
            if (rows == 1 && channels == 1)
                return work.primitive([&](auto& p, auto on) { p.histogram(in, width, counters, bins, low, high, on); });
            count(work, channel, counters, levels, [=] __device__(Number x) {
                return x >= low && x < high ? int((uint64_t(x) - low) * bins / (uint64_t(high) - low)) : -1;
            });
        } else {
            count(work, channel, counters, levels, [=, scale = Number(bins) / (high - low)] __device__(Number x) {
                return x >= low && x < high ? min(int((x - low) * scale), bins - 1) : -1;
            });
        }
    }

    template <class Counter, class Level>
    void countRange(Work& work, int channel, Counter* counters, int levels, const Level* bounds) const {
        count(work, channel, counters, levels, [=] __device__(ItemOf<In> x) {
            return oro::partitionPoint(bounds, levels, [x](Level bound) { return !(Level(x) < bound); }) - 1;
        });
    }
};
} // namespace __ORO_DIALECT

namespace cub {
inline namespace __ORO_DIALECT {

/// Each call takes a count of samples, or the samples in a row, the rows, and the bytes from one row to the next.
struct DeviceHistogram {
    template <class In, class Counter, class Level>
    static Status HistogramEven(__ORO_STORAGE, In in, Counter* counters, int levels, Level lower, Level upper,
                                Index width, Index rows, size_t rowBytes, __ORO_STREAM) {
        return MultiHistogramEven<1, 1>(storage, bytes, in, &counters, &levels, &lower, &upper, width, rows, rowBytes,
                                        stream);
    }

    template <class In, class Counter, class Level>
    static Status HistogramEven(__ORO_STORAGE, In in, Counter* counters, int levels, Level lower, Level upper,
                                Index count, __ORO_STREAM) {
        return HistogramEven(storage, bytes, in, counters, levels, lower, upper, count, 1, 0, stream);
    }

    template <class In, class Counter, class Level>
    static Status HistogramRange(__ORO_STORAGE, In in, Counter* counters, int levels, const Level* bounds, Index width,
                                 Index rows, size_t rowBytes, __ORO_STREAM) {
        return MultiHistogramRange<1, 1>(storage, bytes, in, &counters, &levels, &bounds, width, rows, rowBytes,
                                         stream);
    }

    template <class In, class Counter, class Level>
    static Status HistogramRange(__ORO_STORAGE, In in, Counter* counters, int levels, const Level* bounds, Index count,
                                 __ORO_STREAM) {
        return HistogramRange(storage, bytes, in, counters, levels, bounds, count, 1, 0, stream);
    }

    template <int Channels, int Active, class In, class Counters, class Levels, class Bounds>
    static Status MultiHistogramEven(__ORO_STORAGE, In in, Counters counters, Levels levels, Bounds lower, Bounds upper,
                                     Index width, Index rows, size_t rowBytes, __ORO_STREAM) {
        return runTwoPhase(storage, bytes, stream, [&](Work& work) {
            const Samples<In> samples = {in, width, rows, rowBytes, Channels};
            for (int i = 0; i < Active; ++i) samples.countEven(work, i, counters[i], levels[i], lower[i], upper[i]);
        });
    }

    template <int Channels, int Active, class In, class Counters, class Levels, class Bounds>
    static Status MultiHistogramEven(__ORO_STORAGE, In in, Counters counters, Levels levels, Bounds lower, Bounds upper,
                                     Index count, __ORO_STREAM) {
        return MultiHistogramEven<Channels, Active>(storage, bytes, in, counters, levels, lower, upper, count, 1, 0,
                                                    stream);
    }

    template <int Channels, int Active, class In, class Counters, class Levels, class Bounds>
    static Status MultiHistogramRange(__ORO_STORAGE, In in, Counters counters, Levels levels, Bounds bounds,
                                      Index width, Index rows, size_t rowBytes, __ORO_STREAM) {
        return runTwoPhase(storage, bytes, stream, [&](Work& work) {
            const Samples<In> samples = {in, width, rows, rowBytes, Channels};
            for (int i = 0; i < Active; ++i) samples.countRange(work, i, counters[i], levels[i], bounds[i]);
        });
    }

    template <int Channels, int Active, class In, class Counters, class Levels, class Bounds>
    static Status MultiHistogramRange(__ORO_STORAGE, In in, Counters counters, Levels levels, Bounds bounds,
                                      Index count, __ORO_STREAM) {
        return MultiHistogramRange<Channels, Active>(storage, bytes, in, counters, levels, bounds, count, 1, 0, stream);
    }
};
} // namespace __ORO_DIALECT
} // namespace cub
} // namespace __oro
