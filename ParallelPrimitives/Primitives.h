// The typed face of OrochiPrimitives.h, whose comments hold here too. Failures throw Oro::Error.
#pragma once

#include "PrimitivesOnBuffers.h"

#include <exception>
#include <memory>

namespace Oro {

/// The device-wide algorithms. Where a result has a type R of its own, each input is cast or transformed to it.
class Primitives : public PrimitivesOnBuffers<Primitives> {
    template <class T>
    using Same = std::common_type_t<T>;

public:
    using PrimitivesOnBuffers::argMax;
    using PrimitivesOnBuffers::argMin;
    using PrimitivesOnBuffers::exclusiveScan;
    using PrimitivesOnBuffers::exclusiveScanByKey;
    using PrimitivesOnBuffers::histogram;
    using PrimitivesOnBuffers::inclusiveScan;
    using PrimitivesOnBuffers::inclusiveScanByKey;
    using PrimitivesOnBuffers::lowerBound;
    using PrimitivesOnBuffers::mergeSort;
    using PrimitivesOnBuffers::mergeSortPairs;
    using PrimitivesOnBuffers::partition;
    using PrimitivesOnBuffers::partitionIf;
    using PrimitivesOnBuffers::partitionToEnds;
    using PrimitivesOnBuffers::partitionToEndsIf;
    using PrimitivesOnBuffers::reduce;
    using PrimitivesOnBuffers::reduceByKey;
    using PrimitivesOnBuffers::runLengthEncode;
    using PrimitivesOnBuffers::segmentedExclusiveScan;
    using PrimitivesOnBuffers::segmentedInclusiveScan;
    using PrimitivesOnBuffers::segmentedReduce;
    using PrimitivesOnBuffers::segmentedSort;
    using PrimitivesOnBuffers::segmentedSortPairs;
    using PrimitivesOnBuffers::select;
    using PrimitivesOnBuffers::selectIf;
    using PrimitivesOnBuffers::sort;
    using PrimitivesOnBuffers::sortIndices;
    using PrimitivesOnBuffers::sortPairs;
    using PrimitivesOnBuffers::topK;
    using PrimitivesOnBuffers::topKIndices;
    using PrimitivesOnBuffers::topKPairs;
    using PrimitivesOnBuffers::unique;
    using PrimitivesOnBuffers::upperBound;

    /// Compiles and allocates nothing.
    Primitives() {
        oroPrimitives made = nullptr;
        check(oroPrimitivesCreate(&made), "oroPrimitivesCreate");
        m_handle.reset(made);
    }

    /// Loads, in parallel, what the calls in `makeCalls` need for any count. Those calls run nothing.
    template <class Function>
    void prepare(Function makeCalls) const {
        const detail::Creation onDevice;
        check(onDevice.status(), "oroPrimitivesPrepare");
        std::exception_ptr thrown;
        auto guarded = [&] {
            try {
                makeCalls();
            } catch (...) {
                thrown = std::current_exception();
            }
        };
        const oroError_t result = oroPrimitivesPrepare(
            handle(), [](void* function) { (*static_cast<decltype(guarded)*>(function))(); }, &guarded);
        if (thrown) std::rethrow_exception(thrown);
        require(result, "oroPrimitivesPrepare");
    }

    /// As oroPrimitivesSetSharedMemoryBudget.
    void setSharedMemoryBudget(size_t bytes) const {
        check(oroPrimitivesSetSharedMemoryBudget(handle(), bytes), "oroPrimitivesSetSharedMemoryBudget");
    }

    /// As oroPrimitivesSetBackgroundCompilation.
    void setBackgroundCompilation(bool isOn) const {
        check(oroPrimitivesSetBackgroundCompilation(handle(), isOn ? 1 : 0), "oroPrimitivesSetBackgroundCompilation");
    }

    /// As oroPrimitivesTrim.
    void trim() const { check(oroPrimitivesTrim(handle()), "oroPrimitivesTrim"); }

    /// As oroPrimitivesGetScratchSize.
    size_t scratchSize() const {
        size_t size = 0;
        check(oroPrimitivesGetScratchSize(handle(), &size), "oroPrimitivesGetScratchSize");
        return size;
    }

    /// Sorts keys.
    template <class Key>
    void sort(const Key* in, Key* out, Count count, const SortOptions& options = {}, Execution on = {}) const {
        sortItems(in, out, {}, count, nullptr, options, on);
    }

    /// Sorts keys, each with a value.
    template <class Key, class Value>
    void sortPairs(const Key* keysIn, Key* keysOut, const Value* valuesIn, Value* valuesOut, Count count,
                   const SortOptions& options = {}, Execution on = {}) const {
        sortItems(keysIn, keysOut, {valuesIn, valuesOut, detail::itemTypeOf<Value>().size, 0}, count, nullptr, options,
                  on);
    }

    /// Gives the position in the input of each sorted key. `keysOut` may be null.
    template <class Key, class Index>
    void sortIndices(const Key* keysIn, Same<Key>* keysOut, Index* indices, Count count,
                     const SortOptions& options = {}, Execution on = {}) const {
        sortItems(keysIn, keysOut, {nullptr, indices, detail::indexSizeOf<Index>(), oroSortIndices}, count, nullptr,
                  options, on);
    }

    /// Sorts keys of any type by a comparator, such as "a.depth < b.depth".
    template <class Key>
    void mergeSort(const Key* in, Key* out, Count count, const Expression& comparator = {}, Execution on = {}) const {
        mergeItems(in, out, {}, count, comparator, on);
    }

    /// The same with values.
    template <class Key, class Value>
    void mergeSortPairs(const Key* keysIn, Key* keysOut, const Value* valuesIn, Value* valuesOut, Count count,
                        const Expression& comparator = {}, Execution on = {}) const {
        mergeItems(keysIn, keysOut, {valuesIn, valuesOut, detail::itemTypeOf<Value>().size, 0}, count, comparator, on);
    }

    /// Writes the `k` largest or smallest keys, in the order of the input. Of equal keys it takes the first.
    template <class Key>
    void topK(const Key* in, Key* out, Count count, uint64_t k, Keep keep = Keep::Largest, Execution on = {}) const {
        keepTop(in, out, {}, count, k, keep, on);
    }

    /// The same with values.
    template <class Key, class Value>
    void topKPairs(const Key* keysIn, Key* keysOut, const Value* valuesIn, Value* valuesOut, Count count, uint64_t k,
                   Keep keep = Keep::Largest, Execution on = {}) const {
        keepTop(keysIn, keysOut, {valuesIn, valuesOut, detail::itemTypeOf<Value>().size, 0}, count, k, keep, on);
    }

    /// The same with the keys' positions. `keysOut` may be null.
    template <class Key, class Index>
    void topKIndices(const Key* keysIn, Same<Key>* keysOut, Index* indices, Count count, uint64_t k,
                     Keep keep = Keep::Largest, Execution on = {}) const {
        keepTop(keysIn, keysOut, {nullptr, indices, detail::indexSizeOf<Index>(), oroSortIndices}, count, k, keep, on);
    }

    /// Sorts the keys of each segment. There is one offset more than there are segments.
    template <class Key, class Offset>
    void segmentedSort(const Key* in, Key* out, Count count, const Offset* offsets, Count segmentCount,
                       const SortOptions& options = {}, Execution on = {}) const {
        const oroSegments segments = detail::segmentsOf(offsets, segmentCount);
        sortItems(in, out, {}, count, &segments, options, on);
    }

    /// The same with values.
    template <class Key, class Value, class Offset>
    void segmentedSortPairs(const Key* keysIn, Key* keysOut, const Value* valuesIn, Value* valuesOut, Count count,
                            const Offset* offsets, Count segmentCount, const SortOptions& options = {},
                            Execution on = {}) const {
        const oroSegments segments = detail::segmentsOf(offsets, segmentCount);
        sortItems(keysIn, keysOut, {valuesIn, valuesOut, detail::itemTypeOf<Value>().size, 0}, count, &segments,
                  options, on);
    }

    /// As oroInclusiveScan.
    template <class T, class R>
    void inclusiveScan(const T* in, R* out, Count count, const Expression& operation = {}, Execution on = {}) const {
        combine<T, R>(oroInclusiveScan, "oroInclusiveScan", in, out, count, operation, nullptr, on);
    }

    /// As oroExclusiveScan.
    template <class T, class R>
    void exclusiveScan(const T* in, R* out, Count count, Exact<R> initial = {}, const Expression& operation = {},
                       Execution on = {}) const {
        combine(oroExclusiveScan, "oroExclusiveScan", in, out, count, operation, detail::addressOf(initial), on);
    }

    /// As oroReduce.
    template <class T, class R>
    void reduce(const T* in, R* out, Count count, const Expression& operation = {},
                std::optional<Exact<R>> initial = {}, Execution on = {}) const {
        combine(oroReduce, "oroReduce", in, out, count, operation, initial ? detail::addressOf(*initial) : nullptr, on);
    }

    /// As oroSegmentedReduce.
    template <class T, class R, class Offset>
    void segmentedReduce(const T* in, R* out, Count count, const Offset* offsets, Count segmentCount,
                         const Expression& operation = {}, std::optional<Exact<R>> initial = {},
                         Execution on = {}) const {
        combine(oroSegmentedReduce, "oroSegmentedReduce", in, out, count, operation,
                initial ? detail::addressOf(*initial) : nullptr, on, detail::segmentsOf(offsets, segmentCount));
    }

    /// As oroSegmentedInclusiveScan.
    template <class T, class R, class Offset>
    void segmentedInclusiveScan(const T* in, R* out, Count count, const Offset* offsets, Count segmentCount,
                                const Expression& operation = {}, Execution on = {}) const {
        combine<T, R>(oroSegmentedInclusiveScan, "oroSegmentedInclusiveScan", in, out, count, operation, nullptr, on,
                      detail::segmentsOf(offsets, segmentCount));
    }

    /// As oroSegmentedExclusiveScan.
    template <class T, class R, class Offset>
    void segmentedExclusiveScan(const T* in, R* out, Count count, const Offset* offsets, Count segmentCount,
                                Exact<R> initial = {}, const Expression& operation = {}, Execution on = {}) const {
        combine(oroSegmentedExclusiveScan, "oroSegmentedExclusiveScan", in, out, count, operation,
                detail::addressOf(initial), on, detail::segmentsOf(offsets, segmentCount));
    }

    /// Keeps the items whose flag is not zero.
    template <class T>
    void select(const T* in, T* out, Count count, uint64_t* selectedCount, const unsigned char* flags,
                Execution on = {}) const {
        choose(oroSelect, "oroSelect", in, out, count, selectedCount, flags, {}, 0, on);
    }

    /// Keeps the items `x` for which an expression, such as "x < argument", holds. A number has the items' type
    /// where that holds its value exactly, and else is an int64_t or a double.
    template <class T, class Argument = int>
    void selectIf(const T* in, T* out, Count count, uint64_t* selectedCount, const Expression& predicate,
                  const Argument& argument = {}, Execution on = {}) const {
        choose(oroSelect, "oroSelect", in, out, count, selectedCount, nullptr, predicate, argument, on);
    }

    /// As select, with the other items after the selected ones.
    template <class T>
    void partition(const T* in, T* out, Count count, uint64_t* selectedCount, const unsigned char* flags,
                   Execution on = {}) const {
        choose(oroPartition, "oroPartition", in, out, count, selectedCount, flags, {}, 0, on);
    }

    /// As selectIf, with the other items after the selected ones.
    template <class T, class Argument = int>
    void partitionIf(const T* in, T* out, Count count, uint64_t* selectedCount, const Expression& predicate,
                     const Argument& argument = {}, Execution on = {}) const {
        choose(oroPartition, "oroPartition", in, out, count, selectedCount, nullptr, predicate, argument, on);
    }

    /// As oroPartitionToEnds.
    template <class T>
    void partitionToEnds(const T* in, T* out, Count count, uint64_t* selectedCount, const unsigned char* flags,
                         Execution on = {}) const {
        choose(oroPartitionToEnds, "oroPartitionToEnds", in, out, count, selectedCount, flags, {}, 0, on);
    }

    /// The same with a predicate.
    template <class T, class Argument = int>
    void partitionToEndsIf(const T* in, T* out, Count count, uint64_t* selectedCount, const Expression& predicate,
                           const Argument& argument = {}, Execution on = {}) const {
        choose(oroPartitionToEnds, "oroPartitionToEnds", in, out, count, selectedCount, nullptr, predicate, argument,
               on);
    }

    /// Keeps the first of each run of equal neighbours.
    template <class Key>
    void unique(const Key* in, Key* out, Count count, uint64_t* runCount, Execution on = {}) const {
        encodeRuns({detail::keyTypeOf<Key>(), in, out, runCount}, nullptr, 0, count, on);
    }

    /// The same, with each run's length.
    template <class Key, class Length>
    void runLengthEncode(const Key* in, Same<Key>* unique, Length* lengths, Count count, uint64_t* runCount,
                         Execution on = {}) const {
        encodeRuns({detail::keyTypeOf<Key>(), in, unique, runCount}, lengths, detail::indexSizeOf<Length>(), count, on);
    }

    /// As oroReduceByKey.
    template <class Key, class T, class R>
    void reduceByKey(const Key* keys, Same<Key>* unique, const T* in, R* out, Count count, uint64_t* runCount,
                     const Expression& operation = {}, Execution on = {}) const {
        combine<T, R>(oroReduceByKey, "oroReduceByKey", in, out, count, operation, nullptr, on,
                      oroKeys{detail::keyTypeOf<Key>(), keys, unique, runCount});
    }

    /// As oroInclusiveScanByKey.
    template <class Key, class T, class R>
    void inclusiveScanByKey(const Key* keys, const T* in, R* out, Count count, const Expression& operation = {},
                            Execution on = {}) const {
        combine<T, R>(oroInclusiveScanByKey, "oroInclusiveScanByKey", in, out, count, operation, nullptr, on,
                      oroKeys{detail::keyTypeOf<Key>(), keys, nullptr, nullptr});
    }

    /// As oroExclusiveScanByKey.
    template <class Key, class T, class R>
    void exclusiveScanByKey(const Key* keys, const T* in, R* out, Count count, Exact<R> initial = {},
                            const Expression& operation = {}, Execution on = {}) const {
        combine(oroExclusiveScanByKey, "oroExclusiveScanByKey", in, out, count, operation, detail::addressOf(initial),
                on, oroKeys{detail::keyTypeOf<Key>(), keys, nullptr, nullptr});
    }

    /// As oroHistogram.
    template <class T, class Counter>
    void histogram(const T* in, Count count, Counter* bins, uint64_t binCount, Exact<HistogramBound<T>> low,
                   Exact<HistogramBound<T>> high, Execution on = {}) const {
        run(oroHistogram, "oroHistogram",
            {sizeof(oroHistogramDesc), detail::numberTypeOf<T>(), in, count.capacity, count.onDevice, bins,
             detail::indexSizeOf<Counter>(), binCount, detail::addressOf(low), detail::addressOf(high)},
            on);
    }

    /// As oroArgMin.
    template <class T>
    void argMin(const T* in, Count count, uint64_t* position, Same<T>* item = nullptr, Execution on = {}) const {
        run(oroArgMin, "oroArgMin",
            {sizeof(oroExtremumDesc), detail::numberTypeOf<T>(), in, count.capacity, count.onDevice, position, item},
            on);
    }

    /// As oroArgMax.
    template <class T>
    void argMax(const T* in, Count count, uint64_t* position, Same<T>* item = nullptr, Execution on = {}) const {
        run(oroArgMax, "oroArgMax",
            {sizeof(oroExtremumDesc), detail::numberTypeOf<T>(), in, count.capacity, count.onDevice, position, item},
            on);
    }

    /// As oroLowerBound.
    template <class T, class Index>
    void lowerBound(const T* sorted, Count count, const T* values, Count valueCount, Index* positions,
                    Execution on = {}) const {
        run(oroLowerBound, "oroLowerBound", searchOf(sorted, count, values, valueCount, positions), on);
    }

    /// As oroUpperBound.
    template <class T, class Index>
    void upperBound(const T* sorted, Count count, const T* values, Count valueCount, Index* positions,
                    Execution on = {}) const {
        run(oroUpperBound, "oroUpperBound", searchOf(sorted, count, values, valueCount, positions), on);
    }

    /// The C API's handle.
    oroPrimitives handle() const { return m_handle.get(); }

private:
    struct Values {
        const void* in;
        void* out;
        size_t size;
        unsigned flags;
    };

    static void require(oroError_t result, const char* name) {
        if (result != oroSuccess) throw Error(result, name, result == oroErrorInvalidSource ? oroGetCompileLog() : "");
    }

    static void refuseTransform(const Expression& e) {
        if (e.m_transform) detail::refuse("Oro::Primitives", "only a scan or a reduction takes a transform");
    }

    template <class Desc>
    void run(oroError_t (*function)(oroPrimitives, const Desc*, oroScratch*, oroStream_t), const char* name,
             const Same<Desc>& desc, Execution on) const {
        require(function(handle(), &desc, on.scratch, on.stream), name);
    }

    template <class Key>
    static oroSortDescEx sortOf(const Key* keysIn, Key* keysOut, const Values& values, const Count& count,
                                const SortOptions& options) {
        const unsigned flags = values.flags | (options.descending ? unsigned{oroSortDescending} : 0U) |
                               (options.overwriteInput ? unsigned{oroSortOverwriteInput} : 0U);
        return {{sizeof(oroSortDescEx), detail::numberTypeOf<Key>(), values.size, keysIn, keysOut, values.in,
                 values.out, count.capacity, options.beginBit, options.endBit.value_or(unsigned{sizeof(Key) * 8}),
                 flags},
                count.onDevice};
    }

    template <class Key>
    void keepTop(const Key* keysIn, Key* keysOut, const Values& values, const Count& count, uint64_t k, Keep keep,
                 Execution on) const {
        SortOptions options;
        options.descending = keep == Keep::Largest;
        const oroSortDescEx desc = sortOf(keysIn, keysOut, values, count, options);
        require(oroTopK(handle(), &desc.base, k, on.scratch, on.stream), "oroTopK");
    }

    template <class Key>
    void mergeItems(const Key* keysIn, Key* keysOut, const Values& values, const Count& count, const Expression& e,
                    Execution on) const {
        refuseTransform(e);
        run(oroMergeSort, "oroMergeSort",
            {sizeof(oroMergeSortDesc), detail::itemTypeOf<Key>(e.m_input), values.size, keysIn, keysOut, values.in,
             values.out, count.capacity, count.onDevice, e.m_text, e.m_source},
            on);
    }

    template <class Key>
    void sortItems(const Key* keysIn, Key* keysOut, const Values& values, const Count& count,
                   const oroSegments* segments, const SortOptions& options, Execution on) const {
        const oroSortDescEx desc = sortOf(keysIn, keysOut, values, count, options);
        if (!segments) return require(oroSort(handle(), &desc.base, on.scratch, on.stream), "oroSort");
        require(oroSegmentedSort(handle(), &desc.base, segments, on.scratch, on.stream), "oroSegmentedSort");
    }

    template <class T, class R, class Function, class... Grouping>
    void combine(Function function, const char* name, const T* in, R* out, const Count& count, const Expression& e,
                 const Same<R>* initial, Execution on, const Grouping&... grouping) const {
        constexpr bool kIsSame = std::is_same_v<T, R>;
        const oroItemType input = detail::itemTypeOf<T>(kIsSame && !e.m_input ? e.m_result : e.m_input);
        const oroItemType result = detail::itemTypeOf<R>(kIsSame && !e.m_result ? e.m_input : e.m_result);
        const oroCombineDescEx desc = {{sizeof desc, result.type, in, out, count.capacity, e.m_text, initial},
                                       count.onDevice,
                                       &input,
                                       &result,
                                       e.m_source,
                                       e.m_transform};
        require(function(handle(), &desc.base, &grouping..., on.scratch, on.stream), name);
    }

    template <class T, class Argument>
    void choose(decltype(oroSelect)* function, const char* name, const T* in, T* out, const Count& count,
                uint64_t* selectedCount, const unsigned char* flags, const Expression& e, const Argument& given,
                Execution on) const {
        const auto run = [&](const auto& argument) {
            chooseWith(function, name, in, out, count, selectedCount, flags, e, argument, on);
        };
        if constexpr (std::is_arithmetic_v<T> && std::is_enum_v<Argument> && std::is_convertible_v<Argument, T>)
            choose(function, name, in, out, count, selectedCount, flags, e,
                   +static_cast<std::underlying_type_t<Argument>>(given), on);
        else if constexpr (std::is_arithmetic_v<T> && std::is_arithmetic_v<Argument>)
            detail::passExactly<T>(given, run);
        else if constexpr (std::is_arithmetic_v<T> && std::is_convertible_v<const Argument&, T>)
            run(static_cast<T>(given));
        else
            run(given);
    }

    template <class T, class Passed>
    void chooseWith(decltype(oroSelect)* function, const char* name, const T* in, T* out, const Count& count,
                    uint64_t* selectedCount, const unsigned char* flags, const Expression& e, const Passed& argument,
                    Execution on) const {
        refuseTransform(e);
        const oroItemType item = detail::itemTypeOf<T>(e.m_input);
        const oroItemType argumentType =
            detail::itemTypeOf<Passed>(std::is_same_v<Passed, T> ? e.m_input : e.m_argument);
        const oroSelectDescEx desc = {
            {sizeof desc, item.type, in, out, count.capacity, selectedCount, flags, e.m_text, &argument},
            count.onDevice,
            &item,
            &argumentType,
            e.m_source};
        run(function, name, desc.base, on);
    }

    void encodeRuns(const oroKeys& keys, void* lengths, size_t lengthSize, const Count& count, Execution on) const {
        run(oroRunLengthEncode, "oroRunLengthEncode",
            {sizeof(oroRunsDesc), keys, count.capacity, count.onDevice, lengths, lengthSize}, on);
    }

    template <class T, class Index>
    static oroSearchDesc searchOf(const T* sorted, const Count& count, const T* values, const Count& valueCount,
                                  Index* positions) {
        return {sizeof(oroSearchDesc),
                detail::numberTypeOf<T>(),
                sorted,
                count.capacity,
                count.onDevice,
                values,
                valueCount.capacity,
                valueCount.onDevice,
                positions,
                detail::indexSizeOf<Index>()};
    }

    struct Destroyer {
        void operator()(oroPrimitives primitives) const { oroPrimitivesDestroy(primitives); }
    };

    std::unique_ptr<ioroPrimitives_t, Destroyer> m_handle;
};

} // namespace Oro
