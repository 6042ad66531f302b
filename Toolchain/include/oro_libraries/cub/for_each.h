// cub::DeviceFor and cub::DeviceTransform. Each call may also be made without the temporary storage.
#pragma once

#include "call.h"

#define __ORO_CUB_NEEDS_NO_STORAGE(Name)                                                                               \
    template <class... Arguments>                                                                                      \
    static Status Name(__ORO_STORAGE, Arguments... arguments) {                                                        \
        return storage ? Name(arguments...) : (bytes = 1, Status());                                                   \
    }

namespace __oro::cub {
inline namespace __ORO_DIALECT {

struct DeviceFor {
    template <class Count, class Function, class = If<std::is_integral_v<Count>>>
    static Status Bulk(Count count, Function function, __ORO_STREAM) {
        return forEach(stream, count, [function] __device__(Index i) mutable { function(Count(i)); });
    }

    template <class In, class Count, class Function>
    static auto ForEachN(In in, Count count, Function function, __ORO_STREAM) -> decltype(in + 1, Status()) {
        return forEach(stream, count, [=] __device__(Index i) mutable { function(in[i]); });
    }

    template <class In, class Function>
    static Status ForEach(In first, In last, Function function, __ORO_STREAM) {
        return ForEachN(first, last - first, function, stream);
    }

    template <class In, class Count, class Function>
    static auto ForEachCopyN(In in, Count count, Function function, __ORO_STREAM) -> decltype(in + 1, Status()) {
        return forEach(stream, count, [=] __device__(Index i) mutable { function(ItemOf<In>(in[i])); });
    }

    template <class In, class Function>
    static Status ForEachCopy(In first, In last, Function function, __ORO_STREAM) {
        return ForEachCopyN(first, last - first, function, stream);
    }

    __ORO_CUB_NEEDS_NO_STORAGE(Bulk)
    __ORO_CUB_NEEDS_NO_STORAGE(ForEachN)
    __ORO_CUB_NEEDS_NO_STORAGE(ForEach)
    __ORO_CUB_NEEDS_NO_STORAGE(ForEachCopyN)
    __ORO_CUB_NEEDS_NO_STORAGE(ForEachCopy)
};

struct DeviceTransform {
    /// `in` is an iterator, or a cuda::std::tuple of several.
    template <class In, class Out, class Function, class = IfIterator<Out>>
    static Status Transform(In in, Out out, Index count, Function function, __ORO_STREAM) {
        return map(
            stream, count, [=] __device__(Index i) mutable { return itemFor(function, in, i, 0); },
            [out] __device__(Index i, auto item) mutable { out[i] = item; });
    }

    __ORO_CUB_NEEDS_NO_STORAGE(Transform)

private:
    template <class Function, class In>
    static __ORO_DEVICE auto itemFor(Function& function, In& in, Index i, int /*preferred*/)
        -> std::decay_t<decltype(function(in[i]))> {
        return function(in[i]);
    }

    template <class Function, class Tuple>
    static __ORO_DEVICE auto itemFor(Function& function, Tuple& ins, Index i, long /*otherwise*/) {
        return apply([&](auto&... in) { return function(in[i]...); }, ins);
    }
};
} // namespace __ORO_DIALECT
} // namespace __oro::cub

#undef __ORO_CUB_NEEDS_NO_STORAGE
