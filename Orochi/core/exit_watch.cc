// Including Kernel.h calls this, and must not by itself need more than the C API's files.
#include "../OrochiExit.h"
#include "../platform/exit.h"

bool Oro::detail::watchExit() { return orochi::platform::watchExit(), true; }
