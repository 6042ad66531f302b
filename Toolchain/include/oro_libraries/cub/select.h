// cub::DeviceSelect, cub::DevicePartition and cub::DeviceRunLengthEncode.
#pragma once

#include "call.h"

namespace __oro {
inline namespace __ORO_DIALECT {

template <Others Rest, class In, class Flags, class Out>
const uint64_t* selectFlagged(Work& work, In in, Flags flags, Out out, Index count) {
    if constexpr (std::is_pointer_v<Flags> && std::is_integral_v<ItemOf<Flags>> && sizeof(ItemOf<Flags>) == 1) {
        const auto* const bytes = reinterpret_cast<const unsigned char*>(flags);
        return counted(work, [&](auto& p, auto on, uint64_t* number) {
            if constexpr (Rest == Others::Dropped) p.select(in, compacted<ItemOf<In>>(out), count, number, bytes, on);
            if constexpr (Rest == Others::Backwards) p.partitionToEnds(in, out, count, number, bytes, on);
        });
    } else {
        return selectIf<Rest>(work, in, flags, out, count, cub::CastOp<bool>());
    }
}
} // namespace __ORO_DIALECT

namespace cub {
inline namespace __ORO_DIALECT {

struct DeviceSelect {
    template <class In, class Flags, class Out, class CountOut, class = IfIterator<CountOut>>
    static Status Flagged(__ORO_STORAGE, In in, Flags flags, Out out, CountOut selected, Index count, __ORO_STREAM) {
        return runCounting(storage, bytes, stream, selected,
                           [&](Work& work) { return selectFlagged<Others::Dropped>(work, in, flags, out, count); });
    }

    template <class Items, class Flags, class CountOut>
    static Status Flagged(__ORO_STORAGE, Items items, Flags flags, CountOut selected, Index count, __ORO_STREAM) {
        return Flagged(storage, bytes, items, flags, items, selected, count, stream);
    }

    template <class In, class Out, class CountOut, class Predicate>
    static Status If(__ORO_STORAGE, In in, Out out, CountOut selected, Index count, Predicate holds, __ORO_STREAM) {
        return runCounting(storage, bytes, stream, selected,
                           [&](Work& work) { return selectIf(work, in, out, count, holds); });
    }

    template <class Items, class CountOut, class Predicate>
    static Status If(__ORO_STORAGE, Items items, CountOut selected, Index count, Predicate holds, __ORO_STREAM) {
        return If(storage, bytes, items, items, selected, count, holds, stream);
    }

    template <class In, class Flags, class Out, class CountOut, class Predicate>
    static Status FlaggedIf(__ORO_STORAGE, In in, Flags flags, Out out, CountOut selected, Index count, Predicate holds,
                            __ORO_STREAM) {
        return runCounting(storage, bytes, stream, selected,
                           [&](Work& work) { return selectIf(work, in, flags, out, count, holds); });
    }

    template <class Items, class Flags, class CountOut, class Predicate>
    static Status FlaggedIf(__ORO_STORAGE, Items items, Flags flags, CountOut selected, Index count, Predicate holds,
                            __ORO_STREAM) {
        return FlaggedIf(storage, bytes, items, flags, items, selected, count, holds, stream);
    }

    template <class In, class Out, class CountOut>
    static Status Unique(__ORO_STORAGE, In in, Out out, CountOut selected, Index count, __ORO_STREAM) {
        return runCounting(storage, bytes, stream, selected,
                           [&](Work& work) { return unique(work, in, out, count, Equality()); });
    }

    template <class Keys, class Values, class KeysOut, class ValuesOut, class CountOut, class Equal,
              class = __oro::If<std::is_class_v<Equal>>>
    static Status UniqueByKey(__ORO_STORAGE, Keys keys, Values values, KeysOut keysOut, ValuesOut valuesOut,
                              CountOut selected, Index count, Equal areEqual, __ORO_STREAM) {
        return runCounting(storage, bytes, stream, selected, [&](Work& work) {
            return uniqueByKey(work, keys, values, keysOut, valuesOut, count, areEqual);
        });
    }

    template <class Keys, class Values, class KeysOut, class ValuesOut, class CountOut>
    static Status UniqueByKey(__ORO_STORAGE, Keys keys, Values values, KeysOut keysOut, ValuesOut valuesOut,
                              CountOut selected, Index count, __ORO_STREAM) {
        return UniqueByKey(storage, bytes, keys, values, keysOut, valuesOut, selected, count, Equality(), stream);
    }
};

struct DevicePartition {
    template <class In, class Flags, class Out, class CountOut>
    static Status Flagged(__ORO_STORAGE, In in, Flags flags, Out out, CountOut selected, Index count, __ORO_STREAM) {
        return runCounting(storage, bytes, stream, selected,
                           [&](Work& work) { return selectFlagged<Others::Backwards>(work, in, flags, out, count); });
    }

    template <class In, class Out, class CountOut, class Predicate>
    static Status If(__ORO_STORAGE, In in, Out out, CountOut selected, Index count, Predicate holds, __ORO_STREAM) {
        return runCounting(storage, bytes, stream, selected,
                           [&](Work& work) { return selectIf<Others::Backwards>(work, in, out, count, holds); });
    }

    template <class In, class First, class Second, class Rest, class CountsOut, class IsFirst, class IsSecond>
    static Status If(__ORO_STORAGE, In in, First first, Second second, Rest rest, CountsOut selected, Index count,
                     IsFirst isFirst, IsSecond isSecond, __ORO_STREAM) {
        return runTwoPhase(storage, bytes, stream, [&](Work& work) {
            char* const parts = work.take<char>(count);
            work.forEach(count, [=] __device__(Index i) mutable {
                ItemOf<In> item = in[i];
                parts[i] = isFirst(item) ? 0 : isSecond(item) ? 1 : 2;
            });
            const auto select = [&](auto out, char part) {
                return selectIf(work, in, parts, out, count, [part] __device__(char own) { return own == part; });
            };
            work.copy(select(first, 0), selected, 1);
            work.copy(select(second, 1), selected + 1, 1);
            select(rest, 2);
        });
    }
};

struct DeviceRunLengthEncode {
    template <class In, class Out, class Lengths, class CountOut>
    static Status Encode(__ORO_STORAGE, In in, Out out, Lengths lengths, CountOut runCount, Index count, __ORO_STREAM) {
        using Length = Choose<sizeof(oro::primitives::WrittenTo<Lengths, int>) == 8, uint64_t, uint32_t>;
        return runCounting(storage, bytes, stream, runCount, [&](Work& work) {
            const auto from = apartFrom(work, in, out, count);
            return counted(work, [&](auto& p, auto on, uint64_t* number) {
                p.runLengthEncode(from, compacted<ItemOf<In>>(out), compacted<Length>(lengths), count, number,
                                  Equality(), on);
            });
        });
    }

    template <class In, class Offsets, class Lengths, class CountOut>
    static Status NonTrivialRuns(__ORO_STORAGE, In in, Offsets offsets, Lengths lengths, CountOut runCount, Index count,
                                 __ORO_STREAM) {
        const auto continues = [=] __device__(Index i) mutable {
            return i > 0 && i < count && ItemOf<In>(in[i - 1]) == ItemOf<In>(in[i]);
        };
        return runCounting(storage, bytes, stream, runCount, [&, continues = continues](Work& work) mutable {
            Index* const starts = work.take<Index>(count / 2);
            selectIndices(
                work, count, [=] __device__(Index i) mutable { return !continues(i) && continues(i + 1); },
                [=] __device__(Index run, Index i) mutable { offsets[run] = starts[run] = i; });
            return selectIndices(
                work, count, [=] __device__(Index i) mutable { return continues(i) && !continues(i + 1); },
                [=] __device__(Index run, Index i) mutable { lengths[run] = i + 1 - starts[run]; });
        });
    }
};
} // namespace __ORO_DIALECT
} // namespace cub
} // namespace __oro
