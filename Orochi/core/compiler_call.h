// What a call into a vendor's compiler needs from the process.
#pragma once

#include "../platform/exit.h"
#include "../platform/system.h"
#include "errors.h"

namespace orochi {

/// The policy of a compile: it gets a deep stack, and the process does not end under it.
template <class Policy, class Status, class... Parameters, class... Arguments>
orortcResult callCompiler(Status (*function)(Parameters...), const char* symbol, Arguments... arguments) {
    if (!function) return Policy::missing(symbol);
    if (const platform::ExitDelay delay; !delay.isTooLate()) {
        Status status{};
        platform::watchExitDuring([&] { platform::callWithDeepStack([&] { status = function(arguments...); }); });
        return status == 0 ? ORORTC_SUCCESS : Policy::failed(symbol, status);
    }
    platform::awaitExit();
    return fail(ORORTC_ERROR_INTERNAL_ERROR, "the process is ending, so nothing more is compiled");
}

} // namespace orochi
