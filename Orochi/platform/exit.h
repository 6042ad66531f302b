// The end of the process. A compiler's library destroys its globals then, so no other thread may still be inside it.
#pragma once

#include "function_ref.h"

namespace orochi::platform {

/// On the main thread, this lets the process's end be seen before any global is destroyed.
void watchExit();

/// For an exit from another thread. It lets that be seen before the globals that exist now are destroyed.
void watchExitOfAnyThread();

/// The same throughout a call that makes globals as it goes, which a compiler does in its first seconds.
void watchExitDuring(FunctionRef<void()> call);

/// Always false on Windows, which stops all other threads before it destroys a library's globals.
bool isExiting();

/// While one lives, the end of the process waits.
class ExitDelay {
public:
    ExitDelay();
    ~ExitDelay();
    ExitDelay(const ExitDelay&) = delete;
    ExitDelay& operator=(const ExitDelay&) = delete;

    /// Whether another thread is ending the process already, so that the work must not begin.
    bool isTooLate() const { return m_isTooLate; }

private:
    bool m_isTooLate = false;
};

/// For a thread of the program's that came too late. An error might make it abort, so it first waits for the end.
void awaitExit();

} // namespace orochi::platform
