// The calling thread's last failure.
#pragma once

#include "../Orochi.h"
#include "../platform/immortal.h"
#include "../platform/status.h"

#include <string_view>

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

/// For ORO_BOUNDARY_END, which cannot name an overload.
inline oroError_t failWith(oroError_t error, const char* message) { return fail(error, message); }

/// Makes the last failure that of an orortc call, keeping its message.
orortcResult failedInCompiler(orortcResult error);

/// Gives the last failure another code and a longer message, keeping the vendor's account of it.
oroError_t amendFailure(oroError_t error, std::string_view addition);

const oroErrorInfo& lastFailure();

/// Whether HIP defines this code.
bool isKnownError(int code);

} // namespace orochi
