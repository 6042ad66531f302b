#include "dispatch.h"

#include "../core/deferred_failure.h"
#include "../platform/log.h"
#include "../platform/text.h"
#include "trace.h"

namespace orochi {
namespace {

bool givesCompilerResult(const char* signature) { return signature[0] == 'r'; }

Word lastResult(const char* signature) {
    return givesCompilerResult(signature) ? Word(lastFailure().compilerError) : Word(lastFailure().error);
}

// A rule says what a null gives: 'v' an invalid value, 'h' handle, 'c' context or 'g' program. A digit allows null
// while that parameter is 0. '-' allows it always, and so does 'o', which marks an ordinal.
ORO_COLD bool rejectsNull(const char* signature, const Word* words) {
    const Word* word = words;
    for (ParameterCursor parameter(signature); parameter.next(); ++word) {
        const char rule = parameter.rule();
        if (*word != 0 || rule == '-' || rule == 'o' || (isDigit(rule) && words[rule - '0'] == 0)) continue;
        const std::string message = concat(functionNameIn(signature), ": ", parameter.name(), " is null");
        if (givesCompilerResult(signature))
            fail(rule == 'g' ? ORORTC_ERROR_INVALID_PROGRAM : ORORTC_ERROR_INVALID_INPUT, message);
        else
            fail(rule == 'h'   ? oroErrorInvalidHandle
                 : rule == 'c' ? oroErrorInvalidContext
                               : oroErrorInvalidValue,
                 message);
        return true;
    }
    return false;
}

oroError_t convertOrdinals(const char* signature, Word* word, const Vendor* vendor) {
    for (ParameterCursor parameter(signature); parameter.next(); ++word) {
        if (auto device = static_cast<int>(*word); parameter.rule() == 'o') {
            ORO_TRY(handleToOrdinal(device, vendor));
            *word = Word(device);
        }
    }
    return oroSuccess;
}

/// Null after a failure. A device's handle becomes its ordinal.
Vendor* findVendor(const Signature& signature, Word* words) {
    Word& handle = words[signature.handle];
    switch (signature.route) {
    case Route::Device: {
        const DeviceRoute device = routeDevice(static_cast<oroDevice>(handle));
        if (device.vendor) handle = Word(device.ordinal);
        return device.vendor;
    }
    case Route::Program: return routeProgram(pointerIn<std::remove_pointer_t<orortcProgram>>(handle));
    case Route::Link: return routeLink(pointerIn<std::remove_pointer_t<orortcLinkState>>(handle));
    case Route::Library: return routeThread(Needs::Library);
    case Route::Driver: return routeThread(Needs::Driver);
    default: return routeThread(Needs::Context);
    }
}

Word callOnVendor(const Signature& signature, Call call, Word* words) {
    Vendor* const vendor = findVendor(signature, words);
    if (!vendor || (!call.isPlain && convertOrdinals(signature.text, words, vendor) != oroSuccess))
        return lastResult(signature.text);
    const Word result = callVendor(*vendor, call.api, words, signature.count);
    return signature.route == Route::Wait ? Word(reportDeferredFailure(static_cast<oroError_t>(result))) : result;
}

Word traced(const char* signature, const Word* words, Word result) {
    if (isLogged(Log::Api)) traceCall(signature, words, result);
    return result;
}

Word routeUnguarded(Call call, Word* words) {
    const Signature signature = signatureOf(call.api);
    if (!call.isPlain && rejectsNull(signature.text, words))
        return traced(signature.text, words, lastResult(signature.text));
    if (signature.route == Route::Own) {
        if (!isLogged(Log::Api)) threadTable->ours[static_cast<size_t>(call.api)] = signature.own;
        return traced(signature.text, words, callWithArray(signature.own, words, signature.count));
    }
    if (ORO_LIKELY(!isLogged(Log::Api))) return callOnVendor(signature, call, words);
    Word given[kMaxArguments] = {};
    for (size_t i = 0; i < signature.count; ++i) given[i] = words[i];
    const Word result = callOnVendor(signature, call, words);
    traceCall(signature.text, given, result);
    return result;
}

} // namespace

Word route(Call call, Word* words) ORO_BOUNDARY { return routeUnguarded(call, words); }
ORO_BOUNDARY_END([&](oroError_t error, const char* message) {
    return failAtBoundary(signatureOf(call.api).text, error, message);
})

Word routeOwn(const char* signature, AnyFunction function, Word* words, size_t count) ORO_BOUNDARY {
    return traced(signature, words,
                  rejectsNull(signature, words) ? lastResult(signature) : callWithArray(function, words, count));
}
ORO_BOUNDARY_END([&](oroError_t error, const char* message) { return failAtBoundary(signature, error, message); })

oroError_t traceAnswer(Api api, std::initializer_list<Word> words, oroError_t answer) {
    return static_cast<oroError_t>(traced(signatureOf(api).text, words.begin(), answer));
}

Word failAtBoundary(const char* signature, oroError_t error, const char* message) {
    fail(error, message);
    switch (signature[0]) {
    case 'e': return error;
    case 'r':
        return failedInCompiler(error == oroErrorOutOfMemory ? ORORTC_ERROR_OUT_OF_MEMORY
                                                             : ORORTC_ERROR_INTERNAL_ERROR);
    case 'i': return Word(ORO_ERROR_OPEN_FAILED);
    case 's': return Word("");
    default: return 0;
    }
}

} // namespace orochi
