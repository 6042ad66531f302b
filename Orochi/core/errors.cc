#include "errors.h"

#include "../platform/text.h"
#include "common.gen.h"
#include "deferred_failure.h"

namespace orochi {
namespace {

ORO_THREAD_LOCAL ThreadFailure threadFailure;

void record(oroError_t error, orortcResult compilerError, std::string_view message, const NativeFailure& native) {
    ThreadFailure& failure = threadFailure;
    copyText(message, failure.message, sizeof failure.message);
    copyText(native.name, failure.nativeName, sizeof failure.nativeName);
    failure.info = {error, compilerError, failure.message, native.call, failure.nativeName, native.code};
    if (error != oroSuccess) failure.unread = error;
}

constexpr NativeFailure kOurOwn = {"", 0, "", {}};

std::string describe(const NativeFailure& native) {
    return concat(native.call, " failed with ", native.name, " (", native.code, ')',
                  native.text.empty() || native.text == native.name ? "" : concat(": ", native.text));
}

} // namespace

KeepLastFailure::KeepLastFailure() : m_saved(threadFailure) {}

KeepLastFailure::~KeepLastFailure() {
    if (!m_isDismissed) threadFailure = m_saved;
}

oroError_t fail(oroError_t error, std::string_view message) {
    record(error, ORORTC_SUCCESS, message, kOurOwn);
    return error;
}

orortcResult fail(orortcResult error, std::string_view message) {
    record(oroSuccess, error, message, kOurOwn);
    return error;
}

oroError_t fail(oroError_t error, const NativeFailure& native) {
    record(error, ORORTC_SUCCESS, describe(native), native);
    return error;
}

orortcResult fail(orortcResult error, const NativeFailure& native) {
    record(oroSuccess, error, describe(native), native);
    return error;
}

oroError_t rejectNull(oroError_t error, const char* function, const char* parameter) {
    return fail(error, concat(function, ": ", parameter, " is null"));
}

orortcResult failedInCompiler(orortcResult error) {
    threadFailure.info.compilerError = error;
    return error;
}

oroError_t amendFailure(oroError_t error, std::string_view addition) {
    ThreadFailure& failure = threadFailure;
    copyText(concat(lastFailure().message, addition), failure.message, sizeof failure.message);
    return failure.unread = failure.info.error = error;
}

const oroErrorInfo& lastFailure() {
    oroErrorInfo& info = threadFailure.info;
    if (!info.message) info = {oroSuccess, ORORTC_SUCCESS, "", "", "", 0};
    return info;
}

oroError_t common::GetLastError() {
    const oroError_t error = threadFailure.unread;
    threadFailure.unread = oroSuccess;
    forgetDeferredFailure(error);
    return error;
}

oroError_t common::PeekAtLastError() { return threadFailure.unread; }

oroError_t common::SetLastError(oroError_t error, const char* message) { return fail(error, message); }

const oroErrorInfo* common::GetLastErrorInfo() { return &lastFailure(); }

} // namespace orochi
