#include "any_call.h"

namespace orochi::test {
namespace {

template <class Result, class... Parameters, size_t... I>
int callWithSamples(Result (*function)(Parameters...), [[maybe_unused]] const Adjust& adjust,
                    std::vector<uint64_t>& words, std::index_sequence<I...> /*indexes*/) {
    words.assign(sizeof...(I), 0);
    [[maybe_unused]] const auto prepare = [&](size_t parameter, auto value) {
        adjust(parameter, &value, sizeof value); // NOLINT(bugprone-sizeof-expression)
        words[parameter] = toWord(value);
        return value;
    };
    const auto result = function(prepare(I, sampleArgument<Parameters>(I))...);
    return static_cast<int>(toWord(result));
}

template <auto Function, class Result, class... Parameters>
AnyFunction describe(Result (* /*type*/)(Parameters...), const char* name, const char* route, const char* onHip,
                     const char* onCuda, const char* required) {
    return {name,
            route,
            onHip,
            onCuda,
            required,
            std::is_same_v<Result, oroError_t> || std::is_same_v<Result, orortcResult>,
            [](const Adjust& adjust, std::vector<uint64_t>& words) {
                return callWithSamples(Function, adjust, words, std::index_sequence_for<Parameters...>());
            }};
}

} // namespace

const std::vector<AnyFunction>& allFunctions() {
    static const std::vector<AnyFunction> functions = [] {
        std::vector<AnyFunction> list;
#define ORO_FUNCTION(function, ...) list.push_back(describe<function>(function, #function, __VA_ARGS__));
#include "functions.gen.h"
        return list;
    }();
    return functions;
}

} // namespace orochi::test
