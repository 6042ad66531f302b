#include "table.h"

#include "../platform/log.h"
#include "vendor.h"

#include <cstring>
#include <utility>

namespace orochi {
namespace {

template <size_t... Index>
Word callWithFirst(AnyFunction function, [[maybe_unused]] const Word* words, std::index_sequence<Index...> /*which*/) {
    return callWithWords(function, words[Index]...);
}

template <size_t Count>
Word callWithCount(AnyFunction function, const Word* words) {
    return callWithFirst(function, words, std::make_index_sequence<Count>());
}

const char* nameAt(const char* names, int index) {
    for (; index > 0; --index) names += std::strlen(names) + 1;
    return names;
}

oroError_t retryOrFail(const Vendor& vendor, AnyFunction function, const char* symbol, int status, const Word* words,
                       size_t count) {
    const Backend& backend = vendor.backend();
    if (backend.recover(status)) status = static_cast<int>(callWithArray(function, words, count));
    return status == 0 ? oroSuccess : backend.failed(symbol, status);
}

} // namespace

Word callWithArray(AnyFunction function, const Word* words, size_t count) {
    static constexpr Word (*kByCount[kMaxArguments + 1])(AnyFunction, const Word*) = {
        callWithCount<0>, callWithCount<1>, callWithCount<2>, callWithCount<3>, callWithCount<4>,  callWithCount<5>,
        callWithCount<6>, callWithCount<7>, callWithCount<8>, callWithCount<9>, callWithCount<10>, callWithCount<11>};
    return kByCount[count](function, words);
}

Word callVendor(Vendor& vendor, Api api, const Word* words, size_t count) {
    Table& table = vendor.table();
    const auto slot = static_cast<size_t>(api);
    if (const AnyFunction ours = table.ours[slot].load(std::memory_order_acquire))
        return callWithArray(ours, words, count);
    AnyFunction native = table.natives[slot].load(std::memory_order_acquire);
    if (!native) {
        const Targets& targets = vendor.backend().targets();
        const int index = targets.indexes[slot];
        if (index >= 0) {
            if (!isLogged(Log::Api)) table.ours[slot] = targets.ours[index];
            return callWithArray(targets.ours[index], words, count);
        }
        std::memcpy(&native, static_cast<const AnyFunction*>(targets.natives) + ~index, sizeof native);
        table.symbols[slot] = nameAt(targets.nativeNames, ~index);
        if (!native) return vendor.backend().missing(table.symbols[slot]);
        if (!isLogged(Log::Api)) table.natives[slot] = native;
    }
    const auto status = static_cast<int>(callWithArray(native, words, count));
    return status == 0 ? oroSuccess : retryOrFail(vendor, native, table.symbols[slot], status, words, count);
}

oroError_t finishNativeCall(const Table& table, Api api, int status, const Word* words, size_t count) {
    const auto slot = static_cast<size_t>(api);
    return retryOrFail(*table.vendor, table.natives[slot], table.symbols[slot], status, words, count);
}

} // namespace orochi
