// What the generated entry points call.
#pragma once

#include "../core/errors.h"
#include "../core/routing.h"

#include <initializer_list>

namespace orochi {

/// Whose table serves a function. tools/spec/functions.txt explains each.
enum class Route : uint8_t { Context, Wait, Driver, Library, Device, Program, Link, Own };

/// A function as the slow path sees it.
struct Signature {
    /// The result's type, the name, and then for each parameter a blank, its type, its rule and its name: "eoroFree
    /// p-ptr". trace.cc has the types, and dispatch.cc the rules.
    const char* text;
    Route route;
    uint8_t count;
    uint8_t handle;  ///< the parameter that picks the vendor
    AnyFunction own; ///< for Route::Own
};

ORO_NOINLINE Signature signatureOf(Api api);

struct Call {
    Api api;
    bool isPlain; ///< no pointer that it needs is null, and no ordinal is a device's handle
};

/// The slow path: it checks the arguments, finds the vendor, calls it and traces the call. It may change the words.
ORO_NOINLINE Word route(Call call, Word* words);

/// The same for a function of an optional part, which the tables do not know.
Word routeOwn(const char* signature, AnyFunction function, Word* words, size_t count);

/// For a call that its check has answered.
ORO_COLD oroError_t traceAnswer(Api api, std::initializer_list<Word> words, oroError_t answer);

/// Records a failure that was an exception, and gives what a function with this signature returns for it.
ORO_COLD Word failAtBoundary(const char* signature, oroError_t error, const char* message);

/// Calls a function if its slot is filled, and otherwise `slowly`.
template <class Slowly, class... Words>
ORO_INLINE Word callFilled(const Table& table, Api api, Slowly slowly, Words... words) {
    const auto slot = static_cast<size_t>(api);
    if (const AnyFunction native = table.natives[slot].load(std::memory_order_acquire)) {
        const auto status = static_cast<int>(callWithWords(native, words...));
        if (ORO_LIKELY(status == 0)) return 0;
        const Word array[] = {words..., 0};
        return finishNativeCall(table, api, status, array, sizeof...(words));
    }
    const AnyFunction ours = table.ours[slot].load(std::memory_order_acquire);
    return ORO_LIKELY(ours != nullptr) ? callWithWords(ours, words...) : slowly();
}

template <class... Words>
ORO_INLINE Word routeWords(Call call, Words... words) {
    Word array[] = {words..., 0};
    return route(call, array);
}

/// The fast path, which an entry point that the spec calls hot has inside it.
template <class... Words>
ORO_INLINE Word dispatch(Call call, Words... words) {
    const auto slowly = [=] { return routeWords(call, words...); };
    return ORO_LIKELY(call.isPlain) ? callFilled(*threadTable, call.api, slowly, words...) : slowly();
}

/// The same for a hot function whose last parameter is its device.
template <class... Words>
ORO_INLINE Word dispatchOnDevice(Call call, oroDevice device, Words... words) {
    const auto slowly = [=] { return routeWords(call, words..., Word(device)); };
    const DeviceRoute found = ORO_LIKELY(call.isPlain) ? routeDevice(device) : DeviceRoute{};
    return ORO_LIKELY(found.vendor != nullptr)
               ? callFilled(found.vendor->table(), call.api, slowly, words..., Word(found.ordinal))
               : slowly();
}

/// One copy of the fast path for all other functions with this many arguments. The call comes last, so that an entry
/// point leaves its arguments in their registers.
template <class... Words>
struct Dispatch {
    ORO_HOT ORO_NOINLINE static Word to(Words... words, Call call) ORO_BOUNDARY { return dispatch(call, words...); }
    ORO_BOUNDARY_END([&](oroError_t error, const char* message) {
        return failAtBoundary(signatureOf(call.api).text, error, message);
    })
};

} // namespace orochi
