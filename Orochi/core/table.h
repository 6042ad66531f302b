// How a call reaches its function. All functions of the C API share a few pieces of code, one for each number of
// arguments, in place of some hundred instantiations: every 64-bit ABI that we run on passes pointers, integers and
// enums alike, so each travels as a word. Anything else travels by its address.
#pragma once

#include "../Orochi.h"
#include "../platform/immortal.h"
#include "api.gen.h"

#include <atomic>

#ifdef __clang__
#define ORO_CALLS_WITH_WORDS __attribute__((no_sanitize("function", "cfi-icall")))
#else
#define ORO_CALLS_WITH_WORDS
#endif

namespace orochi {

class Vendor;

using Word = uint64_t;
static_assert(sizeof(void*) == sizeof(Word), "Orochi needs a 64-bit target");

using AnyFunction = void (*)();

constexpr size_t kMaxArguments = 11;

/// A result that is narrower than a word leaves the high bits undefined.
template <class... Words>
ORO_CALLS_WITH_WORDS inline Word callWithWords(AnyFunction function, Words... words) {
    return reinterpret_cast<Word (*)(Words...)>(function)(words...);
}

Word callWithArray(AnyFunction function, const Word* words, size_t count);

/// What serves each function on one vendor, from the spec.
struct Targets {
    /// An index into `ours`, or the complement of one into `natives`.
    const int16_t* indexes;
    const AnyFunction* ours;
    const void* natives;     ///< a struct of the vendor's function pointers
    const char* nativeNames; ///< of that struct's members, with a null after each
};

/// The functions that can be called with no routing. A slot is null until a first call fills it, and stays null while
/// calls are traced.
struct Table {
    std::atomic<AnyFunction> ours[kApiCount];    ///< these record their own failures
    std::atomic<AnyFunction> natives[kApiCount]; ///< the vendor's own, whose failures need finishNativeCall
    std::atomic<const char*> symbols[kApiCount]; ///< of the natives
    Vendor* vendor;
};

/// Calls what serves a function on a vendor, with no checks, routing or tracing.
Word callVendor(Vendor& vendor, Api api, const Word* words, size_t count);

template <size_t Count>
oroError_t callVendor(Vendor& vendor, Api api, const Word (&words)[Count]) {
    return static_cast<oroError_t>(callVendor(vendor, api, words, Count));
}

/// Calls a native function that has failed once more if that can help, and otherwise records the failure.
ORO_NOINLINE oroError_t finishNativeCall(const Table& table, Api api, int status, const Word* words, size_t count);

} // namespace orochi
