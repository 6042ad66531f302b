// The calling thread's last failure.
#pragma once

#include "../Orochi.h"
#include "../platform/immortal.h"
#include "../platform/status.h"

#include <string_view>
#include <type_traits>

namespace orochi {

/// A failure as the vendor reported it. `call` must outlive the thread.
struct NativeFailure {
    const char* call;
    int code;
    const char* name;
    std::string_view text;
};

/// Plain arrays: a thread's objects are destroyed before the globals whose destructors may still fail here.
struct ThreadFailure {
    oroError_t unread;
    oroErrorInfo info;
    char message[4096];
    char nativeName[96];
};

/// Forgets the failures of its scope, for probes whose failure is not the caller's.
class KeepLastFailure {
public:
    KeepLastFailure();
    ~KeepLastFailure();
    KeepLastFailure(const KeepLastFailure&) = delete;
    KeepLastFailure& operator=(const KeepLastFailure&) = delete;

    /// Lets the scope's last failure stand after all.
    void dismiss() { m_isDismissed = true; }

private:
    ThreadFailure m_saved;
    bool m_isDismissed = false;
};

/// These record a failure and return its code.
ORO_COLD oroError_t fail(oroError_t error, std::string_view message);
ORO_COLD orortcResult fail(orortcResult error, std::string_view message);
ORO_COLD oroError_t fail(oroError_t error, const NativeFailure& native);
ORO_COLD orortcResult fail(orortcResult error, const NativeFailure& native);
ORO_COLD oroError_t rejectNull(oroError_t error, const char* function, const char* parameter);
ORO_COLD orortcResult rejectNull(orortcResult error, const char* function, const char* parameter);

/// Makes the last failure that of an orortc call, keeping its message.
orortcResult failedInCompiler(orortcResult error);

/// Gives the last failure another code and a longer message, keeping the vendor's account of it.
oroError_t amendFailure(oroError_t error, std::string_view addition);

const oroErrorInfo& lastFailure();

/// Records a failure, and gives what an entry point with this result returns for it.
template <class Result>
ORO_COLD Result failAs(oroError_t error, const char* message) {
    fail(error, message);
    if constexpr (std::is_same_v<Result, oroError_t>)
        return error;
    else if constexpr (std::is_same_v<Result, orortcResult>)
        return failedInCompiler(error == oroErrorOutOfMemory ? ORORTC_ERROR_OUT_OF_MEMORY
                                                             : ORORTC_ERROR_INTERNAL_ERROR);
    else if constexpr (std::is_same_v<Result, int>)
        return ORO_ERROR_OPEN_FAILED;
    else if constexpr (std::is_same_v<Result, const char*>)
        return "";
    else
        return {};
}

/// Whether HIP defines this code.
bool isKnownError(int code);

} // namespace orochi
